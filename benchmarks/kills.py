"""Kill the site again and again while results are entered and rounds are paired.

20 scorekeepers enter the results of a 200-player event, each sending a slip again until the site
confirms it, as the desk does. The director pairs and publishes each round by Swiss once the last
is in. Between 0.2 and 1.5 s after each start, every process of the site gets kill -9, 50 times.
Then each confirmed result must be stored and logged once, and each round must seat every player.
The database server is not killed, and no power is cut.
"""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from queue import Empty, Queue
from threading import Event

from benchmarks.harness import EVENT, Site, made_up, new_site, sizes
from benchmarks.services import wait_for

_GAME = re.compile(r'data-game="(\w+)"\s+data-version="(\w+)"')
DOWN = (OSError, HTTPException)


@dataclass
class Trial:
    site: Site
    slips: Queue[tuple[str, str]] = field(default_factory=Queue)
    confirmed: dict[str, tuple[int, int]] = field(default_factory=dict)
    over: Event = field(default_factory=Event)
    cut_off: int = 0  # slips that the site had taken in when it died
    refused: int = 0
    rounds: int = 0

    def run(self, players: int, scorekeepers: int, kills: int) -> dict[str, int]:
        self.site.add_event(made_up(players, 0))
        rng = random.Random(0)
        with ThreadPoolExecutor(scorekeepers + 1) as pool:
            staff = [pool.submit(self.keep_score) for _ in range(scorekeepers)]
            staff.append(pool.submit(self.direct))
            try:
                for _ in range(kills):
                    self.site.start(worker=False)
                    wait_for(lambda: self.confirmed)
                    time.sleep(rng.uniform(0.2, 1.5))
                    self.site.kill()
            finally:
                self.over.set()
        for person in staff:
            person.result()
        return self.faults()

    def direct(self) -> None:
        while not self.over.wait(0.02):
            if self.slips.unfinished_tasks:
                continue
            with suppress(*DOWN):
                round_ = f"{EVENT}d/1/round/{self.rounds + 1}/"
                self.site.request(round_ + "pair/", {"system": "swiss"})
                self.site.request(round_ + "publish/", {})
                games = _GAME.findall(self.site.request(EVENT + "results/").text)
                self.rounds += 1
                for game in games:
                    self.slips.put(game)

    def keep_score(self) -> None:
        while not self.over.is_set():
            with suppress(Empty):
                self.send(*self.slips.get(timeout=0.05))
                self.slips.task_done()

    def send(self, game: str, version: str) -> None:
        a, b = random.Random(game).sample(range(250, 550), 2)
        while not self.over.is_set():
            try:
                saved = self.site.enter(game, version, a, b)
            except DOWN as error:
                self.cut_off += not isinstance(error, ConnectionRefusedError)
                time.sleep(0.1)
                continue
            if saved:
                self.confirmed[game] = a, b
            self.refused += not saved
            return

    def faults(self) -> dict[str, int]:
        division, logged = self.site.inside("stored")
        stored = {g.id: (g.score_a, g.score_b) for _number, g in division.games() if g.played}
        seated = [len(round_.by_player) for round_ in division.rounds]
        return {
            "confirmed results lost": len(self.confirmed.items() - stored.items()),
            "results refused": self.refused,
            "results not logged exactly once": abs(logged - len(stored)),
            "half-made rounds": sum(count != len(division.players) for count in seated),
        }


def main() -> None:
    for server in sizes(__doc__):
        with new_site(server) as site:
            trial = Trial(site)
            faults = trial.run(players=200, scorekeepers=20, kills=50)
        print(f"  50 kills, {trial.rounds} rounds, {len(trial.confirmed)} results confirmed")
        print(f"  slips cut off on their way: {trial.cut_off}")
        for name, count in faults.items():
            print(f"  {name}: {count}")


if __name__ == "__main__":
    main()
