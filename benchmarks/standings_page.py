"""The standings of 300 players in round 31: just after a change, and from the cache.

After each of 20 results, the first request for the page is timed, with no one else asking. Then
wrk (which must be on the PATH) asks over 16 connections for the cached page, gzipped and with its
body, and for an empty view behind the same middleware: by turns, 3 s each, five times over.
"""

import re
import subprocess
import time
from statistics import median

from benchmarks.harness import EVENT, Site, made_up, new_site, percentile, sizes
from benchmarks.services import HOST
from tournament.core.snapshot import PairingRow

PAGE = EVENT + "standings/"


def after_a_change(site: Site, game: PairingRow) -> float:
    before = site.request(PAGE)
    saved = site.enter(game.id, game.version, 450, 350)
    begun = time.perf_counter()
    after = site.request(PAGE)
    took = time.perf_counter() - begun
    if not saved or after.status != 200 or after.text == before.text:
        raise SystemExit("The standings did not follow the result.")
    return took


def rate(site: Site, path: str) -> float:
    url = f"http://{HOST}:{site.port}{path}"
    command = ["wrk", "-t1", "-c16", "-d3s", "-H", "Accept-Encoding: gzip", url]
    report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(report)
    return float(re.findall(r"Requests/sec: +([\d.]+)", report)[0])


def main() -> None:
    division = made_up(300, 30, 1)
    for server in sizes(__doc__):
        with new_site(server) as site:
            site.add_event(division)
            site.start("benchmarks.empty_view")
            times = [after_a_change(site, game) for game in division.rounds[-1].games[:20]]
            print(
                f"  after a change: median {percentile(times, 0.5)}, worst {percentile(times, 1)}"
            )
            turns = [(rate(site, PAGE), rate(site, "/empty/")) for _ in range(5)]
            cached, empty = map(median, zip(*turns, strict=True))
            print(f"  requests a second: {cached:.0f} cached, {empty:.0f} empty", end=", ")
            print(f"a ratio of {cached / empty:.2f}")


if __name__ == "__main__":
    main()
