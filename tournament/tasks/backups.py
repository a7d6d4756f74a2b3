"""Restoring a backup, which takes some seconds for a large event."""

from django.urls import reverse
from django.utils.translation import gettext as _

from rackside.base.jobs import Outcome, Work, task
from tournament.models import Event
from tournament.services.backups import restore


@task
def restore_backup(work: Work, *, event: str, name: str) -> Outcome:
    row = Event.objects.select_related("space").get(pk=event)
    warnings = restore(row, work.actor, name)
    done = _("The backup is restored. The event as it was a moment ago is now a backup too.")
    return Outcome(reverse("desk", args=[row.slug]), [done, *warnings])
