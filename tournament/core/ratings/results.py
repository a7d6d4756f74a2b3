"""A division's played games as columns, which rating formulas add up for all players at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tournament.core.memo import completed_rounds, memoize_by_identity
from tournament.core.snapshot import Snapshot

Figures = NDArray[np.float64]  # one for each player, or for each result; NaN where there is none
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Results:
    """Each game once from each side, in round order. Players are positions in the snapshot's."""

    size: int
    round: NDArray[np.int64]
    own: NDArray[np.int64]
    other: NDArray[np.int64]
    score: NDArray[np.int64]
    against: NDArray[np.int64]
    tie: float = 0.5  # the wins that a tie is worth

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        done = completed_rounds(snapshot)
        one_side = np.vstack([_settled_games(snapshot.after(done)), _games(snapshot, done)])
        both_sides = np.hstack([one_side, one_side[:, [0, 2, 1, 4, 3]]]).reshape(-1, 5)
        return cls(len(snapshot.players), *both_sides.T.copy())

    def where(self, kept: Mask) -> Self:
        columns = self.round, self.own, self.other, self.score, self.against
        round_, own, other, score, against = (column[kept] for column in columns)
        return type(self)(self.size, round_, own, other, score, against, self.tie)

    def in_rounds(self, first: int, last: int) -> Self:
        return self.where((first <= self.round) & (self.round <= last))

    def without_zeros(self) -> Self:
        """A game in which someone scored 0 is taken for a forfeit."""
        return self.where((self.score != 0) & (self.against != 0))

    def total(self, values: Figures) -> Figures:
        """Each player's sum of a value that every result has."""
        return np.bincount(self.own, values, self.size).astype(float, copy=False)

    def mean(self, values: Figures) -> Figures:
        """Each player's mean of such a value, over the results that have one."""
        counts = self.total(np.isfinite(values).astype(float))
        return self.total(np.nan_to_num(values)) / np.where(counts > 0, counts, np.nan)

    def highest(self, values: Figures) -> Figures:
        found = np.full(self.size, np.nan)
        np.fmax.at(found, self.own, values)
        return found

    @cached_property
    def games(self) -> Figures:
        return self.total(np.ones(len(self.own)))

    @cached_property
    def wins(self) -> Figures:
        return self.total((self.score > self.against) + self.tie * (self.score == self.against))


def half_up(figures: Figures) -> Figures:
    return np.floor(figures + 0.5)


def _games(snapshot: Snapshot, after: int = 0) -> NDArray[np.int64]:
    position = {player.number: i for i, player in enumerate(snapshot.players)}
    games = [
        (round_.number, position[game.a], position[game.b], game.score_a, game.score_b)
        for round_ in snapshot.rounds[after:]
        for game in round_.games
        if game.b is not None and game.played
    ]
    return np.array(games, np.int64).reshape(-1, 5)


_settled_games = memoize_by_identity(_games)
