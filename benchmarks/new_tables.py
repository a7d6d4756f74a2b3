"""How soon 300 players' phones show their new tables.

The event has 300 players, 30 rounds played and round 31 out. Each player's phone opens their own
page and polls as live.js does (see live.py). After 15 s, all 150 results come in, 5 a second. In
the first run the director then presses Pair and publish all, and each phone is timed from the
history's time for that change, which is before it is committed. In the second, automatic rounds
are on with no count, and each is timed from when the last result was sent. A phone has shown its
table once it has read an answer that holds it. The phones run on the same machine as the site.
"""

import asyncio
import re
import time
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf

from benchmarks.harness import EVENT, Site, made_up, new_site, percentile, sizes
from benchmarks.live import Phone
from rackside.base.plain.values import new_id
from tournament.core.snapshot import PairingRow

PLAYERS, PLAYED = 300, 30
WARM_UP, PATIENCE = 15, 60  # seconds
RATE = 5  # results a second
NEW_TABLE = re.compile(rf'Round {PLAYED + 2}\b[^<]*</h2>.*class="call"', re.S)


@dataclass
class Room:
    site: Site
    games: tuple[PairingRow, ...]
    automatic: bool
    shown: dict[int, float] = field(default_factory=dict)  # when, by player
    saves: list[float] = field(default_factory=list)
    last_sent: float = 0
    errors: int = 0

    async def run(self) -> None:
        numbers = range(1, PLAYERS + 1)
        phones = [Phone(self.site.port, n, partial(self.look, n)) for n in numbers]
        async with asyncio.TaskGroup() as room:
            polling = [room.create_task(p.run(p.number / PLAYERS * WARM_UP / 2)) for p in phones]
            await asyncio.gather(*map(self.slip, range(len(self.games))))
            if not self.automatic:
                await asyncio.to_thread(self.pair_and_publish)
            for _tenth in range(PATIENCE * 10):
                if len(self.shown) == PLAYERS:
                    break
                await asyncio.sleep(0.1)
            for task in polling:
                task.cancel()
        self.errors += sum(phone.errors for phone in phones)

    def look(self, number: int, html: str) -> None:
        if NEW_TABLE.search(html):
            self.shown.setdefault(number, time.time())

    async def slip(self, index: int) -> None:
        await asyncio.sleep(WARM_UP + index / RATE)
        game, self.last_sent = self.games[index], time.time()
        sent = self.last_sent
        slip = game.id, game.version, 300 + index, 380
        try:
            saved = await asyncio.to_thread(self.site.enter, *slip)
        except OSError:
            saved = False
        self.errors += not saved
        self.saves.append(time.time() - sent)

    def pair_and_publish(self) -> None:
        desk = self.site.request(EVENT + "desk/").text
        button = re.search(r'rounds/all/".*?name="seen" value="([^"]+)"', desk, re.S)
        assert button, "The desk does not offer Pair and publish all."
        self.site.request(EVENT + "rounds/all/", {"seen": button[1], "key": new_id()})


def main() -> None:
    for server in sizes(__doc__):
        for automatic in (False, True):
            with new_site(server) as site:
                measure(site, automatic)


def measure(site: Site, automatic: bool) -> None:
    division = replace(made_up(PLAYERS, PLAYED, 1), length=PLAYED + 10)
    site.add_event(division, players_report=True, automatic={"on": automatic, "seconds": 0})
    site.start()
    site.request(EVENT + "results/")
    room, before, begun = Room(site, division.rounds[-1].games, automatic), site.cpu(), time.time()
    asyncio.run(room.run())
    used = (site.cpu() - before) / (time.time() - begun)
    published = site.inside("last_changed")
    since, what, target = (
        (room.last_sent, "the last result, with automatic rounds", 7)
        if automatic
        else (published, "the round's being published", 5)
    )
    waits = [room.shown.get(number, inf) - since for number in range(1, PLAYERS + 1)]
    in_time = sum(wait <= target for wait in waits)
    print(f"  from {what}:")
    print(f"    {in_time} of {PLAYERS} within {target} s (the target is 99%), {room.errors} errors")
    spread = (("median", 0.5), ("p99", 0.99), ("slowest", 1))
    print("    a new table: " + ", ".join(f"{n} {percentile(waits, share)}" for n, share in spread))
    print(f"    published {published - room.last_sent:.2f} s after the last result")
    print(f"    saving a result: p99 {percentile(room.saves, 0.99)}")
    print(f"    the site used {used:.0%} of one core", flush=True)


if __name__ == "__main__":
    main()
