"""The rating at which a player's results would be just what is expected, on NASPA's curve."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tournament.core.snapshot import Snapshot

Figures = NDArray[np.float64]  # one for each player, in the order of `Snapshot.players`

SLOPE = 0.0031879
HIGHEST = 3000
LOWEST_NEWCOMER = 500
ITERATIONS = 50


@dataclass(frozen=True)
class Results:
    """The played games, once from each side. Players are positions in `Snapshot.players`."""

    size: int
    round: NDArray[np.int64]
    own: NDArray[np.int64]
    other: NDArray[np.int64]
    won: NDArray[np.float64]

    @classmethod
    def of(cls, division: Snapshot) -> Self:
        position = {player.number: i for i, player in enumerate(division.players)}
        games = [
            (number, *(position[player] for player in game.players), *game.scores(game.a))
            for number, game in division.games()
            if game.played
        ]
        number, a, b, score_a, score_b = np.array(games, np.int64).reshape(-1, 5).T
        won = (np.sign(score_a - score_b) + 1) / 2
        return cls(len(position), np.tile(number, 2), np.r_[a, b], np.r_[b, a], np.r_[won, 1 - won])

    def where(self, kept: NDArray[np.bool_]) -> Self:
        columns = self.round[kept], self.own[kept], self.other[kept], self.won[kept]
        return type(self)(self.size, *columns)

    def total(self, values: NDArray[np.float64]) -> Figures:
        """Each player's sum of a value that every result has."""
        return np.bincount(self.own, values, self.size).astype(float)

    @property
    def games(self) -> Figures:
        return self.total(np.ones_like(self.won))

    @property
    def wins(self) -> Figures:
        return self.total(self.won)

    @property
    def win_share(self) -> Figures:
        return self.wins / np.maximum(self.games, 1)

    def expected(self, own: Figures, others: Figures) -> Figures:
        """The wins that players rated `own` should have against opponents rated `others`."""
        return self.total(1 / (1 + np.exp(-SLOPE * (own[self.own] - others[self.other]))))


def performances(results: Results, ratings: Figures) -> Figures:
    """Each player's performance against opponents of `ratings`, or 0 with no games."""
    share, games = results.win_share, results.games
    target = games * np.select([share == 0, share == 1], [0.05, 0.95], share)
    low, high = np.zeros(results.size), np.full(results.size, float(HIGHEST))
    while (low < high).any():
        middle = (low + high) // 2
        short = results.expected(middle + 0.5, ratings) < target
        low, high = (
            np.where(short, np.minimum(middle + 1, high), low),
            np.where(short, high, middle),
        )
    return low


def with_newcomers(results: Results, ratings: Figures) -> Figures:
    """`ratings`, with a first figure for each unrated player who has played."""
    newcomers = (ratings == 0) & (results.games > 0)
    if not newcomers.any() or not ratings.any():
        return ratings
    results = results.where(newcomers[results.own])
    best_rated = np.zeros(results.size)
    np.maximum.at(best_rated, results.own, ratings[results.other])
    ceiling = np.where(best_rated > 0, best_rated + np.floor(400 * results.win_share), HIGHEST)

    # Newcomers who meet depend on each other's figures, so go round until those settle.
    trials = [np.where(newcomers, ratings[ratings > 0].mean().round(), ratings)]
    for _ in range(2 * ITERATIONS):
        figures = np.maximum(
            np.minimum(performances(results, trials[-1]), ceiling), LOWEST_NEWCOMER
        )
        trials.append(np.where(newcomers, figures, ratings))
        if (trials[-1] == trials[-2]).all():
            return trials[-1]
    return half_up(np.mean(trials[-ITERATIONS:], axis=0))


def half_up(figures: Figures) -> Figures:
    return np.floor(figures + 0.5)
