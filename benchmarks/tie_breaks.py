"""How long standings take, by the usual ranking and with every tie-break on.

31 rounds are paired at random, and each game has its start stored, as a result stores it. The time
is the processor's, from a snapshot in memory to the ranked rows: records, firsts and seconds,
tie-breaks and the sort. Reading the database and drawing a page are left out.

Every snapshot is new, so nothing is remembered from before. A lone division of 300 is still in the
processor's cache from its making, and one of 3,000 is not, so 300 are also timed as one of ten
divisions. Each figure is the best of seven runs, and the cases take turns.
"""

import gc
from dataclasses import replace

from benchmarks.harness import made_up
from benchmarks.simulated import timed
from tournament.core.ranking import Key, Ranking
from tournament.core.standings import standings

ROUNDS, RUNS = 31, 7
# Straight after wins, head to head has the largest groups to look into.
EVERY_KEY = Ranking(tuple(dict.fromkeys([Key.WINS, Key.HEAD_TO_HEAD, *Key])))


def milliseconds(players: int, ranking: Ranking, count: int = 1) -> float:
    divisions = [replace(made_up(players, ROUNDS), ranking=ranking) for _ in range(count)]
    gc.collect()  # or the making of the divisions would be charged to their standings
    return 1000 * timed(lambda: list(map(standings, divisions)))[0] / len(divisions)


def main() -> None:
    for name, ranking in ("wins, losses, spread", Ranking()), ("all twelve keys", EVERY_KEY):
        cases = (300, ranking), (300, ranking, 10), (3000, ranking)
        runs = [[milliseconds(*case) for case in cases] for _ in range(RUNS)]
        lone, one_of_ten, large = map(min, zip(*runs, strict=True))
        print(
            f"{name}: 3,000 players {large:.0f} ms; 300 alone {lone:.1f} ms ({large / lone:.1f} "
            f"times), as one of ten {one_of_ten:.1f} ms ({large / one_of_ten:.1f} times)"
        )


if __name__ == "__main__":
    main()
