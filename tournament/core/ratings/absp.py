"""ABSP's tournament rating: what one event's games earned, on a scale that runs to about 200.

The rating itself weighs a player's last 150 games, which no rating list holds.
"""

import numpy as np

from tournament.core.ratings.results import Figures, Results, half_up
from tournament.core.ratings.system import Outcome, System, old_ratings
from tournament.core.snapshot import Snapshot

WIDEST_GAP, FOR_A_WIN = 40, 50
LOWEST, LOWEST_NEWCOMER = 40, 80


class Absp(System):
    gives_new_rating = False

    def rate(self, snapshot: Snapshot, results: Results) -> Outcome:
        results, before = results.without_zeros(), old_ratings(snapshot)
        new = np.isnan(before)
        gap = np.where(new[results.own] | new[results.other], np.inf, WIDEST_GAP)
        bonus = FOR_A_WIN * np.sign(results.score - results.against)

        def earned(opponents: Figures) -> Figures:
            own = np.nan_to_num(before)[results.own]
            held = np.clip(opponents[results.other], own - gap, own + gap)
            return half_up(results.mean(held + bonus))

        ratings = before
        for _ in range(2):  # only the second pass has figures for opponents who are newcomers
            ratings = np.where(new, np.fmax(earned(ratings), LOWEST_NEWCOMER), before)
        figures = np.where(new, ratings, np.maximum(earned(ratings), LOWEST))
        return Outcome(np.where(results.games > 0, figures, np.nan))
