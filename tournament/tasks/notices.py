"""Taking down the notices that nobody did."""

from django.utils import timezone

from rackside.base.jobs import JobContext, JobResult, task
from tournament.models import Event
from tournament.services.notices import take_down_old
from tournament.storage.timetable import NOTICE_LIFE


@task
def expire_notices(context: JobContext, *, event: str) -> JobResult:
    take_down_old(Event.objects.select_related("space").get(pk=event))
    return JobResult()


def schedule_expiry(event: Event) -> None:
    """Inside the change, so that the job is stored with it or not at all."""
    for notice in event.notices.filter(posted__gt=timezone.now() - NOTICE_LIFE):
        expire_notices(event=event.pk).schedule(notice.posted + NOTICE_LIFE)
