"""Setting an event's timetable, and moving the rest of a day."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import ID_LENGTH, digest, to_json
from tournament.core.timetable import YEARS, Timetable
from tournament.core.timetabling import Outline, made, moved
from tournament.models import Event

HALF = ID_LENGTH // 2


def times_version(event: Event) -> str:
    """Its first half is of the times as planned, which running late leaves alone."""
    timetable = event.timetable
    slots = tuple(replace(slot, start=slot.planned, late=0) for slot in timetable.slots)
    return (
        digest(to_json(replace(timetable, slots=slots)))[:HALF] + digest(to_json(timetable))[:HALF]
    )


def only_delayed(event: Event, seen: str) -> bool:
    """Whether running late or early is all that has happened since the version `seen`."""
    version = times_version(event)
    return seen != version and seen[:HALF] == version[:HALF]


def set_timetable(event: Event, actor: Actor, function: Callable[[Timetable], Timetable]) -> None:
    _edit(event, actor, phrase("Changed the timetable"), function)


def make_timetable(event: Event, actor: Actor, outline: Outline) -> None:
    _edit(event, actor, phrase("Made the timetable"), lambda _old: made(outline))


def remove_timetable(event: Event, actor: Actor) -> None:
    """The venue's time zone stays, for notices and for the next timetable."""
    _edit(event, actor, phrase("Removed the timetable"), lambda old: Timetable(zone=old.zone))


def run_late(event: Event, actor: Actor, key: str, minutes: int | None) -> None:
    """Move the round or break `key` and the rest of its day: see `moved`."""
    if minutes is None:
        summary = phrase("Put the rest of the day back on time")
    elif minutes > 0:
        summary = phrase("Moved the rest of the day %(minutes)d min later", minutes=minutes)
    else:
        summary = phrase("Moved the rest of the day %(minutes)d min earlier", minutes=-minutes)
    _edit(event, actor, summary, lambda old: moved(old, key, minutes))


def _edit(
    event: Event, actor: Actor, summary: Phrase, function: Callable[[Timetable], Timetable]
) -> None:
    with change(event.space, actor, summary) as log:
        event.refresh_from_db(fields=["times", "first_day", "last_day"])
        stale = _("Not saved: somebody has just changed the timetable. Look at it, and try again.")
        actor.expect(times_version(event), stale)
        old = event.timetable
        new = function(old)
        if (new.slots, new.zone) != (old.slots, old.zone):
            days = filter(None, [event.first_day, *(slot.day for slot in new.slots[:1])])
            first_day = next((day for day in days if day.year in YEARS), None)
            log.update(event, times=to_json(replace(new, first_day=first_day)))
