"""CoCo's system, from Norway: spread counts and wins do not, and a rating has a deviation."""

from dataclasses import dataclass, field
from math import nan, sqrt

import numpy as np

from tournament.core.ratings.results import Results
from tournament.core.ratings.system import Outcome, System
from tournament.core.snapshot import Kind, Player, Snapshot

WIDEST = 150  # the deviation of a newcomer, and of anyone whose own is unknown
DAILY_VARIANCE = 100
POINTS_A_SPREAD, GAME_DEVIATION = 5, 450
RATED_FROM, FLOOR, START = 100, 300, 1500
PASSES = 50
SEEDED_FROM = 0.4  # the share of a newcomer's rows that are against newcomers
ROWS = (Kind.GAME, Kind.BYE, Kind.FORFEIT)  # what CoCo's sheet of results has a line for


@dataclass(eq=False)
class _Entrant:
    new: bool
    rating: float
    deviation: float
    career: int  # before the event
    rows: list["_Entrant | None"] = field(default_factory=list)  # the opponent in each
    games: list[tuple["_Entrant", int]] = field(default_factory=list)  # those that count: spreads

    def rated_from(self, old: float) -> tuple[int, float]:
        """The new rating and deviation."""
        weights = 1 / self.deviation**2
        total = old * weights
        for other, spread in self.games:
            weight = 1 / (GAME_DEVIATION**2 + other.deviation**2)
            weights += weight
            total += weight * (other.rating + POINTS_A_SPREAD * spread)
        change = _damping(old, self.career + len(self.rows)) * (total / weights - old)
        return max(round(old + change), FLOOR), round(1 / sqrt(weights), 2)


class Coco(System):
    has_deviation = True

    def rate(self, snapshot: Snapshot, results: Results) -> Outcome:
        entrants = [_entrant(snapshot, player) for player in snapshot.players]
        counted = results.without_zeros()
        columns = counted.own, counted.other, counted.score - counted.against
        for own, other, spread in np.transpose(columns).tolist():
            entrants[own].games.append((entrants[other], spread))
        _rate_newcomers(_with_rows(snapshot, entrants))
        ratings, deviations = np.array([*map(_figures, entrants)], float).reshape(-1, 2).T
        return Outcome(ratings, deviations)

    def is_rough(self, snapshot: Snapshot, player: Player) -> bool:
        if player.rating < RATED_FROM:
            return False
        if not player.deviation or player.career_games is None:
            return True
        return player.deviation < WIDEST and not (player.last_played and snapshot.first_day)


def _entrant(snapshot: Snapshot, player: Player) -> _Entrant:
    career = player.career_games or 0
    if player.rating < RATED_FROM:
        return _Entrant(True, START, WIDEST, career)
    today, last = snapshot.first_day, player.last_played
    idle = max((today - last).days, 0) if today and last else 0
    widened = sqrt((player.deviation or WIDEST) ** 2 + DAILY_VARIANCE * idle)
    return _Entrant(False, player.rating, min(widened, WIDEST), career)


def _with_rows(snapshot: Snapshot, entrants: list[_Entrant]) -> list[_Entrant]:
    """Give everyone their rows. Returns those who have any, in order of first appearance."""
    by_number = dict(zip(snapshot.by_number, entrants, strict=True))
    appearances = []
    for _round, row in snapshot.games():
        if row.kind in ROWS and not row.open:
            for number in row.players:
                by_number[number].rows.append(by_number.get(row.opponent(number) or 0))
                appearances.append(by_number[number])
    return list(dict.fromkeys(appearances))


def _rate_newcomers(entrants: list[_Entrant]) -> None:
    """One by one, each against the latest figures of the others."""
    mean = sum(each.rating for each in entrants if not each.new) / max(len(entrants), 1)
    seed = mean if mean >= FLOOR else START
    seeded = {
        each: sum(other.new for other in each.rows if other) / len(each.rows) >= SEEDED_FROM
        for each in entrants
        if each.new
    }
    for _ in range(PASSES):
        before = [each.rating for each in seeded]
        for each, from_seed in seeded.items():
            each.rating, _deviation = each.rated_from(seed if from_seed else each.rating)
        if before == [each.rating for each in seeded]:
            return


def _figures(entrant: _Entrant) -> tuple[float, float]:
    if entrant.new:
        return (entrant.rating, WIDEST) if entrant.games else (nan, nan)
    return entrant.rated_from(entrant.rating) if entrant.rows else (entrant.rating, nan)


def _damping(rating: float, career: int) -> float:
    if career < 200:
        return 1
    if career > 1000:
        return 0.5
    return min(1 - career / 1800, 0.5 if rating > 2000 else 0.75 if rating > 1800 else 1)
