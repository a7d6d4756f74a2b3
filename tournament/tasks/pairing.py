"""Pairing by a system that simulates the event, and so takes a moment."""

from django.urls import reverse

from rackside.base.jobs import JobContext, JobResult, task
from tournament.models import Division
from tournament.services import rounds


@task
def pair_round(
    context: JobContext, *, division: str, number: int, system: str, wait: bool, again: bool = False
) -> JobResult:
    row = Division.objects.select_related("event__space").get(pk=division)
    rounds.pair(
        row, context.actor, number, system, wait=wait, again=again, progress=context.progress
    )
    return JobResult(next=reverse("round", args=[row.event.slug, row.position, number]))
