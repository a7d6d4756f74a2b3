"""Fit the margins of real games, for the simulation and for simulated events.

The simulation draws from a logistic distribution whose scale gives the real mean margin. Simulated
events use a least-squares line through the origin, of margin against the gap in ratings.
"""

from math import log

import numpy as np

from benchmarks.real_events import divisions, folder_argument
from tournament.pairing.luck import MARGIN_SCALE

PERCENTILES = (10, 25, 50, 75, 90, 99)
WIDEST_RATING_GAP = 600


def main() -> None:
    games = [
        (own - other, division.by_number[game.a].rating, division.by_number[game.b].rating)
        for division in divisions(folder_argument("Fit the margins of real games.").rglob("*.t"))
        for _, game in division.games()
        if game.played and game.b
        for own, other in [game.scores(game.a)]
    ]
    margin, a, b = np.array(games, dtype=float).T
    mean = abs(margin).mean()
    print(f"{len(games)} games, mean margin {mean:.1f}, logistic scale {mean / log(4):.1f}")
    print("Percentiles:", *PERCENTILES)
    print("Real:", *np.percentile(abs(margin), PERCENTILES).astype(int))
    in_use = (round(MARGIN_SCALE * log((100 + p) / (100 - p))) for p in PERCENTILES)
    print(f"With the scale in use, {MARGIN_SCALE}:", *in_use)
    rated = (a > 0) & (b > 0) & (abs(a - b) < WIDEST_RATING_GAP)
    gap, margin = (a - b)[rated], margin[rated]
    slope = gap @ margin / (gap @ gap)
    print(f"{slope:.2f} points for each point of rating, luck {(margin - slope * gap).std():.0f}")


if __name__ == "__main__":
    main()
