"""Curves of expected wins, and the rating at which a player's results are just as expected."""

import math
from collections.abc import Callable

import numpy as np

from tournament.core.ratings.results import Figures, Results

Curve = Callable[[Figures], Figures]  # from own rating less the opponent's, to a chance of winning

HIGHEST = 3000
WIDEST_NORMAL_GAP = 700


def logistic(slope: float) -> Curve:
    return lambda gap: 1 / (1 + np.exp(-slope * gap))


def straight(gap: Figures) -> Figures:
    # In percent, which rounds as tsh does. The last bit decides newcomers' figures at exact ties.
    return (50 + gap / 12) / 100


def held_straight(gap: Figures) -> Figures:
    return np.clip(straight(gap), 0.05, 0.95)


def normal(gap: Figures) -> Figures:
    held = np.clip(gap, -WIDEST_NORMAL_GAP, WIDEST_NORMAL_GAP)
    return np.array([(1 + math.erf(each / 400)) / 2 for each in held.tolist()], float)


NASPA_CURVE = logistic(0.0031879)


def expected_wins(results: Results, curve: Curve, ratings: Figures) -> Figures:
    return results.total(curve(ratings[results.own] - ratings[results.other]))


def _target_wins(results: Results) -> Figures:
    """No rating expects none or all of the wins, so those count as 5% and 95%."""
    wins, games = results.wins, results.games
    return np.select([wins == 0, wins == games], [0.05 * games, 0.95 * games], wins)


def performances(results: Results, curve: Curve, ratings: Figures) -> Figures:
    """Each player's performance against opponents of `ratings`, to the nearest point."""
    # A curve may go flat at 5% and 95%. The nudge finds the rating at which it does.
    nudge = np.select([results.wins == 0, results.wins == results.games], [1e-9, -1e-9])
    target = _target_wins(results) + nudge
    _last, least = _search(results, lambda gap: curve(gap + 0.5), ratings, target, above=-1)
    return np.where(results.games > 0, least, np.nan)


def bisected(results: Results, curve: Curve, ratings: Figures) -> Figures:
    """The performance as tsh has it: the last rating that the search tries."""
    return _search(results, curve, ratings, _target_wins(results), above=0)[0]


def off_the_mean(results: Results, curve: Curve, ratings: Figures) -> Figures:
    """The opponents' mean, give or take the least gap at which the curve reaches the results."""
    share = _target_wins(results) / np.maximum(results.games, 1)
    chances = curve(np.arange(WIDEST_NORMAL_GAP, dtype=float))
    gap = np.searchsorted(chances, np.maximum(share, 1 - share))
    return results.mean(ratings[results.other]) + np.where(share < 0.5, -gap, gap)


def _search(
    results: Results, curve: Curve, ratings: Figures, target: Figures, above: int
) -> tuple[Figures, Figures]:
    """By halving: the last whole rating tried, and the least that expects `target` wins."""
    opponents = ratings[results.other]
    low, high = np.full(results.size, float(above)), np.full(results.size, float(HIGHEST))
    middle = low
    while (unsettled := high - low > 1).any():
        middle = np.where(unsettled, (low + high) // 2, middle)
        short = results.total(curve(middle[results.own] - opponents)) < target
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    return middle, high
