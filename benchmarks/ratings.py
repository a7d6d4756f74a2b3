"""Each rating system on 300 players and 31 rounds, in processor time: the least of three runs.

The table is what the ratings page shows. Every round is what the workbook holds.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from benchmarks.harness import made_up
from tournament.core.ratings import Ratings
from tournament.core.ratings.systems import SYSTEMS
from tournament.core.snapshot import Snapshot


def milliseconds(work: Callable[[Ratings], object], division: Snapshot) -> float:
    start = time.process_time()
    work(Ratings(division))
    return 1000 * (time.process_time() - start)


def main() -> None:
    field = made_up(300, 31)
    for unrated, step in (("one in ten", 10), ("everyone", 1)):
        newcomers = (replace(player, rating=0) for player in field.players[::step])
        division = field.with_players(*newcomers)
        for key in SYSTEMS:
            table, rounds = (
                min(milliseconds(work, replace(division, rating_system=key)) for _ in range(3))
                for work in (Ratings.table, Ratings.by_round)
            )
            print(f"{key}, {unrated} unrated: table {table:.0f} ms, every round {rounds:.0f} ms")


if __name__ == "__main__":
    main()
