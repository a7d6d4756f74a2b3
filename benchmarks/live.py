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
class Phone:
    """It picks its player's name, and then polls the page, and the game at the top of it apart.

    After each answer it waits the pace that it was last given, and up to half as long again.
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
        head, page = await fetch(self.port, EVENT, self.cookie)
        part = re.search(r'data-live="([\d.]+)"\s+data-from="([^"]+)"', page)
        assert part
        rest = page.replace(part[0], "")
        await asyncio.gather(
            self.poll(EVENT, rest, header(head, "etag"), whole=True),
            self.poll(unescape(part[2]), part[0], "", whole=False),
        )

    async def poll(self, path: str, html: str, etag: str, whole: bool) -> None:
        rng = random.Random(f"{self.number}{path}")
        paced = r'data-live="([\d.]+)"' + r"(?!\s+data-from)" * whole
        while True:
            pace = min(map(float, re.findall(paced, html)))
            wait = pace * (1 + rng.random() / 2)
            due = time.monotonic() + wait
            await asyncio.sleep(wait)
            asking = fetch(self.port, path, self.cookie, "X-Live: 1", f"If-None-Match: {etag}")
            try:
                async with asyncio.timeout(TIMEOUT):
                    head, fresh = await asking
            except (OSError, ValueError):
                self.errors += 1
            else:
                etag, html = header(head, "etag"), fresh or html
                if not whole:
                    self.shows(html)
            self.polls.append((due, time.monotonic() - due))
