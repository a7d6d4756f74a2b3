"""Estimates of NASPA ratings after each round, beside performance ratings."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from rackside.base.plain.i18n import phrase
from tournament.core.performance import Figures, Results, half_up, performances, with_newcomers
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import counted

# The keys are tsh's. A division that came with another of tsh's systems gets no estimates.
RATING_SYSTEMS = {
    "nsa2008": phrase("NASPA, 2008 rules"),
    "naspa2024": phrase("NASPA, 2024 rules"),
    "naspa-csw": phrase("NASPA, Collins"),
    "nsa2008 lct": phrase("NASPA club tournament, 2008 rules"),
    "naspa2024 lct": phrase("NASPA club tournament, 2024 rules"),
    "naspa-csw lct": phrase("NASPA club tournament, Collins"),
    "none": phrase("No estimates"),
}

BANDS = (1800, 2000)
K_NEW, K_SETTLED = (30, 24, 15), (20, 16, 10)  # below, between and above the bands
SETTLED_AFTER = 50  # career games
UNKNOWN_CAREER = 100
ACCELERATION_FROM = 5  # points gained a game
FEEDBACK = 1 / 20
CLUB_SHARE, CLUB_LIMIT = 1 / 3, 50


class Rated(NamedTuple):
    """A player's figures. One that cannot be given is None."""

    player: Player
    games: int
    wins: float
    expected: float | None
    performance: int | None
    estimate: int | None

    @property
    def change(self) -> int | None:
        return self.estimate - self.player.rating if self.estimate and self.player.rating else None


@dataclass(frozen=True)
class Ratings:
    division: Snapshot
    # By first and last round: a finished segment is the start of every later estimate.
    _rated: dict[tuple[int, int], Figures] = field(init=False, default_factory=dict)

    @cached_property
    def rounds(self) -> int:
        return len(counted(self.division).rounds)

    @property
    def estimated(self) -> bool:
        """Whether there is a system to follow, and a rated player to measure the others by."""
        system = self.division.rating_system
        return system in RATING_SYSTEMS and system != "none" and bool(self._before.any())

    def table(self) -> list[Rated]:
        """Everyone's figures over all the rounds."""
        results = self._results
        ratings = with_newcomers(results, self._before)
        figures = zip(
            self.division.players,
            results.games.tolist(),
            results.wins.tolist(),
            results.expected(ratings, ratings).tolist(),
            performances(results, ratings).tolist(),
            self.after(self.rounds),
            strict=True,
        )
        return [
            Rated(player, int(games), wins, expected, int(performance), estimate)
            if games and self._before.any()
            else Rated(player, int(games), wins, None, None, estimate)
            for player, games, wins, expected, performance, estimate in figures
        ]

    def after(self, number: int) -> list[int | None]:
        """The estimates after round `number`, in the order of the players."""
        if not self.estimated:
            return [None] * len(self.division.players)
        ratings = self._before
        for first, last in segments(self.division.length or self.rounds):
            if first <= number:
                ratings = self._rate(ratings, first, min(last, number))
        return [int(rating) or None for rating in ratings.tolist()]

    @cached_property
    def _results(self) -> Results:
        return Results.of(self.division.public)

    @cached_property
    def _before(self) -> Figures:
        return np.array([max(player.rating, 0) for player in self.division.players], float)

    def _rate(self, ratings: Figures, first: int, last: int) -> Figures:
        if (first, last) not in self._rated:
            system, results = self.division.rating_system, self._results
            careers = [player.career_games for player in self.division.players]
            career = np.array([UNKNOWN_CAREER if games is None else games for games in careers])
            if system.startswith("naspa2024"):
                career = career + results.where(results.round < first).games
            segment = results.where((first <= results.round) & (results.round <= last))
            club = system.endswith("lct")
            self._rated[first, last] = _rate_segment(segment, ratings, career.tolist(), club)
        return self._rated[first, last]


def segments(rounds: int) -> Iterator[tuple[int, int]]:
    """The first and last round of each part that an event of this length is rated in."""
    parts = 1 if rounds <= 16 else 2 if rounds <= 35 else 3
    for part in range(parts):
        yield ceil(rounds * part / parts) + 1, ceil(rounds * (part + 1) / parts)


def _rate_segment(results: Results, before: Figures, careers: list[int], club: bool) -> Figures:
    ratings, rated = with_newcomers(results, before), before > 0
    excess = np.where(rated, results.wins - results.expected(ratings, ratings), 0)
    gain = np.array(list(map(_spend, ratings.tolist(), excess.tolist(), careers))) - ratings
    if club:
        gain = np.clip(gain * CLUB_SHARE, -CLUB_LIMIT, CLUB_LIMIT)
    else:
        acceleration = np.maximum(gain - ACCELERATION_FROM * results.games, 0)
        gain += acceleration + rated * results.total(acceleration[results.other] * FEEDBACK)
    return np.maximum(half_up(ratings + gain), rated)


def _spend(rating: float, excess: float, career: int) -> float:
    """Turn wins above expectation into points, at the rate of each band that is passed through."""
    rates = K_SETTLED if career >= SETTLED_AFTER else K_NEW
    band, rising = sum(rating >= edge for edge in BANDS), excess > 0
    for edge in BANDS[band:] if rising else [edge - 1 for edge in reversed(BANDS[:band])]:
        needed = (edge - rating) / rates[band]
        if abs(needed) > abs(excess):
            break
        rating, excess, band = edge, excess - needed, band + (1 if rising else -1)
    return rating + excess * rates[band]
