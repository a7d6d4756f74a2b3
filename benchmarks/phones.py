"""A room of phones while a round's results come in.

The event has 300 players, 30 rounds played and round 31 out. 1,000 phones each ask for a page
every 5 s, on a new connection, with gzip and the ETag that they hold. In the first run, half show
the standings and half the pairings. In the second, each player shows their own page, which costs
more, and the other 700 are split as before. After 5 s to warm up, all 150 results come in, 5 a
second. Each request is timed from when it was due. A page is behind by the time since the first
result that it lacks was confirmed. The phones run on the same machine as the site.
"""

import asyncio
import gzip
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from benchmarks.harness import EVENT, Site, made_up, new_site, percentile, sizes
from benchmarks.services import HOST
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
            await asyncio.gather(*slips, *map(self.phone, range(PHONES)))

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
        own = self.games[number // 2] if number < self.own_pages else None
        lists = ("standings/", "pairings/")
        page = f"d/1/p/{own.players[number % 2]}/" if own else lists[number % 2]
        due, etag, shown = random.Random(number).random() * EVERY, "", 0
        while due < WARM_UP + len(self.games) / RATE:
            await asyncio.sleep(due - self.now())
            try:
                etag, body = await asyncio.wait_for(self.fetch(EVENT + page, etag), 10)
            except (OSError, ValueError):
                self.errors += 1
            else:
                shown = self.results_in(body, own) if body else shown
                self.behind.append(self.lag(shown, own))
            if due >= WARM_UP:
                self.polls.append(self.now() - due)
            due += EVERY

    async def fetch(self, path: str, etag: str) -> tuple[str, bytes]:
        reader, writer = await asyncio.open_connection(HOST, self.site.port)
        asking = f"Host: {HOST}\r\nAccept-Encoding: gzip\r\nIf-None-Match: {etag}"
        writer.write(f"GET {path} HTTP/1.1\r\n{asking}\r\n\r\n".encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        tag = re.search(rb"etag: (\S+)", head)
        if head[9:12] not in (b"200", b"304") or not tag:
            raise ValueError(head)
        return tag[1].decode(), body and gzip.decompress(body)

    def results_in(self, page: bytes, own: PairingRow | None) -> int:
        """How many of the results that concern a page it shows."""
        if own:
            return any(f"{a}–{b}".encode() in page for a, b in (SCORES, SCORES[::-1]))
        out = re.search(rb"(\d+) games? (?:is |are )?still", page)
        return len(self.games) - int(out[1] if out else 0)

    def lag(self, shown: int, own: PairingRow | None) -> float:
        times = [at for game, at in self.confirmed.items() if not own or game == own.id]
        return self.now() - times[shown] if shown < len(times) else 0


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
    room, before = Room(site, division.rounds[-1].games, own_pages), _cpu(site)
    asyncio.run(room.run())
    print(f"    {len(room.polls)} polls, {len(room.saves)} results, {room.errors} errors")
    for name, times in (("a page", room.polls), ("saving a result", room.saves)):
        print(f"    {name}: median {percentile(times, 0.5)}, p99 {percentile(times, 0.99)}")
    print(f"    the page furthest behind: {max(room.behind):.2f} s")
    print(f"    the site used {(_cpu(site) - before) / room.now():.0%} of one core")


def _cpu(site: Site) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in site.processes())


if __name__ == "__main__":
    main()
