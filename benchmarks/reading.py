"""How long the largest files take to read, with nothing saved.

The workbook is the site's own export of 5,000 players and 31 rounds, of which the Roster and Games
sheets are read. The time is on the clock, since part of the work is done by another process.
"""

import time

from benchmarks.harness import made_up
from rackside.cli import collect_seldom
from tournament.core.snapshot import Tournament
from tournament.formats.files import read_event
from tournament.formats.sheets.writing import write_results
from tournament.formats.workbook import write_workbook

PLAYERS, ROUNDS = 5_000, 31


def main() -> None:
    collect_seldom()  # as the site, its workers and its commands do
    event = Tournament("National", (made_up(PLAYERS, ROUNDS),))
    for name, write in {"event.csv": write_results, "event.xlsx": write_workbook}.items():
        content, times = write(event).content, []
        for _run in range(3):
            start = time.perf_counter()
            (division,) = read_event([(name, content)]).tournament.divisions
            times.append(time.perf_counter() - start)
        read = f"{len(division.players)} players, {len(division.rounds)} rounds"
        print(f"{name}: {read}, {min(times):.1f} to {max(times):.1f} s", flush=True)


if __name__ == "__main__":
    main()
