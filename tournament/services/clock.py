"""The round clock, which the server keeps so that every screen shows the same time."""

import time
from datetime import datetime
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.models import Event

LINGERS = 30 * 60  # seconds for which a clock that has run out still shows 0:00
MAX_DRIFT = (
    5  # seconds; a greater gap between the two clocks means a sleep, or a clock that was set
)


class Stopwatch:
    """The time since a moment, even if the computer's clock is put back meanwhile.

    The monotonic clock cannot be set, but stands still while a laptop sleeps. So a jump forward of
    the time of day counts, as sleep, and a jump back does not.
    """

    def __init__(self, started: datetime) -> None:
        self.started = started
        by_day = self._by_time_of_day()
        self._last = by_day, time.monotonic(), max(by_day, 0)

    def read(self) -> float:
        last_by_day, last_tick, elapsed = self._last
        by_day, tick = self._by_time_of_day(), time.monotonic()
        awake = tick - last_tick
        if abs(elapsed + awake - by_day) < MAX_DRIFT:  # never set, or set right again
            elapsed = by_day
        else:
            elapsed += max(awake, by_day - last_by_day)
        self._last = by_day, tick, elapsed
        return elapsed

    def _by_time_of_day(self) -> float:
        return (timezone.now() - self.started).total_seconds()


_stopwatch = lru_cache(maxsize=256)(Stopwatch)


def start_seen(event: Event) -> str:
    """Start replaces the clock that is running, and the minutes of the settings."""
    return digest(stop_seen(event), event.round_minutes)


def stop_seen(event: Event) -> str:
    return digest(event.clock_started and event.clock_started.timestamp())


def start_clock(event: Event, actor: Actor, minutes: int) -> None:
    summary = phrase("Started the clock at %(minutes)d minutes", minutes=minutes)
    with change(event.space, actor, summary) as log:
        event.refresh_from_db(fields=["clock_started", "round_minutes"])
        actor.expect(start_seen(event), _changed_meanwhile())
        started = _stopwatch(timezone.now()).started
        log.update(event, round_minutes=minutes, clock_minutes=minutes, clock_started=started)


def stop_clock(event: Event, actor: Actor) -> None:
    with change(event.space, actor, phrase("Stopped the clock")) as log:
        event.refresh_from_db(fields=["clock_started"])
        if event.clock_started:
            actor.expect(stop_seen(event), _changed_meanwhile())
            log.update(event, clock_started=None, clock_minutes=None)


def _changed_meanwhile() -> str:
    return _("Nothing was done: somebody has just changed the clock. Look at it, and press again.")


def seconds_left(event: Event) -> float | None:
    """None where there is no clock to show."""
    if event.clock_started is None:
        return None
    minutes = event.clock_minutes or event.round_minutes  # release 1.0 stored only the second
    left = minutes * 60 - _stopwatch(event.clock_started).read()
    return max(left, 0) if left > -LINGERS else None
