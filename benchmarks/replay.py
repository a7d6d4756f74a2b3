"""How many real games are replayed in a second.

Each GCG file of the real data is read from memory: decoded, parsed, replayed, and checked for its
scores and racks. The figure is from the processor time of the median of five passes, on one core.
"""

import argparse
import time
from pathlib import Path
from statistics import median

from games.rules import read_gcg
from games.rules.gcg.reading import usual_profile

GAMES = Path(__file__).parents[2] / "shared" / "data" / "gcg"
PASSES = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GAMES, help="with EXPECTED.tsv")
    folder = parser.parse_args().folder
    rows = (folder / "EXPECTED.tsv").read_text(encoding="utf-8").splitlines()[1:]
    names = (row.split("\t")[:2] for row in rows)
    files = [((folder / name).read_bytes(), usual_profile(tiles)) for name, tiles in names]
    seconds, turns = [], 0
    for _pass in range(PASSES):
        began = time.process_time()
        turns = sum(len(read_gcg(data, profile).game.steps) for data, profile in files)
        seconds.append(time.process_time() - began)
    print(f"{len(files)} games, {turns} turns: {len(files) / median(seconds):.0f} games a second")


if __name__ == "__main__":
    main()
