"""How fast `contenders` pairs, and how near its chances are.

Fields are simulated: 24 rounds, 4 prizes, Swiss so far. The time is the processor's, on one core,
the best of three, from the snapshot to the finished round. The baseline is a million runs of the
whole field with other random numbers; the error is the largest in any player's chance of first or
of a prize. COP is another program and is not run here.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from benchmarks.simulated import event, time_pairing, timed
from tournament.pairing.race import Race
from tournament.pairing.simulation import Outlook, simulate

LENGTH = 24


def points(outlook: Outlook) -> NDArray[np.float64]:
    return np.concatenate([outlook.finishes[:, 0], outlook.prizes]) * (100 / outlook.runs)


def main() -> None:
    for players in (100, 300):
        for left in (4, 8):
            division = event(players, LENGTH, LENGTH - left, seed=players + left)
            seconds, _ = time_pairing(division, "contenders")
            baseline, whole = timed(partial(simulate, Race(division), 1_000_000, prune=False))
            error = abs(points(simulate(Race(division))) - points(whole)).max()
            print(
                f"{players} players, {left} rounds left: {seconds:.2f} s, "
                f"error {error:.2f} points; a million runs take {baseline:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
