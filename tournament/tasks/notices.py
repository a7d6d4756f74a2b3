"""Taking down the notices that nobody did."""

from rackside.base.jobs import JobContext, JobResult, task
from tournament.models import Event
from tournament.services.notices import take_down_old


@task
def expire_notices(context: JobContext, *, event: str) -> JobResult:
    take_down_old(Event.objects.select_related("space").get(pk=event))
    return JobResult()
