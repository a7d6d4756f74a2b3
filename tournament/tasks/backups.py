"""Making and restoring a backup, which takes some seconds for a large event."""

from django.urls import reverse
from django.utils.translation import gettext as _

from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain.errors import Refusal
from tournament.models import Event
from tournament.services.backups import back_up, restore


@task
def back_up_round(context: JobContext, *, event: str, kind: str = "round") -> JobResult:
    back_up(Event.objects.select_related("space").get(pk=event), kind)
    return JobResult()


@task
def restore_backup(context: JobContext, *, event: str, name: str) -> JobResult:
    if not context.actor.seen:  # asked of a release whose jobs did not say what their asker saw
        raise Refusal(_("Nothing was restored: Rackside was updated meanwhile. Ask again."))
    row = Event.objects.select_related("space").get(pk=event)
    warnings = restore(row, context.actor, name)
    done = _("The backup is restored. The event as it was a moment ago is now a backup too.")
    return JobResult(reverse("desk", args=[row.slug]), [done, *warnings])
