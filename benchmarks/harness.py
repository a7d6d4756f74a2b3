"""A real site on loopback, in a throwaway data folder, for the benchmarks of faults and load."""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import django
import psutil

from benchmarks.services import HOST, any_port, listening, services, wait_for
from tournament.core.snapshot import PairingRow, Player, Round, Snapshot, Start

CHECKOUT = Path(__file__).parents[1]
EVENT = "/e/trial/"
TOKEN = "x" * 32  # any CSRF token will do, where the cookie has the same


class Answer(NamedTuple):
    status: int
    text: str
    location: str


@dataclass
class Site:
    folder: Path
    variables: Mapping[str, str] = field(default_factory=dict)
    port: int = field(default_factory=any_port)
    session: str = ""  # the director's
    running: list[subprocess.Popen[bytes]] = field(default_factory=list)

    @property
    def environment(self) -> dict[str, str]:
        laptop = {"DATABASE_URL": "", "REDIS_URL": "", "RACKSIDE_URL": ""}
        return {**os.environ, **laptop, "RACKSIDE_DATA": str(self.folder), **self.variables}

    def launch(self, *command: str, program: str = "manage") -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-m", program, *command],
            cwd=CHECKOUT,
            env=self.environment,
            stdout=subprocess.DEVNULL,
        )
        self.running.append(process)
        return process

    def start(self, program: str = "manage", worker: bool = True) -> None:
        if worker and self.variables.get("REDIS_URL"):
            self.launch("worker")
        server = self.launch("serve", "--host", HOST, "--port", str(self.port), program=program)
        wait_for(lambda: listening(self.port) or server.poll() is not None)

    def processes(self) -> list[psutil.Process]:
        parents = [psutil.Process(p.pid) for p in self.running if p.poll() is None]
        return [one for parent in parents for one in (parent, *parent.children(recursive=True))]

    def cpu(self) -> float:
        """The seconds of processor time that it has used."""
        return float(sum(sum(process.cpu_times()[:2]) for process in self.processes()))

    def kill(self) -> None:
        """kill -9, for every process of the site."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        while self.running:
            self.running.pop().wait()
        wait_for(lambda: not listening(self.port))

    def inside(self, function: str, *arguments: object) -> Any:
        """Call a function of `benchmarks.inside` in a process that has this site's database."""
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(_inside, self.environment, function, arguments).result()

    def add_event(self, snapshot: Snapshot, **columns: object) -> None:
        self.session = self.inside("add_event", snapshot, columns)

    def request(self, path: str, form: Mapping[str, object] | None = None) -> Answer:
        """As the director: a GET, or a POST of `form`."""
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={TOKEN}",
            "X-CSRFToken": TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection = HTTPConnection(HOST, self.port, timeout=60)
        try:
            method, body = ("GET", None) if form is None else ("POST", urlencode(form))
            connection.request(method, path, body, headers)
            answer = connection.getresponse()
            return Answer(answer.status, answer.read().decode(), answer.getheader("Location", ""))
        finally:
            connection.close()

    def enter(self, game: str, version: str, score_a: int, score_b: int) -> bool:
        """Send a slip as the desk does, and say whether the site confirmed it."""
        form = {"version": version, "key": game, "score_a": score_a, "score_b": score_b}
        answer = self.request(f"{EVENT}d/1/game/{game}/slip/", form)
        return answer.status == 200 and '"saved": true' in answer.text


def _inside(environment: dict[str, str], function: str, arguments: tuple[object, ...]) -> object:
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="rackside.settings")
    django.setup()
    return getattr(import_module("benchmarks.inside"), function)(*arguments)


@contextmanager
def new_site(server: bool = False) -> Iterator[Site]:
    """Not yet started. At the server size it has a PostgreSQL and a Redis of its own."""
    with ExitStack() as stack:
        variables = stack.enter_context(services()) if server else {}
        site = Site(Path(tempfile.mkdtemp(prefix="rackside-trial-")), variables)
        stack.callback(shutil.rmtree, site.folder, ignore_errors=True)
        stack.callback(site.kill)
        yield site


def sizes(about: str | None) -> Iterator[bool]:
    """Whether each size that the command line asks for is the server. Prints a heading for it."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("size", nargs="?", choices=["laptop", "server"], help="default: both")
    asked = parser.parse_args().size
    for size in [asked] if asked else ["laptop", "server"]:
        print(f"{size}:", flush=True)
        yield size == "server"


def made_up(players: int, played: int, unplayed: int = 0) -> Snapshot:
    """An even field, paired at random: `played` rounds with results, then some without."""
    rng = random.Random(0)
    numbers = range(1, players + 1)
    people = tuple(Player(n, f"Player{n:04} Example", rng.randint(500, 2100)) for n in numbers)
    rounds = []
    for number in range(1, played + unplayed + 1):
        order, games = rng.sample(numbers, players), []
        for table, (a, b) in enumerate(zip(order[::2], order[1::2], strict=True), 1):
            x, y = rng.sample(range(280, 520), 2) if number <= played else (None, None)
            games.append(PairingRow(a, b, x, y, table=table, assigned=Start.A if x else Start.RULE))
        rounds.append(Round(number, tuple(games)))
    return Snapshot("A", people, tuple(rounds))


def percentile(seconds: list[float], share: float) -> str:
    return f"{1000 * sorted(seconds)[min(int(share * len(seconds)), len(seconds) - 1)]:.0f} ms"
