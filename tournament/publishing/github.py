"""GitHub Pages: a repository's addresses, and its soft limit of ten builds an hour."""

import re
from collections.abc import Iterable

from tournament.publishing.places import Kind, Place

HOUR = 3600  # seconds
BUILDS = 10  # in any hour
ROUTINE = 7  # results alone never take it past this, so that the rest are there for pairings
SPARE = 3  # and a club's other nights never past this, so that the rest are there for tonight's
GAP = 8 * 60  # before a routine build, so that they are spread over the hour

_REPOSITORY = re.compile(
    r"(?:(?:https://)?(?:www\.)?github\.com/|git@github\.com:)?"
    r"([a-z\d][\w-]{0,38})/(\w[\w.-]{0,99}?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)


def repository(text: str) -> str:
    """`owner/name`, from that or from one of its addresses; else nothing."""
    found = _REPOSITORY.fullmatch(text)
    return f"{found[1]}/{found[2]}" if found else ""


def repository_of(place: Place) -> str:
    return repository(place.address) if place.kind is Kind.GIT and "://" in place.address else ""


def git_address(name: str) -> str:
    return f"https://github.com/{name}.git"


def pages_address(name: str, folder: str) -> str:
    owner, project = name.split("/")
    host = f"{owner.lower()}.github.io"
    parts = (host, "" if project.lower() == host else project, folder)
    return "https://" + "".join(f"{part}/" for part in parts if part)


def recent(builds: Iterable[float], now: float) -> list[float]:
    """Those of the last hour, in order. One that is in the future dates from a wrong clock."""
    return sorted(at for at in builds if now - HOUR < at <= now)


def next_build(builds: Iterable[float], now: float, most: int) -> float:
    """The first moment, from `now` on, at which there may be another of `most` an hour."""
    made = recent(builds, now)
    room = made[-most] + HOUR if len(made) >= most else now
    return max(room, made[-1] + GAP) if made and most < BUILDS else room
