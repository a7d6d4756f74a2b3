"""A timetable as a calendar file, which a phone can import or subscribe to."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tournament.core.timetable import Timetable, instant

REFRESH = timedelta(minutes=15)


@dataclass(frozen=True)
class Occasion:
    """What a calendar says besides the times."""

    id: str  # stays the same when the event is renamed or moved
    name: str
    venue: str
    url: str
    zone: ZoneInfo
    sequence: int  # grows with each change, so that importing the file again replaces its entries
    changed: datetime
    notes: Mapping[str, str]  # by the key of a round or a break


def write_calendar(timetable: Timetable, occasion: Occasion) -> bytes:
    """Times are in UTC, which every calendar turns into its owner's without a table of zones."""
    from icalendar import Calendar, Event, vDuration  # slow to import

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Rackside//Timetable//EN")
    calendar.add("name", occasion.name)
    calendar.add("x-wr-calname", occasion.name)
    calendar.add("refresh-interval", vDuration(REFRESH), {"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH))
    for slot in timetable.slots:
        entry, start = Event(), instant(slot.start, occasion.zone)
        values = {
            "uid": f"{occasion.id}-{slot.key}@rackside",
            "summary": f"{slot.label} · {occasion.name}",
            "dtstart": start,
            "dtend": start + (timetable.end_of(slot) - slot.start),
            "dtstamp": occasion.changed,
            "sequence": occasion.sequence,
            "location": occasion.venue,
            "description": occasion.notes.get(slot.key),
            "url": occasion.url,
        }
        for name, value in values.items():
            if value:
                entry.add(name, value)
        calendar.add_component(entry)
    content: bytes = calendar.to_ical()
    return content
