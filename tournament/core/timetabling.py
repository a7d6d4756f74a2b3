"""Making a timetable, arranging it by hand, and moving the rest of a day."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.timetable import (
    LUNCH,
    MINUTE,
    YEARS,
    Slot,
    Timetable,
    day_of,
    in_order,
    instant,
    on_the_wall,
)


class Overlap(Refusal):
    """Two times clash, which moving the later one would mend."""


@dataclass(frozen=True)
class Outline:
    """The little that a timetable is made from."""

    first_day: date
    start: time
    minutes: int  # from the start of one round to the start of the next
    rounds: int
    rounds_a_day: int
    lunch: time | None
    lunch_minutes: int
    zone: str


def at(day: date, clock: time) -> datetime:
    """A time before dawn is in the night after `day`."""
    moment = datetime.combine(day, clock)
    return moment + timedelta(days=1) if day_of(moment) < day else moment


def made(outline: Outline) -> Timetable:
    if at(outline.first_day, outline.start).date() != outline.first_day:
        raise Refusal(_("A day’s first round starts at 05:00 or later."))
    numbers, size = range(1, outline.rounds + 1), outline.rounds_a_day
    days = [
        list(_day(outline, index, numbers[first : first + size]))
        for index, first in enumerate(range(0, outline.rounds, size))
    ]
    if days[0][-1].end - days[0][0].start > timedelta(days=1):
        raise Refusal(_("That is more than 24 hours a day. Give fewer rounds a day."))
    return arranged(Timetable(), [slot for day in days for slot in day], outline.zone)


def _day(outline: Outline, index: int, numbers: Sequence[int]) -> Iterator[Slot]:
    """Lunch goes between the two rounds that are nearest to its time."""
    day, zone = outline.first_day + timedelta(days=index), ZoneInfo(outline.zone)
    start = at(day, outline.start)
    waited = at(day, outline.lunch) - start if outline.lunch else timedelta()
    before_lunch = round(waited / MINUTE / outline.minutes)
    for count, number in enumerate(numbers):
        if count and count == before_lunch:
            yield Slot(start, outline.lunch_minutes, title=LUNCH, id=f"lunch-{index + 1}")
            start = _after(start, outline.lunch_minutes, zone)
        yield Slot(start, outline.minutes, number)
        start = _after(start, outline.minutes, zone)


def _after(start: datetime, minutes: int, zone: ZoneInfo) -> datetime:
    """Late enough both by the wall and in real time, on a night when the clocks change."""
    length = minutes * MINUTE
    return max(start + length, on_the_wall(instant(start, zone) + length, zone))


def back_to_back(slots: Sequence[Slot], zone: str) -> list[Slot]:
    """In the order given, each starting as the one before it ends."""
    found = list(slots[:1])
    for slot in slots[1:]:
        start = _after(found[-1].start, found[-1].minutes, ZoneInfo(zone))
        found.append(replace(slot, start=start))
    return found


def arranged(old: Timetable, slots: Sequence[Slot], zone: str, push: bool = False) -> Timetable:
    """`slots` in place of those of `old`. With `push`, the later of two that clash moves on.

    One whose start is as it was keeps its delay, even if it is then moved on.
    """
    if len(slots) > limits.SLOTS:
        message = _("A timetable has at most %(limit)d rounds and breaks.")
        raise Refusal(message % {"limit": limits.SLOTS})
    was, venue = {slot.key: slot for slot in old.slots}, ZoneInfo(zone)
    kept = {slot.key for slot in slots if slot.key in was and was[slot.key].start == slot.start}
    slots = [replace(s, late=was[s.key].late) if s.key in kept else s for s in slots]
    # Running early cuts into what went before, and that is no fault of this change.
    settled = {(a.start, a.minutes, b.start) for a, b in pairwise(old.slots)}
    found: list[Slot] = []
    for slot in sorted(_rounds_in_turn(slots, push), key=lambda s: (s.start, s.key in kept)):
        last = found[-1] if found else None
        if last and slot.start < last.end and (last.start, last.minutes, slot.start) not in settled:
            if not push:
                raise _overlap(last, slot)
            slot = replace(slot, start=_after(last.start, last.minutes, venue))
        _check_exists(slot, venue)
        found.append(slot)
    return Timetable(tuple(found), zone)


def _rounds_in_turn(slots: Sequence[Slot], push: bool) -> Iterator[Slot]:
    """The breaks, and then the rounds, none of them before one with a lower number."""
    last = None
    for slot in sorted(slots, key=lambda slot: slot.round or 0):
        if last and slot.start < last.start:
            if not push:
                message = _("Round %(later)d would start before round %(round)d.")
                raise Overlap(message % {"later": slot.round, "round": last.round})
            slot = replace(slot, start=last.start + MINUTE, late=0)
        last = slot if slot.round else None
        yield slot


def _overlap(first: Slot, second: Slot) -> Overlap:
    message = _("On %(day)s, %(first)s lasts until %(end)s, but %(second)s starts at %(start)s.")
    names = {"day": first.day, "first": first.label, "second": second.label}
    return Overlap(message % (names | {"end": f"{first.end:%H:%M}", "start": _hour(second)}))


def _check_exists(slot: Slot, zone: ZoneInfo) -> None:
    if slot.start.year not in YEARS:
        raise Refusal(_("Check the year of %(day)s.") % {"day": slot.day})
    if not slot.late and on_the_wall(instant(slot.start, zone), zone) != slot.start:
        message = _("There is no %(time)s on %(day)s: the clocks go forward that night.")
        raise Refusal(message % {"time": _hour(slot), "day": slot.start.date()})


def rest_of_day(timetable: Timetable, key: str) -> list[Slot]:
    """The round or break of that key, and those after it on its day."""
    first = next((slot for slot in timetable.slots if slot.key == key), None)
    if first is None:
        raise Refusal(_("That is no longer in the timetable."))
    return [slot for slot in timetable.on(first.day) if slot.start >= first.start]


def moved(timetable: Timetable, key: str, minutes: int | None) -> Timetable:
    """With the rest of a day later by `minutes` or, with None, at the times that were planned."""
    rest = rest_of_day(timetable, key)
    steps = [-slot.late if minutes is None else minutes for slot in rest]
    new = [
        replace(slot, start=slot.start + step * MINUTE, late=slot.late + step)
        for slot, step in zip(rest, steps, strict=True)
    ]
    if any(abs(slot.late) > limits.DELAY for slot in new):
        message = _("A day moves by at most %(limit)d minutes. For more, change the timetable.")
        raise Refusal(message % {"limit": limits.DELAY})
    index = timetable.slots.index(rest[0])
    before, after = timetable.slots[:index], timetable.slots[index + len(rest) :]
    for first, second in pairwise([*before[-1:], *new]):
        if second.start <= first.start:
            message = _("%(second)s cannot start at %(start)s: %(first)s starts at %(time)s.")
            names = {"first": first.label, "second": second.label}
            raise Refusal(message % (names | {"start": _hour(second), "time": _hour(first)}))
    if after and new[-1].end > max(after[0].start, rest[-1].end):
        raise _overlap(new[-1], after[0])
    return replace(timetable, slots=in_order([*before, *new, *after]))


def _hour(slot: Slot) -> str:
    return f"{slot.start:%H:%M}"
