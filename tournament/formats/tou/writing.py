"""Writing a `.TOU` file."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.cards import Side, Went, sides_of
from tournament.formats.names import given_first
from tournament.formats.tou.reading import BYE, END, TIE, WIN
from tournament.formats.tsh.players import plain_name
from tournament.formats.written import Written, some, without_accents

NAME_WIDTH = 20


def write_tou(tournament: Tournament) -> Written:
    day = tournament.first_day or tournament.last_day or date.today()
    lines = [f"*M{day.day:02}.{day.month:02}.{day.year:04} {_plain(tournament.name)}"]
    for division in tournament.divisions:
        lines += _lines(division)
    return Written(
        "".join(f"{line}\r\n" for line in [*lines, END]).encode(), [*_losses(tournament)]
    )


def _lines(division: Snapshot) -> Iterator[str]:
    yield "*" + (_plain(division.name).lstrip("* ") or "A")
    yield f"{0:>39}"  # no high word
    last = max((number for number, game in division.games() if game.played), default=0)
    rows = list(sides_of(division.after(last)).values())
    for position, (player, sides) in enumerate(zip(division.players, rows, strict=True), 1):
        cells = (_cell(position, index, side, rows) for index, side in enumerate(sides))
        yield f"{_name(player.name):<{NAME_WIDTH}}" + "".join(cells)


def _cell(position: int, index: int, side: Side | None, rows: list[list[Side | None]]) -> str:
    code, opponent = str(TIE), str(position)  # a round that counts for nothing
    if side and side.score and not side.opponent:
        code = str(BYE) if side.score > 0 else "0000"
    elif side and side.opponent and side.score is not None:
        other = rows[side.opponent - 1][index]
        margin = side.score - (other.score or 0) if other else 0
        code = str(side.score + (WIN if margin > 0 else TIE if margin == 0 else 0))
        opponent = f"{'+' if side.went is Went.FIRST else ''}{side.opponent}"
    gap = " " if len(opponent.lstrip("+")) > 3 else ""
    return f" {code:>4}{gap}{opponent:>4}"


def _plain(text: str) -> str:
    return without_accents(tidy(text))


def _name(name: str) -> str:
    return plain_name(given_first(_plain(name)).lstrip("* ")[:NAME_WIDTH])


def _losses(tournament: Tournament) -> Iterator[str]:
    yield _("Ratings, member numbers, tables, spread caps and the spread of byes are left out.")
    if not (tournament.first_day or tournament.last_day):
        yield _("The event has no date, so the file has today's.")
    if any(game.open for division in tournament.divisions for _round, game in division.games()):
        yield _("Games with no result yet are left out.")
    people = {p.person: p.name for division in tournament.divisions for p in division.players}
    written = Counter(map(_name, people.values()))
    doubts = (
        (
            _("WESPA matches people by name, and these are written differently: %(names)s."),
            [_name(name) for name in people.values() if _name(name) != given_first(name)],
        ),
        (
            _("WESPA cannot tell apart the players called %(names)s."),
            [name for name, count in written.items() if count > 1],
        ),
        (
            _("WESPA takes a name with BYE in it for a dummy player: %(names)s."),
            [name for name in written if "BYE" in "".join(filter(str.isalpha, name.upper()))],
        ),
    )
    yield from (text % {"names": some(names)} for text, names in doubts if names)
