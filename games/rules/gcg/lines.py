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
_PENALTY_NOTE = re.compile(
    r"#(?P<reason>resigned|lost-on-time|penalty|time) (?P<nickname>\S+) "
    r"(?P<points>[+-]\d{1,4}) (?P<total>-?\d{1,5})(?: rule=(?P<rule>\d{1,3}))?"
)
_CHALLENGE_NOTE = re.compile(r"#challenged (?P<nickname>\S+)(?P<free> free)?")
_RECYCLE_NOTE = re.compile(rf"#recycled (?P<nickname>\S+) (?P<at>{COORDINATE})(?: (?P<rack>\S+))?")
_HEADER_NOTE = re.compile(r"#header (?P<name>[a-z]+) (?P<value>.+)")
LOST_TURN = "#unsuccessful-challenge"  # Macondo's note on the pass that stands for one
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
    challenger: str = ""  # where a note names them

    @property
    def names_last_rack(self) -> bool:
        return self.action.startswith("(") and not self.at and not self.award

    @property
    def award(self) -> bool:
        return self.action.lower() in ("(challenge)", "(time)")


def split(data: bytes | str) -> tuple[dict[str, str], list[Event]]:
    """Notes before the first event are the pragma `note`."""
    pragmas: dict[str, str] = {}
    events: list[Event] = []
    opening: list[str] = []
    for number, line in enumerate(lines(_text(data)), 1):
        line = line.strip()
        name, value = (*line.split(None, 1), "", "")[:2] if line.startswith("#") else ("#-", line)
        if line.startswith(">"):
            events.append(_event(number, line[1:]))
        elif name.lower() not in ("#note", "#-"):
            pragmas.setdefault(name[1:].lower(), value)
        elif (header := _HEADER_NOTE.fullmatch(note := tidy(value))) and header["name"] != "note":
            pragmas.setdefault(header["name"], header["value"])
        elif header:
            opening.append(header["value"])
        elif note and not _add_noted(events, number, note):
            (events[-1].notes if events else opening).append(note)
        if len(events) > limits.TURNS:
            raise NotationError(_("A game has at most %(limit)d turns.") % {"limit": limits.TURNS})
    return pragmas | {"note": "\n".join(opening)}, events


def has_meaning(note: str) -> bool:
    """Whether a note would be read as more than a comment."""
    patterns = (_PENALTY_NOTE, _CHALLENGE_NOTE, _RECYCLE_NOTE, _HEADER_NOTE)
    return note == LOST_TURN or any(pattern.fullmatch(note) for pattern in patterns)


def _add_noted(events: list[Event], number: int, note: str) -> bool:
    """A note that stands for an event, or says what the line above it really was."""
    last = events[-1] if events else Event(0, "", "", [])
    if found := _PENALTY_NOTE.fullmatch(note):
        nickname, points, total = found["nickname"], int(found["points"]), int(found["total"])
        if (last.action, last.nickname, last.total) == ("(time)", nickname, total):
            events.pop()
        action = "(time)" if found["reason"] == "time" else f"#{found['reason']}"
        rule = int(found["rule"]) if found["rule"] else None
        events.append(Event(number, nickname, note, [], "", "", action, points, total, rule))
    elif found := _RECYCLE_NOTE.fullmatch(note):
        rack, at = found["rack"] or "", found["at"].upper()
        events.append(Event(number, found["nickname"], note, [], rack, at, "#recycled"))
    elif (found := _CHALLENGE_NOTE.fullmatch(note)) and last.at:
        action = "#free-challenge" if found["free"] else LOST_TURN
        events.append(Event(number, found["nickname"], note, [], action=action))
    elif found and last.action.lower() in ("--", "(challenge)"):
        events[-1] = last._replace(challenger=found["nickname"])
    elif note == LOST_TURN and last.action == "-" and any(event.at for event in events[-2:]):
        events[-1] = last._replace(action=LOST_TURN)
    else:
        return False
    return True


def _text(data: bytes | str) -> str:
    if isinstance(data, str):
        return data
    stated = re.match(rb"#character-encoding\s+([\w-]+)", data)
    return decode(data, stated[1].decode() if stated else "")


def _event(number: int, line: str) -> Event:
    nickname, _colon, text = line[:LONGEST_EVENT].partition(":")
    nickname, text = tidy(nickname), text.strip()
    if not (text.isascii() and text.isprintable()):
        text = tidy(text.translate(_DASHES))
    if found := _EVENT.fullmatch(text):
        rack, at, word, action, points, total = found.groups("")
        figures = int(points.lstrip("+")) if points else None, int(total) if total else None
        return Event(number, nickname, text, [], rack, at.upper(), word or action, *figures)
    found = _LAST_FIGURES.search(text)
    return Event(number, nickname, text, [], total=int(found[1]) if found else None)
