"""The first figures of unrated players, as tsh works them out for the Elo family."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tournament.core.ratings.performance import Curve, bisected
from tournament.core.ratings.results import Figures, Results

START, LOWEST = 1500, 500
ABOVE_BEST = 400  # how far above their best opponent a newcomer who wins everything may be


@dataclass(frozen=True)
class Newcomers:
    performance: Callable[[Results, Curve, Figures], Figures] = bisected
    from_opponents: bool = True  # they start at their rated opponents' mean, and not at `START`
    passes: int = 50
    best_of_none: float = np.nan  # while averaging, the best opponent of one who met nobody rated

    def among(self, results: Results, curve: Curve, ratings: Figures) -> Figures:
        """`ratings`, with an unrounded figure for each unrated player who has played."""
        new = np.isnan(ratings) & (results.games > 0)
        if not new.any():
            return ratings
        results = results.where(new[results.own])
        best_rated = results.highest(ratings[results.other])
        above = ABOVE_BEST * results.wins / np.maximum(results.games, 1)

        def improved(figures: Figures, best_otherwise: Figures | float) -> Figures:
            limit = np.where(np.isnan(best_rated), best_otherwise, best_rated) + above
            found = np.maximum(self.performance(results, curve, figures), LOWEST)
            return np.where(new, np.fmin(found, limit), ratings)

        means = np.nan_to_num(results.mean(ratings[results.other]), nan=START)
        figures = np.where(new, means if self.from_opponents else START, ratings)
        # Newcomers who meet depend on each other's figures, which may swing for ever.
        for _ in range(self.passes):
            last, figures = figures, improved(figures, results.highest(figures[results.other]))
            if (last == figures)[new].all():
                return figures
        total = np.zeros(results.size)
        for _ in range(self.passes):
            figures = improved(figures, self.best_of_none)
            total += figures
        return np.where(new, total / self.passes, ratings)
