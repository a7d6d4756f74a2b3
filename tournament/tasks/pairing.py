"""Pairing by a system that simulates the event, and so takes a moment."""

from django.urls import reverse

from rackside.base.jobs import Outcome, Work, task
from tournament.models import Division
from tournament.services import rounds


@task
def pair_round(work: Work, *, division: str, number: int, system: str, wait: bool) -> Outcome:
    row = Division.objects.select_related("event__space").get(pk=division)
    rounds.pair(row, work.actor, number, system, wait=wait, progress=work.progress)
    return Outcome(next=reverse("round", args=[row.event.slug, row.position, number]))
