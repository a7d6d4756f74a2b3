"""The line under the prize places, and who is certain to finish above it.

The public is told only what is proved. The pairers' `Race` assumes that a spread can swing only so
far, and that whoever has left stays away. Here each game to come may be won or lost by anything
that the spread cap allows, by anyone, and a tie-break goes to the rival.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import inf
from typing import NamedTuple

from tournament.core.placings import placings
from tournament.core.playoff import all_series, has_rounds_left, is_over, main_numbers
from tournament.core.ranking import Cap, Key
from tournament.core.records import Rows, Standing, add_round, copied
from tournament.core.snapshot import Round, Snapshot
from tournament.core.standings import counted

Marks = tuple[float, ...]  # under the keys that can be foreseen; the lower, the better


class Clinch(StrEnum):
    FIRST = "first"  # alone
    PRIZE = "prize"  # one of the places that the prize list pays


class PrizeLine(NamedTuple):
    places: int
    above: int  # rows of the standings: more than `places` where the last of them is shared
    playoff: bool = False  # it is the cut for one


def prize_places(snapshot: Snapshot) -> int:
    """The last place of the whole division that its prize list pays, or 0."""
    prizes = snapshot.prize_list.prizes
    return max((p.place for p in prizes if p.for_final_place and not p.group), default=0)


def prize_line(snapshot: Snapshot, rows: Sequence[Standing]) -> PrizeLine | None:
    """None where it would part nobody, or where a playoff's seeds are not those at the top."""
    places = prize_places(snapshot)
    if size := snapshot.playoff_to_come:  # it passes over those who have withdrawn
        able = [row.rank for row in rows if not row.player.withdrawn]
        above = sum(row.rank <= able[size - 1] for row in rows) if able[size:] else len(rows)
        return PrizeLine(size, above, True) if rows[above:] else None
    if (playoff := snapshot.playoff) and playoff.bracket:
        places = playoff.bracket.size
        if len(snapshot.rounds) >= playoff.bracket.after:
            seeded = all(row.player.playoff_from for row in rows[:places])
            return PrizeLine(places, places, True) if seeded and rows[places:] else None
    above = sum(row.rank <= places for row in rows)
    return PrizeLine(places, above, bool(playoff)) if 0 < above < len(rows) else None


def is_decided(snapshot: Snapshot) -> bool:
    """Whether the division's own rounds are all played, whatever its playoff has left."""
    return not (has_rounds_left(snapshot) or any(round_.open_games for round_ in snapshot.rounds))


def clinches(snapshot: Snapshot, rows: Sequence[Standing]) -> dict[int, Clinch]:
    """By player number, given the standings of `snapshot`, which has no drafts."""
    if snapshot.club or snapshot.bracket:  # anyone may still walk in; a playoff has no standings
        return {}
    worst, paid = _seeds_worst_places(snapshot), prize_places(snapshot)
    seeds = len(worst)
    for number, place in _worst_places(snapshot, rows, set(worst)).items():
        if seeds + place <= max(paid, 1) and _has_played(snapshot, number):
            worst[number] = max(seeds + place, snapshot.playoff_to_come)
    found = {number: Clinch.PRIZE for number, place in worst.items() if place <= paid}
    first = [number for number, place in worst.items() if place == 1]
    return found | {first[0]: Clinch.FIRST} if len(first) == 1 else found


def _has_played(snapshot: Snapshot, player: int) -> bool:
    """Without a game, nobody wins a prize."""
    games = (round_.by_player.get(player) for round_ in snapshot.rounds)
    return any(game and game.played for game in games)


def _seeds_worst_places(snapshot: Snapshot) -> dict[int, int]:
    if not (playoff := snapshot.playoff):
        return {}
    if is_over(playoff):
        return {p.standing.player.number: p.place for p in placings(snapshot) if p.seed}
    numbers, worst = main_numbers(playoff, snapshot), dict[int, int]()
    for series in all_series(playoff):
        last = 4 if series.third_place else series.among
        worst |= {numbers[seed]: last for seed in series.players}
        if series.winner:
            worst[numbers[series.winner]] = 3 if series.third_place else last // 2
    return worst


def _worst_places(snapshot: Snapshot, rows: Sequence[Standing], seeds: set[int]) -> dict[int, int]:
    """The lowest place in which each of those who are not seeds can finish, among themselves."""
    rest = [row for row in rows if row.player.number not in seeds]
    if is_decided(snapshot) and snapshot.playoff_to_come:  # a tie at its cut may go either way
        ranks = [row.rank for row in rest]
        return {row.player.number: bisect_right(ranks, row.rank) for row in rest}
    if is_decided(snapshot):
        by_rank: dict[int, int] = {}
        return {row.player.number: by_rank.setdefault(row.rank, n) for n, row in enumerate(rest, 1)}
    if snapshot.length is None:
        return {}
    ends = _extremes(snapshot, {row.player.number: row for row in rows})
    bests = sorted(ends[row.player.number][0] for row in rest)
    return {row.player.number: bisect_right(bests, ends[row.player.number][1]) for row in rest}


def _extremes(snapshot: Snapshot, rows: Rows) -> dict[int, tuple[Marks, Marks]]:
    """The best and the worst that each player can end with."""
    played = counted(snapshot)
    ahead = range(len(played.rounds) + 1, (snapshot.length or 0) + 1)
    blank = replace(played, rounds=(*played.rounds, *map(Round, ahead)))
    rows = copied(rows)
    for number in ahead:
        add_round(blank, number, rows)  # adjustments that are dated ahead
    out: dict[int, list[int]] = {player: [] for player in rows}
    for round_ in played.rounds:
        if round_.open_games or round_ is played.rounds[-1]:
            at_boards = {player for game in round_.open_games for player in game.players}
            for player in at_boards | (rows.keys() - round_.by_player.keys()):  # or unpaired yet
                out[player].append(round_.number)
    keys, swing_ahead, ends = snapshot.ranking.foreseen, _swing(snapshot, ahead), {}
    for player, row in rows.items():
        left, swing = len(ahead) + len(out[player]), swing_ahead + _swing(snapshot, out[player])
        if left and snapshot.ranking.cap is Cap.RANK_ONLY:  # these are capped with their game
            swing += sum(abs(each.spread) for each in row.player.adjustments)
        best = marks_after(row, keys, left, 0, swing)
        ends[player] = best, marks_after(row, keys, 0, left, -swing)
    return ends


def marks_after(
    row: Standing, keys: Sequence[Key], wins: float, losses: float, spread: float
) -> Marks:
    """Once those have been added to the player's record."""
    marks = {
        Key.WINS: -row.wins - wins,
        Key.LOSSES: row.losses + losses,
        Key.SPREAD: -row.ranked_spread - spread,
    }
    return tuple(marks[key] for key in keys)


def _swing(snapshot: Snapshot, rounds: Sequence[int]) -> float:
    """The most spread that those rounds can give or take."""
    return sum(inf if cap is None else cap for cap in map(snapshot.cap, rounds))
