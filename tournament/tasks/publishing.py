"""The one door of publishing: every change of an event or its destination leaves a job behind."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rackside.base.jobs import JobContext, JobResult, heavy_task
from rackside.base.models import Job
from rackside.base.plain.errors import Refusal
from tournament.models import Destination, Event
from tournament.publishing.places import OtherSender, Sent, Trouble, UnknownHost
from tournament.services import outgoing, publishing, settings
from tournament.services.publishing import State

WAIT = 300  # seconds, for a send that is under way, when a person has asked for something


@heavy_task
def publish_event(context: JobContext, *, event: str, timed: bool = False) -> JobResult:
    """An event has at most one that is `timed`: for the end of a pause, or for its next phase."""
    if found := Event.objects.filter(pk=event).first():
        try:
            with outgoing.one_at_a_time(found, wait=0):
                send_latest(found)
        except outgoing.Busy:  # on a whole second, so that those which wait together become one
            publish_event(event=event).schedule(
                timezone.now().replace(microsecond=0) + timedelta(seconds=2)
            )
    return JobResult()


def _host(*, event: str, timed: bool = False) -> str:
    """A silent host holds up only the events that go to it."""
    row = Destination.objects.filter(space__event=event).first()
    return publishing.host_of(publishing.place_of(row)) if row else ""


publish_event.lane = _host


@heavy_task
def try_destination(context: JobContext, *, event: str) -> JobResult:
    """The Test button. Trouble that keeps publishing from beginning is shown beside the form."""
    found = Event.objects.select_related("space").get(pk=event)
    with outgoing.one_at_a_time(found, WAIT):
        row = Destination.objects.get(space=found.space)
        try:
            outgoing.check(found, row)
        except Trouble as trouble:
            if row.state != State.UNTESTED and not isinstance(trouble, UnknownHost | OtherSender):
                raise
            same = Destination.objects.filter(pk=row.pk, serial=row.serial)
            same.update(trouble=outgoing.stored(trouble), next_at=None)
            return JobResult()
    publishing.pass_test(found, publishing.settings_version(row))
    return JobResult(messages=[] if row.state == State.UNTESTED else [_("The test passed.")])


@heavy_task
def take_down_and_delete(context: JobContext, *, event: str) -> JobResult:
    """In that order, since the password goes with the event."""
    found = Event.objects.select_related("space").get(pk=event)
    with outgoing.one_at_a_time(found, WAIT):
        settings.require_deletable(found, context.actor)
        try:
            outgoing.close(found, Destination.objects.get(space=found.space))
        except Trouble as trouble:
            text = _("The event was not deleted, because its site could not be taken down.")
            raise Refusal(f"{text}\n{trouble.text}") from None
        settings.delete_event(found, context.actor)
    done = _("%(name)s is deleted, and its site is taken down.") % {"name": found.name}
    return JobResult(reverse("home"), [done])


def send_latest(event: Event) -> Sent | None:
    """Inside `one_at_a_time`."""
    outcome = outgoing.catch_up(event)
    with transaction.atomic():
        # Each result leaves a job, and each save looks through them all.
        jobs_of(event).filter(state__in=[Job.State.DONE, Job.State.FAILED]).delete()
        timed = publish_event(event=event.pk, timed=True)
        Job.objects.filter(**vars(timed), state=Job.State.WAITING).exclude(due=None).delete()
        if outcome.again:
            timed.schedule(outcome.again)
    return outcome.sent


def jobs_of(event: Event) -> QuerySet[Job]:
    return Job.objects.filter(task=publish_event.name, arguments__event=event.pk)
