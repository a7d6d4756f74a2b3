"""A playoff's next games, and the games that a correction leaves no place for."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.playoff import Series, all_series, game_title, is_over, strays
from tournament.core.results import names
from tournament.core.room import Room, open_games
from tournament.core.snapshot import PairingRow, Round, Snapshot
from tournament.pairing.tables import check_free, reseat


def due(playoff: Snapshot) -> list[Series]:
    return [series for series in all_series(playoff) if series.due]


def check_due(playoff: Snapshot) -> None:
    if is_over(playoff):
        message = _("%(playoff)s: it is over, and there is nothing to pair.")
        raise Refusal(message % {"playoff": playoff.title})
    if not due(playoff):
        message = _("%(playoff)s: games are still out, and the next ones depend on them.")
        raise Refusal(message % {"playoff": playoff.title})


def pair_next(playoff: Snapshot) -> Snapshot:
    """With the next game of every series that is ready for one. A series keeps its table."""
    for series in sorted(due(playoff), key=lambda series: (series.third_place, series.players)):
        number = series.last_round + 1
        if number > len(playoff.rounds):
            playoff = playoff.with_round(Round(number))
        playoff = reseat(playoff, number, [game_of(series)])
    return playoff


def game_of(series: Series) -> PairingRow:
    high, low = series.players
    return PairingRow(high, low, table=series.table)


def moved(playoff: Snapshot, seed: int, table: int) -> Snapshot:
    """With the seed's game at `table`. Another game of the playoff that is there swaps with it."""
    out = list(open_games(playoff))
    own = next((each for each in out if seed in each.game.players), None)
    if own is None:
        message = _("%(name)s has no game out. Pair it first, and then move it.")
        raise Refusal(message % {"name": playoff.by_number[seed].name})
    there = [each for each in out if each.game.table == table and each is not own]
    moves = [(each, own.game.table) for each in there[Room(playoff).boards(table) - 1 :]]
    for sitting, to in (*moves, (own, table)):
        playoff = playoff.with_game(sitting.round, replace(sitting.game, table=to))
    check_free(playoff, own.round, replace(own.game, table=table))
    return playoff


def without_strays(playoff: Snapshot) -> Snapshot:
    """Without the games that belong to no series, played or not."""
    return _without(playoff, strays(playoff))


def without_needless(old: Snapshot, new: Snapshot, reported: Collection[str]) -> Snapshot:
    """`new` without the next game of a series that is decided, or that waits for an earlier one.

    To lose any other game is refused, and so is losing one that was played, recorded or `reported`.
    """
    standing = all_series(new)
    pairs = {frozenset(series.players) for series in standing}
    both = (row for side in (old, new) for _number, row in side.games())
    lost, begun = strays(new), {*reported, *(row.id for row in both if row.played or row.record)}
    for number, row in lost:
        if row.id in begun or not row.open or frozenset(row.players) not in pairs:
            message = _(
                "Not saved: the playoff has gone on since, and this would take away a game "
                "(%(game)s). The director can make the change under “Something went "
                "wrong”, which first shows what goes."
            )
            raise Refusal(message % {"game": _in_words(old, number, row)})
    early = [
        (game.round, game.rows[0])
        for series in standing
        for game in [each for each in series.games if each.margin is None][1:]
        if game is series.games[-1] and game.rows[0].id not in begun
    ]
    return _without(new, [*lost, *early])


def played_and_lost(old: Snapshot, new: Snapshot, reported: Collection[str] = ()) -> str:
    """In words, the first game with a result, a record or a report that `new` lacks."""
    kept = {row.id for _number, row in new.games()}
    lost = ((n, row) for n, row in old.games() if row.id not in kept)
    begun = ((n, row) for n, row in lost if row.record or not row.open or row.id in reported)
    return next((_in_words(old, n, row) for n, row in begun), "")


def _in_words(playoff: Snapshot, number: int, row: PairingRow) -> str:
    return f"{game_title(playoff, number, row)}: {' – '.join(names(playoff, row))}"


def _without(playoff: Snapshot, rows: Iterable[tuple[int, PairingRow]]) -> Snapshot:
    for number, row in rows:
        playoff = playoff.with_round(playoff.round(number).swapping([row], []))
    while playoff.rounds and not playoff.rounds[-1].games:
        playoff = replace(playoff, rounds=playoff.rounds[:-1])
    return playoff
