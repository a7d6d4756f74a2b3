"""Writing a `.TOU` file."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.best_words import best_words, played_words
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.cards import Side, Went, sides_of
from tournament.formats.names import given_first, shortened
from tournament.formats.tou.reading import BYE, END, HALF_BYE, TIE, WIN, WIN_ABOVE
from tournament.formats.tsh.players import plain_name
from tournament.formats.written import Written, some, standings_losses, without_accents

NAME_WIDTH = 20


def write_tou(tournament: Tournament) -> Written:
    day = tournament.first_day or tournament.last_day or date.today()
    lines = [f"*M{day.day:02}.{day.month:02}.{day.year:04} {_plain(tournament.name)}"]
    for division in tournament.divisions:
        lines += _lines(division)
    return Written(
        "".join(f"{line}\r\n" for line in [*lines, END]).encode(), [*_losses(tournament)]
    )


def _lines(snapshot: Snapshot) -> Iterator[str]:
    yield "*" + (_plain(snapshot.name).lstrip("* ") or "A")
    yield _high_word(snapshot)
    last = max((number for number, game in snapshot.games() if game.played), default=0)
    rows = list(sides_of(snapshot.after(last)).values())
    for position, (player, sides) in enumerate(zip(snapshot.players, rows, strict=True), 1):
        cells = (_cell(position, index, side, rows) for index, side in enumerate(sides))
        yield f"{_name(player.name):<{NAME_WIDTH}}" + "".join(cells)


def _high_word(snapshot: Snapshot) -> str:
    """Of equal scores, the earliest: the line has room for one."""
    for best in best_words(snapshot)[:1]:
        word = "".join(filter(str.isalpha, without_accents(best.word.word.upper())))
        name = _name(snapshot.by_number[best.player].name)
        return f"{name:<{NAME_WIDTH}}{word:<15} {best.score:>3}"
    return f"{0:>39}"


def _cell(position: int, index: int, side: Side | None, rows: list[list[Side | None]]) -> str:
    code, opponent = str(TIE), str(position)  # a round that counts for nothing
    if side and side.half:
        code = str(HALF_BYE)
    elif side and side.score and not side.opponent:
        code = str(BYE) if side.score > 0 else "0000"
    elif side and side.opponent and side.score is not None:
        other = rows[side.opponent - 1][index]
        margin = side.score - (other.score or 0) if other else 0
        code = str(side.score + (WIN if margin > 0 else TIE if margin == 0 else 0))
        if margin > 0 and side.score + WIN <= WIN_ABOVE:  # the sum would be read as a tie
            code = f"2{side.score}"
        opponent = f"{'+' if side.went is Went.FIRST else ''}{side.opponent}"
    gap = " " if len(opponent.lstrip("+")) > 3 else ""
    return f" {code:>4}{gap}{opponent:>4}"


def _plain(text: str) -> str:
    return without_accents(tidy(text))


def _name(name: str) -> str:
    return plain_name(shortened(_plain(name).lstrip("* "), NAME_WIDTH).lstrip("* "))


def _division_losses(snapshot: Snapshot) -> Iterator[str]:
    if len(played_words(snapshot)) > len(best_words(snapshot)[:1]):
        text = _("Of the words of division %(name)s, only the best that is no phony is kept.")
        yield text % {"name": snapshot.name}
    for number, game in snapshot.games():
        if game.played and max(game.scores(game.a)) < 0:
            a, b = (snapshot.by_number[player].name for player in game.players)
            yield _(
                "Round %(round)d: %(a)s and %(b)s both have negative scores, which WESPA may "
                "misread. Tell its ratings officer the result."
            ) % {"round": number, "a": a, "b": b}


def _losses(tournament: Tournament) -> Iterator[str]:
    yield _("Ratings, member numbers, tables, spread caps and the spread of byes are left out.")
    yield from standings_losses(tournament.divisions)
    if not (tournament.first_day or tournament.last_day):
        yield _("The event has no date, so the file has today's.")
    if any(game.open for division in tournament.divisions for _round, game in division.games()):
        yield _("Games with no result yet are left out.")
    for division in tournament.divisions:
        yield from _division_losses(division)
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
