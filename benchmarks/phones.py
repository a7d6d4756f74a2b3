"""A room of phones while a round's results come in.

The event has 300 players, 30 rounds played and round 31 out. 1,000 phones each ask for a page
every 5 s, on a new connection, with gzip and the ETag that they hold. In the first run, half show
the standings and half the pairings. In the second, each player shows their own page and polls
it as live.js does (see live.py), and the other 700 are split as before. After 5 s to warm up, all
150 results come in, 5 a second. Each request is timed from when it was due. A page is behind by the
time since the first result that it lacks was confirmed. The phones run on the site's machine.
"""

import asyncio
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from benchmarks.harness import EVENT, Site, made_up, new_site, percentile, sizes
from benchmarks.live import Phone, fetch, header
from tournament.core.snapshot import PairingRow

PLAYERS, PHONES = 300, 1000
EVERY = WARM_UP = 5  # seconds
RATE = 5  # results a second
SCORES = (777, 222)  # no earlier game has them


@dataclass
class Room:
    site: Site
    games: tuple[PairingRow, ...]
    own_pages: int
    begun: float = field(default_factory=time.monotonic)
    polls: list[float] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    behind: list[float] = field(default_factory=list)
    confirmed: dict[str, float] = field(default_factory=dict)  # by game, in order
    errors: int = 0

    async def run(self) -> None:
        with ThreadPoolExecutor(20) as desks:
            asyncio.get_running_loop().set_default_executor(desks)
            slips = (self.slip(WARM_UP + n / RATE, game) for n, game in enumerate(self.games))
            sides = [(game, player) for game in self.games for player in game.players]
            players = [
                Phone(self.site.port, player, partial(self.look_at_own, game))
                for game, player in sides[: self.own_pages]
            ]
            polling = [asyncio.create_task(p.run(p.number / PLAYERS * WARM_UP)) for p in players]
            await asyncio.gather(*slips, *map(self.phone, range(self.own_pages, PHONES)))
        self.errors += sum(not task.cancel() for task in polling)  # none ends unless it fails
        self.errors += sum(player.errors for player in players)
        self.polls += [t for p in players for due, t in p.polls if due >= self.begun + WARM_UP]

    def now(self) -> float:
        return time.monotonic() - self.begun

    async def slip(self, due: float, game: PairingRow) -> None:
        await asyncio.sleep(due - self.now())
        try:
            saved = await asyncio.to_thread(self.site.enter, game.id, game.version, *SCORES)
        except OSError:
            saved = False
        self.errors += not saved
        self.saves.append(self.now() - due)
        self.confirmed[game.id] = self.now()

    async def phone(self, number: int) -> None:
        page = EVENT + ("standings/", "pairings/")[number % 2]
        due, etag, shown = random.Random(number).random() * EVERY, "", 0
        while due < WARM_UP + len(self.games) / RATE:
            await asyncio.sleep(due - self.now())
            try:
                asking = fetch(self.site.port, page, f"If-None-Match: {etag}")
                head, html = await asyncio.wait_for(asking, 10)
            except (OSError, ValueError):
                self.errors += 1
            else:
                etag, shown = header(head, "etag"), self.results_in(html) if html else shown
                times = list(self.confirmed.values())
                self.behind.append(self.now() - times[shown] if shown < len(times) else 0)
            if due >= WARM_UP:
                self.polls.append(self.now() - due)
            due += EVERY

    def results_in(self, page: str) -> int:
        out = re.search(r"(\d+) games? (?:is |are )?still", page)
        return len(self.games) - int(out[1] if out else 0)

    def look_at_own(self, game: PairingRow, html: str) -> None:
        shown = any(f"{a}–{b}" in html for a, b in (SCORES, SCORES[::-1]))
        if game.id in self.confirmed and not shown:
            self.behind.append(self.now() - self.confirmed[game.id])


def main() -> None:
    for server in sizes(__doc__):
        for own_pages in (0, PLAYERS):
            print(f"  with {own_pages} phones on their players' own pages:")
            with new_site(server) as site:
                measure(site, own_pages)


def measure(site: Site, own_pages: int) -> None:
    division = made_up(PLAYERS, 30, 1)
    site.add_event(division)
    site.start()
    for page in ("standings/", "pairings/", "results/"):
        site.request(EVENT + page)
    room, before = Room(site, division.rounds[-1].games, own_pages), site.cpu()
    asyncio.run(room.run())
    print(f"    {len(room.polls)} polls, {len(room.saves)} results, {room.errors} errors")
    for name, times in (("a page", room.polls), ("saving a result", room.saves)):
        print(f"    {name}: median {percentile(times, 0.5)}, p99 {percentile(times, 0.99)}")
    print(f"    the page furthest behind: {max(room.behind):.2f} s")
    print(f"    the site used {(site.cpu() - before) / room.now():.0%} of one core")


if __name__ == "__main__":
    main()
