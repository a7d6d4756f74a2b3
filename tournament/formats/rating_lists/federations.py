"""The lists that federations publish in layouts of their own."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.pairs import SUFFIX
from tournament.formats.members import written_id
from tournament.formats.names import PARTICLES
from tournament.formats.rating_lists.listed import LAPSED, NO_MEMBER, SUSPENDED, Listed, Spelt
from tournament.formats.reading import Notes, Place, quoted

CUT_AT = 20  # letters of a name in WESPA's text
_TITLE = re.compile(r"\(\w{1,4}\)")


class Layout(NamedTuple):
    """A list with one person to a line."""

    name: str
    line: re.Pattern[str]
    read: Callable[[re.Match[str]], Listed]
    header: re.Pattern[str] | None = None


def _naspa(found: re.Match[str]) -> Listed:
    name, member, rating, expiry, games = found.groups("")
    return Listed(
        _given_first(name.split(",") if "," in name else _surname_apart(name)),
        int(rating),
        written_id(tidy(member)),
        int(games) if games else None,
        membership=_membership(expiry.strip().lower()),
        spelt=Spelt.UNORDERED,
    )


def _surname_apart(name: str) -> list[str]:
    """One word, with any `VAN DER` before it and any `JR` after it or at the end."""
    words, at = _TITLE.sub(" ", name).split(), 1
    while at < len(words) - 1 and (
        words[at - 1].lower() in PARTICLES or SUFFIX.fullmatch(words[at])
    ):
        at += 1
    if len(words) > 2 and SUFFIX.fullmatch(words[-1]):
        return [" ".join([*words[:at], words[-1]]), " ".join(words[at:-1])]
    return [" ".join(words[:at]), " ".join(words[at:])]


def _given_first(parts: list[str]) -> str:
    name = tidy(_TITLE.sub(" ", " ".join([*parts[1:], parts[0]])).replace("_", " ")).title()
    return re.sub(r"(?<=\bMc)[a-z]|\b(Ii|Iii|Iv)$", lambda found: found[0].upper(), name)


def _membership(expiry: str) -> str:
    if not expiry:
        return NO_MEMBER
    if expiry[0].isdecimal():
        return date.fromisoformat(expiry).isoformat()
    return LAPSED if "exp" in expiry else SUSPENDED


def _absp(found: re.Match[str]) -> Listed:
    surname, given, rating, member = found.groups("")
    return Listed(_given_first([surname, given]), int(rating), member, spelt=Spelt.UNORDERED)


def _wespa(found: re.Match[str]) -> Listed:
    """Its deviation and last day are of another system than the one that uses ours."""
    region, name, games, rating = found.groups()
    spelt = Spelt.CUT if len(name) >= CUT_AT else Spelt.WHOLE
    return Listed(tidy(name), int(rating), "", int(games), tidy(region), spelt=spelt)


_CAPITALS = r"[^\W\d_a-z][^\s\d:=a-z]{0,40}"
_EXPIRY = r"\d{4}-\d\d-\d\d|(?i:suspended|[x-]+|[^\t]{0,20}exp[^\t]{0,20})"
LAYOUTS = (
    Layout(
        "NASPA",
        re.compile(
            rf"({_CAPITALS}(?: +[^\s\d:=a-z]{{1,40}}){{0,6}}) *(?:[:=]([^\t]{{0,30}}))?"
            rf"\t(\d{{1,4}})\t\d{{0,6}}\t({_EXPIRY}|)(?:\t(\d{{0,6}})(?:\t.*)?)?"
        ),
        _naspa,
        re.compile(r"(?i)(?=.*expir)\D*"),
    ),
    Layout(
        "ABSP",
        re.compile(rf"({_CAPITALS}) ({_CAPITALS})\s+(\d{{1,4}})\s+\d+(?:\s+(\d{{1,9}})(?:\s.*)?)?"),
        _absp,
    ),
    Layout(
        "WESPA",
        re.compile(r".{4} ([^a-z]{3}) (\S.{0,20}?) *(\d{1,5}) +(\d{1,4}) +\d{8}(?: .*)?"),
        _wespa,
        re.compile("NICK.*"),
    ),
)


def layout_of(first_lines: list[str]) -> Layout | None:
    """The one that fits most of them. A sheet has headers, which only two of these can have."""
    top, *rest = first_lines
    for layout in LAYOUTS:
        headed = bool(layout.header and layout.header.fullmatch(top))
        body = rest if headed else first_lines
        fitting = sum(bool(layout.line.fullmatch(line)) for line in body)
        if fitting * 2 > len(body) and (headed or re.search(r"\d", top)):
            return layout
    return None


def read_lines(
    layout: Layout, name: str, lines: list[tuple[int, str]], notes: Notes
) -> Iterator[Listed]:
    for at, (number, line) in enumerate(lines):
        try:
            if found := layout.line.fullmatch(line):
                yield layout.read(found)
            elif at or not (layout.header and layout.header.fullmatch(line)):
                raise ValueError
        except ValueError:  # such as the 31st of June
            text = _("“%(text)s” is not a line of a list in the layout of %(body)s.")
            notes.problem(Place(name, number), text % {"text": quoted(line), "body": layout.name})


def read_json(place: Place, text: str, notes: Notes) -> Iterator[Listed]:
    """WESPA's players.json."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise place.refusal(_("This file is damaged or cut short. Download it again.")) from error
    if not (isinstance(whole, dict) and isinstance(players := whole.get("players"), list)):
        raise place.refusal(_("This JSON file has no list of “players”, as WESPA’s has."))
    for number, player in enumerate(players, 1):
        match player:
            case {"name": str(name), "cswrating": int() | None as rating} if (
                0 <= (rating or 0) <= limits.RATING
            ):
                member, country = (tidy(str(player.get(k) or "")) for k in ("playerid", "country"))
                yield Listed(tidy(name), int(rating or 0), member, region=country)
            case _:
                text = _("Player %(number)d lacks a name or a rating.") % {"number": number}
                notes.problem(place, text)
