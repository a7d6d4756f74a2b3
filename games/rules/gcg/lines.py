"""A GCG file, split into its pragmas and its events."""

import re
from typing import NamedTuple

from games.rules.errors import NotationError
from games.rules.notation import COORDINATE
from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode, lines, tidy

_EVENT = re.compile(
    r"(?:(?P<rack>[^\s\d(-][^\s\d]*)\s+)??"
    rf"(?:(?P<at>{COORDINATE})\s+(?P<word>[^\s\d+-]+)|(?P<action>-\S*|\([^)]*\)))"
    r"(?:\s+(?P<points>(?:\+?-|\+)?\d{1,4})(?:\s+(?P<total>[+-]?\d{1,5}))?(?:,?\s+[^\d\s+-].*)?)?"
)
_LAST_FIGURES = re.compile(r"\s[+-]\d{1,4}\s+(-?\d{1,5})$")
# GCG has no line for these, and some programs refuse a time line in a game that was not played out.
# So each is a note, which any program loads: `#note #resigned ana -76 -50 rule=50`.
PENALTY_NOTE = re.compile(
    r"#(?P<reason>resigned|lost-on-time|penalty|time) (?P<nickname>\S+) "
    r"(?P<points>[+-]\d{1,4}) (?P<total>-?\d{1,5})(?: rule=(?P<rule>\d{1,3}))?"
)
_DASHES = str.maketrans("−–", "--")
LONGEST_EVENT = 500


class Event(NamedTuple):
    line: int
    nickname: str
    text: str
    notes: list[str]
    rack: str = ""
    at: str = ""
    action: str = ""  # the word of a play; nothing if the line cannot be read
    points: int | None = None
    total: int | None = None
    rule: int | None = None  # what the game's rules charged for resigning or losing on time

    @property
    def names_last_rack(self) -> bool:
        return self.action.startswith("(") and not self.at and not self.award

    @property
    def award(self) -> bool:
        return self.action.lower() in ("(challenge)", "(time)")


def split(data: bytes | str) -> tuple[dict[str, str], list[Event]]:
    pragmas: dict[str, str] = {}
    events: list[Event] = []
    notes: list[str] = []
    for number, line in enumerate(lines(_text(data)), 1):
        line = line.strip()
        if line.startswith(">"):
            notes = []
            events.append(_event(number, line[1:], notes))
        elif line.startswith("#"):
            name, *rest = line.split(None, 1)
            if name.lower() == "#note" and (found := PENALTY_NOTE.fullmatch(tidy("".join(rest)))):
                notes = []
                _add_penalty(events, number, found, notes)
            elif name.lower() in ("#note", "#-"):
                notes += filter(None, map(tidy, rest))
            else:
                pragmas.setdefault(name[1:].lower(), "".join(rest))
        elif tidy(line):
            notes.append(tidy(line))
        if len(events) > limits.TURNS:
            raise NotationError(_("A game has at most %(limit)d turns.") % {"limit": limits.TURNS})
    return pragmas, events


def _add_penalty(events: list[Event], number: int, note: re.Match[str], notes: list[str]) -> None:
    """It takes the place of the time line that stands for it, if there is one."""
    nickname, points, total = note["nickname"], int(note["points"]), int(note["total"])
    if [(e.action, e.nickname, e.total) for e in events[-1:]] == [("(time)", nickname, total)]:
        events.pop()
    action = "(time)" if note["reason"] == "time" else f"#{note['reason']}"
    rule = int(note["rule"]) if note["rule"] else None
    events.append(Event(number, nickname, note[0], notes, "", "", action, points, total, rule))


def _text(data: bytes | str) -> str:
    if isinstance(data, str):
        return data
    stated = re.match(rb"#character-encoding\s+([\w-]+)", data)
    return decode(data, stated[1].decode() if stated else "")


def _event(number: int, line: str, notes: list[str]) -> Event:
    nickname, _colon, text = line[:LONGEST_EVENT].partition(":")
    nickname, text = tidy(nickname), text.strip()
    if not (text.isascii() and text.isprintable()):
        text = tidy(text.translate(_DASHES))
    if found := _EVENT.fullmatch(text):
        rack, at, word, action, points, total = found.groups("")
        figures = int(points.lstrip("+")) if points else None, int(total) if total else None
        return Event(number, nickname, text, notes, rack, at.upper(), word or action, *figures)
    found = _LAST_FIGURES.search(text)
    return Event(number, nickname, text, notes, total=int(found[1]) if found else None)
