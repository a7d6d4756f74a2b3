"""From typing `serve` to the first page, and the memory of the site at rest.

The libraries are installed. The first start makes a new database; the five that follow have an
event of 300 players and 31 rounds, and ask for its standings. Memory is the resident size of all
the web server's processes, added up, 2 s later: pages that they share count once for each.
"""

import time
from statistics import median

from benchmarks.harness import EVENT, Site, made_up, new_site, sizes


def start(site: Site, path: str) -> tuple[float, float]:
    begun = time.perf_counter()
    site.start(worker=False)
    if site.request(path).status != 200:
        raise SystemExit(f"{path} was not served.")
    took = time.perf_counter() - begun
    time.sleep(2)
    memory = sum(process.memory_info().rss for process in site.processes())
    site.kill()
    return took, memory / 1e6


def main() -> None:
    for server in sizes(__doc__):
        with new_site(server) as site:
            print("  a new data folder: {:.2f} s, {:.0f} MB".format(*start(site, "/")))
            site.add_event(made_up(300, 31))
            starts = [start(site, EVENT + "standings/") for _ in range(5)]
            seconds, memory = map(median, zip(*starts, strict=True))
            print(f"  with the event, the median of 5: {seconds:.2f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main()
