"""How publishing stands, in a director's words: on the desk, and on its own page."""

from datetime import timedelta
from typing import NamedTuple

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from rackside.base.models import Job
from tournament.models import Destination, Event
from tournament.services import publishing
from tournament.services.backups import event_version
from tournament.services.outgoing import needs_director, trouble_of
from tournament.services.publishing import State
from tournament.tasks.publishing import jobs_of

register = template.Library()
register.filter(publishing.is_up)
register.filter(publishing.on_its_way_back)
register.filter(publishing.public_address)


class Status(NamedTuple):
    tone: str  # the class of a note
    headline: str
    lines: tuple[str, ...] = ()


@register.inclusion_tag("tournament/publishing/desk.html")
def publishing_line(event: Event) -> dict[str, object]:
    row = publishing.destination_of(event)
    return {"event": event, "status": row and row.state != State.DOWN and status(event, row)}


@register.simple_tag
def status(event: Event, row: Destination) -> Status:
    trouble = (str(trouble_of(row)),) if row.trouble else ()
    if row.state == State.UNTESTED:
        return Status("warning", _("Not published yet"), trouble or (_("Press Test to begin."),))
    if row.state == State.DOWN:
        return Status("", _("The site is taken down"), trouble)
    if row.state == State.CLOSING:
        if not trouble:
            return Status("", _("Taking the site down…"), _stalled(event))
        return _troubled(row, _("The site is not down yet"), trouble)
    if not event.space.public:
        line = _("Nothing more is sent, but what was published stays until you take it down.")
        return Status("warning", _("The event is private"), (line,))
    if row.state == State.STOPPED:
        return Status("", _("Publishing is stopped"), (*trouble, *_last(row)))
    if trouble:
        return _troubled(row, _("The site is not up to date"), (*trouble, *_last(row)))
    return _running(event, row)


def _running(event: Event, row: Destination) -> Status:
    headline = _("Publishing…")
    if row.sent_at:
        headline = _("Published %(time)s ago") % {"time": _span(timezone.now() - row.sent_at)}
    if row.next_at and row.next_at > timezone.now():
        line = _("The next update goes in %(time)s, since GitHub takes only ten an hour.")
        return Status("success", headline, (line % {"time": _span(row.next_at - timezone.now())},))
    if row.sent == event_version(event):
        return Status("success", headline)
    if stalled := _stalled(event):
        return Status("error", _("The site is not up to date"), (*stalled, *_last(row)))
    if row.sent_at:
        return Status("success", headline, (_("Sending the latest changes…"),))
    return Status("", headline)


def _troubled(row: Destination, headline: str, lines: tuple[str, ...]) -> Status:
    if needs_director(row):
        return Status("error", headline, lines)
    again = _("Trying again…")
    if row.next_at and (pause := row.next_at - timezone.now()) > timedelta(seconds=1):
        again = _("It is tried again in %(time)s. Nothing is lost.") % {"time": _span(pause)}
    return Status("warning", headline, (*lines, again))


def _stalled(event: Event) -> tuple[str, ...]:
    """A job that is interrupted again and again gives up."""
    jobs = jobs_of(event)
    failed = jobs.filter(state=Job.State.FAILED).exists()
    if failed and not jobs.filter(state__in=[Job.State.WAITING, Job.State.RUNNING], due=None):
        return (_("The last try was cut short. Ask for it again on the Publishing page."),)
    return ()


def _last(row: Destination) -> tuple[str, ...]:
    if not row.sent_at:
        return ()
    return (_("Last published %(time)s ago.") % {"time": _span(timezone.now() - row.sent_at)},)


def _span(time: timedelta) -> str:
    seconds = max(int(time.total_seconds()), 1)
    units = ((2 * 86400, 86400, "d"), (2 * 3600, 3600, "h"), (60, 60, "min"), (0, 1, "s"))
    return next(f"{seconds // size}\xa0{unit}" for least, size, unit in units if seconds >= least)
