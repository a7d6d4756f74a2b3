"""An event of 300 players and 31 rounds, and one of ten times as many players.

Each command runs as a process of its own: `import_event` of a tsh archive, with the backup that
follows it, then `standings`, and `export_event` as a workbook. Time is by the clock and memory is
the process's peak, each the least of three runs. An event of 2 players shows how much of that is
start-up. It needs `os.wait4`, which Windows lacks.
"""

import os
import sys
import time

from benchmarks.harness import Site, made_up, new_site, sizes
from tournament.core.snapshot import Tournament
from tournament.formats.tsh.writing import write_tsh_archive

FIELDS = (2, 300, 3000)
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(site: Site, *command: str) -> tuple[float, float]:
    begun = time.perf_counter()
    _pid, status, usage = os.wait4(site.launch(*command).pid, 0)
    if status:
        raise SystemExit(f"{command} failed.")
    return time.perf_counter() - begun, usage.ru_maxrss * RSS_UNIT / 1e6


def costs(site: Site, players: int) -> dict[str, tuple[float, ...]]:
    file = site.folder / "trial.tsh"
    file.write_bytes(write_tsh_archive(Tournament("Trial", (made_up(players, 31),))).content)
    commands = {
        "import_event": [str(file)],
        "standings": [],
        "export_event": [str(file.with_suffix(".xlsx"))],
    }
    least = {}
    for name, arguments in commands.items():
        runs = [measure(site, name, f"field-{players}-{run}", *arguments) for run in range(3)]
        least[name] = tuple(map(min, zip(*runs, strict=True)))
    return least


def main() -> None:
    for server in sizes(__doc__):
        with new_site(server) as site:
            found = [costs(site, players) for players in FIELDS]
        for name in found[0]:
            for unit, base, one, ten in zip(("s", "MB"), *(f[name] for f in found), strict=True):
                figures = f"{one:.2f} {unit}, then {ten:.2f} {unit}: {ten / one:.1f} times"
                print(f"  {name}: {figures} (2 players: {base:.2f} {unit})")


if __name__ == "__main__":
    main()
