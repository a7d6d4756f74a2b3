"""The workbook of 300 players and 31 rounds, and of ten times the players.

The time is from the snapshot to the bytes of the file, with every sheet: the least of three runs.
One player in ten is unrated, everyone has a class and a team, and there are five prizes of each
kind. The last case is the slowest to rate: nobody has a rating, and the system is `wespa`.
"""

import time
from dataclasses import replace

from benchmarks.harness import made_up
from tournament.core.prizes.classes import with_classes
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Tournament
from tournament.formats.workbook import write_workbook

ROUNDS = 31


def national(players: int) -> Tournament:
    division = made_up(players, ROUNDS)
    entered = (
        replace(p, team=f"Team {p.number // 5}", rating=p.rating if p.number % 10 else 0)
        for p in division.players
    )
    prizes = PrizeList(tuple(Prize(kind, n, cents=100) for kind in PrizeKind for n in range(1, 6)))
    division = with_classes(division.with_players(*entered), [1800, 1400, 1000])
    return Tournament("National", (replace(division, length=ROUNDS, prize_list=prizes),))


def unrated(event: Tournament) -> Tournament:
    (division,) = event.divisions
    division = division.with_players(*(replace(p, rating=0) for p in division.players))
    return replace(event, divisions=(replace(division, rating_system="wespa"),))


def seconds(event: Tournament) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    write_workbook(event)
    return time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    events = {f"{players} players": national(players) for players in (300, 3000)}
    events["300 unrated players"] = unrated(events["300 players"])
    for name, event in events.items():
        wall, cpu = min(seconds(event) for _ in range(3))
        print(f"{name}: {wall:.2f} s ({cpu:.2f} s of CPU)", flush=True)


if __name__ == "__main__":
    main()
