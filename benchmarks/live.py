"""A player's phone that keeps its own page fresh as `live.js` does, without a browser."""

import asyncio
import gzip
import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from html import unescape

from benchmarks.harness import EVENT
from benchmarks.services import HOST

TIMEOUT = 8  # seconds, as in request.js


async def fetch(port: int, path: str, *headers: str) -> tuple[str, str]:
    """The head and the text of an answer, on a new connection and with gzip."""
    reader, writer = await asyncio.open_connection(HOST, port)
    lines = (f"GET {path} HTTP/1.1", f"Host: {HOST}", "Accept-Encoding: gzip", *headers)
    try:
        writer.write(("\r\n".join(lines) + "\r\n\r\n").encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    said = head.decode()
    if said[9:12] not in ("200", "302", "304"):
        raise ValueError(said)
    return said, (gzip.decompress(body) if header(said, "content-encoding") else body).decode()


def header(head: str, name: str) -> str:
    found = re.search(rf"^{name}: ([^;\r]+)", head, re.I | re.M)
    return found[1] if found else ""


@dataclass
class Part:
    """The game at the top of a player's page, or the page round it, as it was last given."""

    path: str
    html: str
    etag: str = ""
    whole: bool = False

    @property
    def pace(self) -> float:
        paced = r'data-live="([\d.]+)"' + r"(?!\s+data-from)" * self.whole
        return min(map(float, re.findall(paced, self.html)))

    @property
    def results(self) -> list[str]:
        return re.findall(r'data-results="([^"]*)"', self.html)[-1:]


@dataclass
class Phone:
    """It picks its player's name, and then polls the page, and the game at the top of it apart.

    After each answer it waits the pace that it was last given, and up to half as long again.
    When one of the two learns of a result, it asks for the other at once, as `player.js` does.
    """

    port: int
    number: int
    shows: Callable[[str], None]  # hears the top of the page, after each poll of it
    cookie: str = ""
    polls: list[tuple[float, float]] = field(default_factory=list)  # when each began, and its time
    errors: int = 0

    async def run(self, delay: float) -> None:
        """Until it is cancelled."""
        await asyncio.sleep(delay)
        head, _ = await fetch(self.port, f"{EVENT}d/1/p/{self.number}/me/")
        self.cookie = "Cookie: " + header(head, "set-cookie")
        head, html = await fetch(self.port, EVENT, self.cookie)
        top = re.search(
            r'data-live="[\d.]+"\s+data-from="([^"]+)".*?data-results="\S*"', html, re.S
        )
        assert top
        game, page = Part(unescape(top[1]), top[0]), Part(EVENT, html, header(head, "etag"), True)
        await asyncio.gather(self.poll(page, game), self.poll(game, page))

    async def poll(self, part: Part, other: Part) -> None:
        rng = random.Random(f"{self.number}{part.path}")
        async with asyncio.TaskGroup() as extra:
            while True:
                known = part.results
                await self.ask(part, part.pace * (1 + rng.random() / 2))
                if part.results not in (known, other.results):
                    extra.create_task(self.ask(other, 0))

    async def ask(self, part: Part, wait: float) -> None:
        due = time.monotonic() + wait
        await asyncio.sleep(wait)
        headers = self.cookie, "X-Live: 1", f"If-None-Match: {part.etag}"
        try:
            async with asyncio.timeout(TIMEOUT):
                head, fresh = await fetch(self.port, part.path, *headers)
        except (OSError, ValueError):
            self.errors += 1
        else:
            part.etag, part.html = header(head, "etag"), fresh or part.html
            if not part.whole:
                self.shows(part.html)
        self.polls.append((due, time.monotonic() - due))
