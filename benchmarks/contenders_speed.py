"""How fast `contenders` pairs, and how near its chances are.

Fields are simulated: 24 rounds, 4 prizes, Swiss so far. The time is by the clock on one core, the
best of three, from the snapshot to the finished round. The baseline is a million runs of the whole
field with other random numbers; the error is the largest in any player's chance of first or of a
prize. COP is another program and is not run here.
"""

import time

import numpy as np
from numpy.typing import NDArray

from benchmarks.simulated import event, pair_next
from tournament.core.snapshot import Snapshot
from tournament.pairing.race import Race
from tournament.pairing.simulation import Outlook, simulate

LENGTH = 24


def seconds_to_pair(division: Snapshot) -> float:
    start = time.perf_counter()
    pair_next(division, "contenders")
    return time.perf_counter() - start


def points(outlook: Outlook) -> NDArray[np.float64]:
    return np.concatenate([outlook.finishes[:, 0], outlook.prizes]) * (100 / outlook.runs)


def main() -> None:
    for players in (100, 300):
        for left in (4, 8):
            division = event(players, LENGTH, LENGTH - left, seed=players + left)
            seconds = min(seconds_to_pair(division) for _ in range(3))
            start = time.perf_counter()
            whole = simulate(Race(division), 1_000_000, prune=False)
            baseline = time.perf_counter() - start
            error = abs(points(simulate(Race(division))) - points(whole)).max()
            print(
                f"{players} players, {left} rounds left: {seconds:.2f} s, "
                f"error {error:.2f} points; a million runs take {baseline:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
