"""One overview of a division for each revision, shared by all of its public pages.

Each player has a page of their own, so the page cache alone would load the division for each.
"""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from tournament.core.overview import Overview
from tournament.day.night_overview import NightOverview
from tournament.loading import load
from tournament.models import Division, Event


@dataclass
class _Latest:
    overview: Overview | None = None
    revision: str = ""
    read_at: float = 0
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=16)
def _latest(_division_id: str) -> _Latest:
    return _Latest()


def overview_of(division: Division) -> Overview:
    """Never older than the revision that came with `division`."""
    latest, revision, asked = _latest(division.pk), division.event.space.revision, time.monotonic()
    with latest.lock:
        # What another thread read while this one waited is fresh enough, whatever its revision.
        if latest.overview is None or (latest.revision != revision and latest.read_at <= asked):
            read_at = time.monotonic()
            latest.overview = (NightOverview if division.event.club else Overview)(load(division))
            latest.revision, latest.read_at = revision, read_at
        return latest.overview


def has_several_divisions(event: Event) -> bool:
    return _divisions(event.pk, event.space.revision) > 1


@lru_cache(maxsize=16)
def _divisions(event_id: str, _revision: str) -> int:
    return Division.objects.filter(event=event_id).count()
