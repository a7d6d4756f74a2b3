"""The one ranking: a division's players in the order of `snapshot.ranking`."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from rackside.base.plain.text import sort_key
from tournament.core.memo import completed_rounds, memoize_by_identity
from tournament.core.ranking import BY_RECORD, Key, Ranking
from tournament.core.records import Rows, Standing, add_round, copied, credit, opening, records
from tournament.core.snapshot import Kind, Snapshot
from tournament.core.starts import starts_taken
from tournament.core.tie_breaks import TieBreaks

__all__ = ["Standing", "counted", "credit", "deciding_key", "standings", "standings_by_round"]

_MARKS: dict[Key, Callable[[Rows], list[Any]]] = {
    Key.WINS: lambda rows: [-row.wins for row in rows.values()],
    Key.LOSSES: lambda rows: [row.losses for row in rows.values()],
    Key.SPREAD: lambda rows: [-row.ranked_spread for row in rows.values()],
}


def counted(snapshot: Snapshot) -> Snapshot:
    """The rounds that standings count: the published ones, less those paired ahead of play.

    So a bye in a later round of a round robin is not a win yet.
    """
    rounds = snapshot.public.rounds
    last_played = (r.number for r in reversed(rounds) if any(game.played for game in r.games))
    return snapshot.after(max(next(last_played, 0), snapshot.current))


def standings(snapshot: Snapshot) -> list[Standing]:
    """Everyone, best first; those who share a rank come by rating."""
    snapshot = counted(snapshot)
    taken, rows = starts_taken(snapshot), records(snapshot)
    for number, row in rows.items():
        row.firsts, row.seconds = taken[number]
    return _ranked(snapshot, rows)


def standings_by_round(snapshot: Snapshot) -> Iterator[Rows]:
    """Each player's rank and record after round 1, 2 and so on, without the starts.

    The rows are shared with other callers, and must not be changed.
    """
    snapshot = counted(snapshot)
    past = _settled_rounds(snapshot.after(completed_rounds(snapshot)))
    yield from past
    yield from _rounds_after(snapshot, len(past), past[-1] if past else opening(snapshot))


def deciding_key(ranking: Ranking, one: Standing, other: Standing) -> Key | None:
    """The first key in which two players of a division differ."""
    marks = zip(ranking.keys, one.key, other.key, strict=False)
    return next((key for key, own, others in marks if own != others), None)


@memoize_by_identity
def _settled_rounds(snapshot: Snapshot) -> list[Rows]:
    return list(_rounds_after(snapshot, 0, opening(snapshot)))


def _rounds_after(snapshot: Snapshot, done: int, rows: Rows) -> Iterator[Rows]:
    for round_ in snapshot.rounds[done:]:
        rows = copied(rows)
        add_round(snapshot, round_.number, rows)
        _ranked(snapshot.after(round_.number), rows)
        yield rows


def _ranked(snapshot: Snapshot, rows: Rows) -> list[Standing]:
    """At a club, those who have not come are last, though they have no losses."""
    if not snapshot.club:
        return _in_order(snapshot, rows)
    came = {
        p for _n, game in snapshot.games() if game.kind is not Kind.ABSENCE for p in game.players
    }
    came |= {player.number for player in snapshot.adjusted}
    others = [row for number, row in rows.items() if number not in came]
    for row in others:
        row.rank, row.key = len(came) + 1, (inf,)
    others.sort(key=lambda row: sort_key(row.player.name))
    return _in_order(snapshot, {number: rows[number] for number in came}) + others


def _in_order(snapshot: Snapshot, rows: Rows) -> list[Standing]:
    ranking = snapshot.ranking
    ratings = [-row.player.rating for row in rows.values()]
    order = sorted(zip(zip(*_marks(snapshot, rows), strict=True), ratings, rows, strict=True))
    shared = ranking.points_share_rank and Key.POINTS in ranking.keys
    skip = ranking.keys.index(Key.POINTS) if shared else None
    rank, above = 0, None
    for place, (key, _rating, number) in enumerate(order, 1):
        level = key if skip is None else key[:skip] + key[skip + 1 :]
        if level != above:
            rank, above = place, level
        row = rows[number]
        row.rank, row.key = rank, key
    return [rows[number] for _key, _rating, number in order]


def _marks(snapshot: Snapshot, rows: Rows) -> list[list[Any]]:
    """For each key, every player's mark: the lower, the better. Fills in `tie_breaks` too."""
    keys = snapshot.ranking.keys
    if all(key in BY_RECORD for key in keys):
        return [_MARKS[key](rows) for key in keys]
    tie_breaks, columns = TieBreaks(snapshot, rows), list[list[Any]]()
    figures: dict[int, dict[Key, float]] = {number: {} for number in rows}
    for key in keys:
        if key in BY_RECORD:
            columns.append(_MARKS[key](rows))
        elif key is Key.HEAD_TO_HEAD:
            so_far = {n: tuple(marks) for n, *marks in zip(rows, *columns, strict=True)}
            wins = tie_breaks.head_to_head(so_far)
            columns.append([tuple(-each for each in wins[number]) for number in rows])
            for number in filter(wins.get, rows):
                figures[number][key] = float(wins[number][0])
        else:
            column = tie_breaks.figures(key)
            for number in rows:
                figures[number][key] = column[number]
            columns.append([-column[number] for number in rows])
    for number, row in rows.items():
        row.tie_breaks = figures[number]
    return columns
