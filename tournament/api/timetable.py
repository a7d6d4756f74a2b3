"""The timetable and the notices, as the API sends them."""

from datetime import date, datetime

from django.utils import translation
from pydantic import BaseModel, Field

from tournament.core.timetable import instant
from tournament.models import Event
from tournament.storage.timetable import NOTICE_LIFE, notices_of, zone_of
from tournament.tables.timetable import days_of


class Slot(BaseModel):
    id: str = Field(description="Stays the same when it is moved.")
    round: int | None = Field(description="Null for a break.")
    title: str
    day: date = Field(description="The day of play, which runs until 05:00 the next morning.")
    start: datetime = Field(description="By the venue’s clock, with its offset from UTC.")
    end: datetime
    late: int = Field(description="Minutes by which “start” has moved; below 0 if it is early.")


class Timetable(BaseModel):
    zone: str = Field(description="The venue’s time zone, such as Europe/London.")
    slots: list[Slot] = Field(description="Rounds and breaks, in order of time.")


class Notice(BaseModel):
    id: str
    text: str
    posted: datetime
    until: datetime = Field(description="When it comes down, unless it is taken down sooner.")


class Notices(BaseModel):
    notices: list[Notice] = Field(description="The newest first.")


def timetable_answer(event: Event) -> Timetable:
    zone, slots = zone_of(event), []
    with translation.override("en"):
        for slot, end, _note in (item for day in days_of(event) for item in day.items):
            start = instant(slot.start, zone)
            slots.append(
                Slot(
                    id=slot.key,
                    round=slot.round,
                    title=str(slot.label),
                    day=slot.day,
                    start=start.astimezone(zone),
                    end=(start + (end - slot.start)).astimezone(zone),
                    late=slot.late,
                )
            )
    return Timetable(zone=zone.key, slots=slots)


def notices_answer(event: Event) -> Notices:
    return Notices(
        notices=[
            Notice(id=each.pk, text=each.text, posted=each.posted, until=each.posted + NOTICE_LIFE)
            for each in notices_of(event)
        ]
    )
