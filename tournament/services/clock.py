"""The round clock, which the server keeps so that every screen shows the same time."""

from django.utils import timezone

from rackside.base.changes import Actor, change
from rackside.base.plain.i18n import phrase
from tournament.models import Event

LINGERS = 30 * 60  # seconds for which a clock that has run out still shows 0:00


def start_clock(event: Event, actor: Actor, minutes: int) -> None:
    summary = phrase("Started the clock at %(minutes)d minutes", minutes=minutes)
    with change(event.space, actor, summary) as log:
        log.update(event, round_minutes=minutes, clock_started=timezone.now())


def stop_clock(event: Event, actor: Actor) -> None:
    with change(event.space, actor, phrase("Stopped the clock")) as log:
        log.update(event, clock_started=None)


def seconds_left(event: Event) -> float | None:
    """None where there is no clock to show."""
    if event.clock_started is None:
        return None
    left = event.round_minutes * 60 - (timezone.now() - event.clock_started).total_seconds()
    return max(left, 0) if left > -LINGERS else None
