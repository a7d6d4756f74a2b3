"""An event's timetable and notices as the public has them, read once for each revision."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from rackside.base.plain import limits
from tournament.core.timetable import Timetable, on_the_wall
from tournament.models import Event, Notice
from tournament.storage.public import public_text
from tournament.storage.revisions import per_revision

NOTICE_LIFE = timedelta(hours=limits.NOTICE_HOURS)


def timetable_of(event: Event) -> Timetable:
    """Without rounds beyond the longest division."""
    timetable = event.timetable
    return timetable.up_to(length_of(event)) if timetable.slots else timetable


def length_of(event: Event) -> int | None:
    """The rounds of the longest division, or None while any division's number is open."""
    lengths = [length for _name, length in lengths_of(event)]
    return most_rounds(event) if lengths and all(lengths) else None


def most_rounds(event: Event) -> int:
    """Of the divisions whose number is set, or 0."""
    return max((length or 0 for _name, length in lengths_of(event)), default=0)


@per_revision
def lengths_of(event: Event) -> tuple[tuple[str, int | None], ...]:
    """Each main division's name and number of rounds."""
    return tuple(event.main_divisions.values_list("name", "length"))


def zone_of(event: Event) -> ZoneInfo:
    return ZoneInfo(event.times.get("zone") or settings.TIME_ZONE)


def venue_now(event: Event) -> datetime:
    return on_the_wall(timezone.now(), zone_of(event))


def notices_of(event: Event) -> list[Notice]:
    """The newest first. One that has run out is left out, even if an undo has brought it back."""
    oldest = timezone.now() - NOTICE_LIFE
    return [each for each in _notices(event) if each.posted > oldest]


@per_revision
def _notices(event: Event) -> tuple[Notice, ...]:
    found = tuple(Notice.objects.filter(event=event))
    for notice in found:
        notice.text = public_text(event, notice.text)
    return found
