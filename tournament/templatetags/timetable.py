"""The timetable and the notices, for the public's pages and for the desk."""

from datetime import timedelta

from django import template
from django.template import RequestContext
from django.utils.formats import date_format

from rackside.base.plain import limits
from tournament.core.pace import forecast, to_come
from tournament.core.timetable import MINUTE, day_of, on_the_wall
from tournament.models import Event, Notice
from tournament.services.clock import LINGERS, seconds_left
from tournament.services.timetable import times_version
from tournament.storage.progress import playoff_progress, progress_of
from tournament.storage.timetable import NOTICE_LIFE, notices_of, timetable_of, venue_now, zone_of
from tournament.tables.timetable import days_of, doubts

register = template.Library()
QUICK_DELAYS = (5, 10, 15, 30)  # minutes
TWO_LINES = 40  # letters of a notice that a phone is sure to show, with its time
WORTH_A_WORD = 10  # minutes behind the timetable


@register.filter
def posted_at(notice: Notice, event: Event) -> str:
    """By the venue's clock, with the day, since a notice may last the night."""
    return date_format(on_the_wall(notice.posted, zone_of(event)), "D H:i")


@register.filter
def lapses(notice: Notice) -> str:
    """A published site hides it then, though the laptop that would take it down is shut."""
    return (notice.posted + NOTICE_LIFE).isoformat(timespec="seconds")


@register.inclusion_tag("tournament/notices/list.html")
def notice_list(event: Event, unfolded: bool = False) -> dict[str, object]:
    """All but the newest fold, unless `unfolded`."""
    found = notices_of(event)
    shown = len(found) if unfolded else 1
    return {
        "event": event,
        "shown": found[:shown],
        "folded": found[shown:],
        "long": bool(found) and not unfolded and len(found[0].text) > TWO_LINES,
    }


@register.inclusion_tag("tournament/notices/control.html", takes_context=True)
def notice_control(context: RequestContext, event: Event, text: str = "") -> dict[str, object]:
    """Posts a notice and takes one down. Keep it outside any live part."""
    return {
        "request": context.request,
        "event": event,
        "notices": notices_of(event),
        "text": text,
        "letters": limits.NOTICE,
        "hours": limits.NOTICE_HOURS,
    }


@register.inclusion_tag("tournament/timetable/timetable.html")
def timetable(event: Event, level: int = 3) -> dict[str, object]:
    """Nothing, where there is none. Each day has a heading of that `level`."""
    zone = zone_of(event).key.replace("_", " ")
    return {"event": event, "days": days_of(event), "zone": zone, "level": level}


@register.inclusion_tag("tournament/room/clock_ends.html")
def clock_ends(event: Event) -> dict[str, str]:
    """For a published site: when the round's time is up, by the venue's clock."""
    if not event.clock_started or seconds_left(event) is None:
        return {}
    ends = event.clock_started + MINUTE * (event.clock_minutes or event.round_minutes)
    until = ends + timedelta(seconds=LINGERS)
    time = date_format(on_the_wall(ends, zone_of(event)), "H:i")
    return {"ends": time, "until": until.isoformat(timespec="seconds")}


@register.filter
def has_timetable(event: Event) -> bool:
    return bool(event.times.get("slots"))


@register.inclusion_tag("tournament/timetable/control.html", takes_context=True)
def day_control(context: RequestContext, event: Event) -> dict[str, object]:
    """The director's two cards, for the day's times and for notices. They keep themselves fresh."""
    times, now = timetable_of(event), venue_now(event)
    today = times.on(day_of(now))
    divisions, playoffs = progress_of(event, now), list(playoff_progress(event))
    days_after = [slot for slot in times.slots if slot.day > day_of(now)]
    rest, later = (to_come(slots, divisions, now, playoffs) for slots in (today, days_after))
    # A club's games overlap, so its rounds have no pace.
    pace = None if event.club else forecast(times, divisions, now, event.last_day)
    due = next((slot.end for slot in reversed(today) if slot.round), None)
    behind = round((pace.end - due) / MINUTE / 5) * 5 if pace and due else 0
    return {
        "request": context.request,
        "event": event,
        "timed": bool(times.slots),
        "today": today,
        "rest": rest,
        "next": next(iter([*rest, *later]), None),
        "late": rest[0].late if rest else 0,
        "early": -rest[0].late if rest else 0,
        "moved": any(slot.late for slot in rest),
        "delays": QUICK_DELAYS,
        "longest": limits.DELAY,
        "seen": times_version(event),
        "pace": pace,
        "due": due if pace or any(slot.round for slot in rest) else None,
        "behind": behind if behind >= WORTH_A_WORD else 0,
        "doubts": doubts(event),
    }
