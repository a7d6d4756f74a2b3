"""What publishing costs a laptop, at 300 players and 31 rounds.

The first publish is `publish SLUG FOLDER` as a process of its own, with every round played: its
time by the clock and its peak memory. It needs `os.wait4`, which Windows lacks.

The rest is on a running site whose last four rounds are still out. For each destination a result
is entered just after a send has begun, which is the worst moment, and timed until the site has
recorded the end of a send that holds it. `tourney.js` there must then be the laptop's. The servers
are on loopback, on the same cores.

Then results are saved at 2 a second, in spells with publishing to a folder on and stopped by
turns, so that both meet the same machine. A spell begins when nothing is being sent.
"""

import argparse
import random
import re
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks import hosts
from benchmarks.harness import EVENT, Site, made_up, new_site, percentile
from benchmarks.scale import measure
from benchmarks.services import HOST, wait_for
from rackside.base import heavy
from rackside.base.plain.values import digest
from tournament.core.snapshot import PairingRow, Snapshot

PAGE = EVENT + "publishing/"
OUT = 4  # rounds
TRIES = 3  # for each destination
SPELLS = 10
PACE = 0.5  # seconds from one save to the next
PATIENCE = 300  # seconds


def up_to_date(site: Site) -> bool:
    """From the database, since asking for the desk would slow what is measured."""
    with closing(sqlite3.connect(site.folder / "rackside.sqlite3")) as database:
        tables = "tournament_destination JOIN base_space ON base_space.id = space_id"
        row = database.execute(f"SELECT sent, revision, trouble FROM {tables}").fetchone()
    if row[2]:
        raise SystemExit(f"Publishing failed: {row[2]}")
    time.sleep(0.05)
    return bool(row[0] == digest([row[1]]))


def until_sent(site: Site) -> float:
    begun = time.perf_counter()
    wait_for(lambda: up_to_date(site), PATIENCE)
    return time.perf_counter() - begun


def save(site: Site, game: PairingRow) -> float:
    begun = time.perf_counter()
    if not site.enter(game.id, game.version, *random.Random(game.id).sample(range(300, 500), 2)):
        raise SystemExit("A result was not saved.")
    return time.perf_counter() - begun


def choose(site: Site, kind: str, **typed: object) -> None:
    site.request(PAGE + "remove/", {})
    answer = site.request(f"{PAGE}to/{kind}/", {"language": "en", **typed})
    wait_for(lambda: site.request(answer.location).status == 302, PATIENCE)
    if shown := re.search(r'name="fingerprint" value="(.*?)"', site.request(PAGE).text):
        site.request(PAGE + "accept/", {"fingerprint": shown[1]})


def first_publish(snapshot: Snapshot) -> None:
    with new_site() as site, tempfile.TemporaryDirectory() as folder:
        site.add_event(snapshot)
        seconds, memory = measure(site, "publish", "trial", folder)
        files = hosts.files_in(Path(folder))
    size = sum(map(len, files.values())) / 1e6
    print(f"first publish: {seconds:.1f} s, {memory:.0f} MB ({len(files)} files, {size:.1f} MB)")


def destinations(site: Site, stack: ExitStack) -> Iterator[tuple[str, Callable[[], str]]]:
    """Sets each in turn, the folder last. Gives its name, and a way to read its `tourney.js`."""
    host = stack.enter_context(hosts.sshd())
    typed = {"address": f"{HOST}:{host.port}", "user": hosts.USER, "secret": host.secret}
    choose(site, "sftp", folder="trial", **typed)
    yield "SFTP", (host.root / "trial" / "tourney.js").read_text

    server = stack.enter_context(new_site())
    server.add_event(made_up(2, 0))  # for its director
    server.start()
    shown = server.request("/reserve/", {"name": "Mirror", "slug": "mirror"}).text
    choose(site, "rackside", secret=re.findall(r"http[^<>\s]+#key=[\w-]+", shown)[0])
    yield "another Rackside", lambda: server.request("/e/mirror/tourney.js").text

    folder = stack.enter_context(tempfile.TemporaryDirectory())
    choose(site, "folder", folder=folder)
    yield "a folder", Path(folder, "tourney.js").read_text


def scores(feed: str) -> list[str]:
    return re.findall(r'"scores": ?\[[^]]*\]', feed) or [feed]


def saving(site: Site, games: list[PairingRow]) -> None:
    times: dict[str, list[float]] = {"stop": [], "now": []}
    for spell in range(SPELLS):
        button = ("now", "stop")[spell % 2]
        site.request(f"{PAGE}{button}/", {})
        if button == "now":
            until_sent(site)
        for game in games[spell::SPELLS]:
            times[button].append(save(site, game))
            time.sleep(max(PACE - times[button][-1], 0))
        if button == "now":
            until_sent(site)
    for label, share in (("median", 0.5), ("p99", 0.99)):
        off, on = (percentile(each, share) for each in times.values())
        ratio = float(on.split()[0]) / float(off.split()[0])
        print(f"saving, {label}: {off} off, {on} on: {ratio:.2f} times ({len(games)} saves)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300, help="an even number, from 20")
    parser.add_argument("--rounds", type=int, default=31, help=f"more than {OUT}")
    asked = parser.parse_args()
    first_publish(made_up(asked.players, asked.rounds))
    with ExitStack() as stack:
        site = stack.enter_context(new_site())
        site.add_event(made_up(asked.players, asked.rounds - OUT, OUT))
        games = [game for each in site.inside("stored")[0].rounds[-OUT:] for game in each.games]
        site.start()
        for name, feed in destinations(site, stack):
            first, waits = until_sent(site), []
            for _ in range(TRIES):
                save(site, games.pop(0))
                time.sleep(0.1)
                waits.append(save(site, games.pop(0)) + until_sent(site))
            if scores(feed()) != scores(site.request(EVENT + "tourney.js").text):
                raise SystemExit(f"The site at {name} is not the laptop's.")
            print(f"to {name}: all of it in {first:.1f} s, a result in {max(waits):.1f} s at most")
        saving(site, games)
        children = [p for p in site.processes() if heavy.__name__ in " ".join(p.cmdline())]
        print(f"the child process: {sum(p.memory_info().rss for p in children) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
