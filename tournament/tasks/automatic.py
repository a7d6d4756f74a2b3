"""The one door of automatic rounds: a change that may matter to them leaves a job behind."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from rackside.base.changes import Log
from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.models import Job
from rackside.base.plain.values import from_json
from rackside.base.undo import RowChange
from tournament.core.plan import Plan
from tournament.models import Event, Pairing, Report, Round
from tournament.services import automatic

# A result that read the event just before they were switched on leaves no job of its own.
SECOND_LOOK = timedelta(seconds=10)


@task
def advance_rounds(context: JobContext, *, event: str) -> JobResult:
    rest = automatic.advance(Event.objects.select_related("space").get(pk=event))
    if rest.until:
        advance_rounds(event=event).schedule(rest.until)
    return JobResult(messages=rest.refusals)


def after_change(event: Event, log: Log) -> None:
    """Inside the change, so that the job is stored with it or not at all."""
    rows = [RowChange(*row) for row in log.rows]
    if not _leaves_games_out(rows):
        advance_rounds(event=event.pk).schedule()
    if any(row.pk == event.pk and "automatic" in row.altered for row in rows):
        advance_rounds(event=event.pk).schedule(timezone.now() + SECOND_LOOK)


def last_refusals(event: Event) -> list[str]:
    """Why the latest run could not pair a round, if it could not."""
    runs = Job.objects.filter(**vars(advance_rounds(event=event.pk)), due=None)
    return runs.order_by("-touched").values_list("messages", flat=True).first() or []


def _leaves_games_out(rows: list[RowChange]) -> bool:
    """Whether these are only reports and results, of rounds that the next must still wait for."""
    games = set()
    for row in rows:
        if row.model == Report._meta.label_lower:
            games.add((row.after or row.before or {})["pairing_id"])
        elif row.model == Pairing._meta.label_lower and _scored(row):
            games.add(row.pk)
        else:
            return False
    out = Exists(Pairing.objects.filter(round=OuterRef("pk"), score_a=None))
    rounds = Round.objects.filter(pairings__in=games).values_list(out, "division__plan")
    return all(
        waits and not any(entry.lag for entry in from_json(Plan, plan).schedule)
        for waits, plan in rounds
    )


def _scored(row: RowChange) -> bool:
    return bool(row.before and row.after and row.before["score_a"] is None)
