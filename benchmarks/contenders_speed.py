"""How fast `contenders` pairs, and how near its chances are.

Fields are simulated: 24 rounds, 4 prizes, Swiss so far; then the same with four classes by rating,
of one size, that pay three places each. The time is the processor's, on one core, the best of
three, from the snapshot to the finished round. The baseline is a million runs that pair the whole
field by rank, with other random numbers; the error is the largest in any player's chance of first
or of a prize. COP is another program and is not run here.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from benchmarks.simulated import event, time_pairing, timed
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Snapshot
from tournament.pairing.race import Race
from tournament.pairing.simulation import Outlook, simulate

LENGTH, CLASSES = 24, "ABCD"


def points(outlook: Outlook) -> NDArray[np.float64]:
    return np.concatenate([outlook.finishes[:, 0], outlook.prizes]) * (100 / outlook.runs)


def with_class_prizes(division: Snapshot) -> Snapshot:
    size = len(division.players) // len(CLASSES)
    players = (replace(p, group=CLASSES[(p.number - 1) // size]) for p in division.players)
    prizes = tuple(Prize(PrizeKind.CLASS, place, group) for group in CLASSES for place in (1, 2, 3))
    return replace(division.with_players(*players), prize_list=PrizeList(prizes))


def measure(division: Snapshot) -> str:
    seconds, _ = time_pairing(division, "contenders")
    baseline, whole = timed(partial(simulate, Race(division), 1_000_000, prune=False))
    error = abs(points(simulate(Race(division))) - points(whole)).max()
    return f"{seconds:.2f} s, error {error:.2f} points; a million runs take {baseline:.0f} s"


def main() -> None:
    for players in (100, 300):
        for left in (4, 8):
            division = event(players, LENGTH, LENGTH - left, seed=players + left)
            print(f"{players} players, {left} rounds left: {measure(division)}")
            print(f"  with class prizes: {measure(with_class_prizes(division))}", flush=True)


if __name__ == "__main__":
    main()
