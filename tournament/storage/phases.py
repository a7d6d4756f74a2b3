"""Whether an event is coming, live or finished.

An event can stop without saying so: it is abandoned, or it never had a number of rounds. So the
phase depends on the time too, and a cached page that shows it needs `cached_page`'s `watch`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from rackside.base.models import Change
from tournament.models import Division, Entry, Event, Pairing, Round
from tournament.storage.overviews import overview_of
from tournament.storage.revisions import per_revision

# For how long after its last pairing or result an event that is past its dates is still live.
BETWEEN_SESSIONS = timedelta(days=14)  # with play to come, and no last day: a league
OVERNIGHT = timedelta(hours=18)
BETWEEN_GAMES = timedelta(hours=3)  # at a club
FORGOTTEN = timedelta(days=30)  # past its dates and untouched, with no round ever published
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class Phase(StrEnum):
    COMING = "coming"
    LIVE = "live"
    FINISHED = "finished"


@dataclass(frozen=True)
class Activity:
    """What the phase follows from, apart from the time."""

    first_day: date | None
    last_day: date | None
    club: bool
    made: datetime | None
    changed: datetime | None
    played: datetime | None  # when a round or a game was last written here; an import is neither
    published: bool
    # The rest is read only for an event that may be live.
    results: bool = True
    complete: bool = False
    owing: bool = False  # a game is out, or a round of a set number is still to be paired
    playoff: bool = False
    round: int = 0  # the furthest that a division is playing, a playoff aside
    length: int | None = None

    def phase(self, now: datetime | None = None) -> Phase:
        now = now or timezone.now()
        today = timezone.localdate(now)
        end = self.last_day or self.first_day
        in_dates = end is not None and today <= end
        if not self.published:
            touched = self.changed and now - self.changed < FORGOTTEN
            over = self.last_day and not in_dates
            return Phase.COMING if in_dates or (touched and not over) else Phase.FINISHED
        if self.complete:
            return Phase.FINISHED
        if not self.results and self.first_day and today < self.first_day:
            return Phase.COMING
        lately = self.played and now - self.played < self._patience()
        # With no dates to go by, one that has just been imported half-way may be going on.
        moved_here = self.owing and not end and self.made and now - self.made < OVERNIGHT
        return Phase.LIVE if in_dates or lately or moved_here else Phase.FINISHED

    def next_phase_at(self, now: datetime) -> datetime | None:
        """When the passing of time alone will give it another phase."""
        days = [day for day in (self.first_day, self.last_day) if day and 1 < day.year < 9999]
        midnights = [timezone.make_aware(datetime.combine(day, time())) for day in days]
        spans = [(self.changed, FORGOTTEN), (self.played, self._patience()), (self.made, OVERNIGHT)]
        spans += [(midnight, timedelta(days=n)) for midnight in midnights for n in (0, 1)]
        moments = sorted(since + span for since, span in spans if since)
        return next((at for at in moments if at > now and self.phase(at) != self.phase(now)), None)

    def _patience(self) -> timedelta:
        if self.club:
            return BETWEEN_GAMES
        return BETWEEN_SESSIONS if self.owing and not self.last_day else OVERNIGHT


def phase(event: Event) -> Phase:
    return activity_of(event).phase()


@per_revision
def activity_of(event: Event) -> Activity:
    return with_activity(Event.objects.filter(pk=event.pk))[0][1]


def with_activity(events: QuerySet[Event]) -> list[tuple[Event, Activity]]:
    """In two queries. Only a playoff that may have just ended is loaded."""
    log = Change.objects.filter(space=OuterRef("space")).order_by("-number").values("at")
    of_play = Q(rows__icontains='["tournament.pairing"') | Q(rows__icontains='["tournament.round"')
    published = Exists(Round.objects.filter(division__event=OuterRef("pk"), published=True))
    # A delivery logs no rows, and says when its sender last wrote some.
    since = log.filter(at__gt=Coalesce(OuterRef("space__delivery_key__played"), LONG_AGO))
    played = Coalesce(Subquery(since.filter(of_play)[:1]), "space__delivery_key__played")
    rows = events.annotate(
        made=Subquery(log.reverse()[:1]),
        changed=Subquery(log[:1]),
        played=Case(When(published, then=played)),
        published=published,
    )
    found = {
        row: Activity(*dates_of(row), row.club, row.made, row.changed, row.played, row.published)
        for row in rows
    }
    current = [
        event
        for event, known in found.items()
        if known.published and replace(known, owing=True).phase() is Phase.LIVE
    ]
    divisions = _divisions(current)
    return [
        (event, _in_play(known, divisions[event.pk]) if event.pk in divisions else known)
        for event, known in found.items()
    ]


def dates_of(event: Event) -> tuple[date | None, date | None]:
    """The first day and the last. The timetable gives them where the settings lack or belie it."""
    times = event.timetable
    stated = event.first_day and event.last_day and times.fits(event.first_day, event.last_day)
    if stated or not times.slots:
        return event.first_day, event.last_day
    return times.slots[0].day, times.slots[-1].day


def _divisions(events: Sequence[Event]) -> dict[str, list[Any]]:
    rounds = Round.objects.filter(division=OuterRef("pk"), published=True)
    games = Pairing.objects.filter(round__division=OuterRef("pk"), round__published=True)
    numbers = games.order_by("round__number").values("round__number")
    rows = Division.objects.filter(event__in=events).annotate(
        second_entry=Subquery(Entry.objects.filter(division=OuterRef("pk")).values("pk")[1:2]),
        latest=Subquery(rounds.order_by("-number").values("number")[:1]),
        out=Subquery(numbers.filter(score_a=None)[:1]),
        results=Subquery(numbers.exclude(score_b=None).reverse()[:1]),
    )
    by_event = defaultdict(list)
    for row in rows.filter(second_entry__isnull=False).select_related("event__space"):
        by_event[row.event_id].append(row)
    return by_event


def _in_play(known: Activity, divisions: list[Any]) -> Activity:
    seeded = {division.source_id for division in divisions}
    main = [division for division in divisions if not division.source_id]
    out = any(division.out for division in divisions)
    unfinished = [d for d in main if out or not _is_decided(d, has_playoff=d.pk in seeded)]
    playing = [d for d in unfinished if d.out or not (out or d.pk in seeded)]
    furthest = max(playing, key=_round, default=None)
    return replace(
        known,
        results=any(division.results for division in divisions),
        complete=not unfinished,
        owing=out or any(d.length or d.pk in seeded for d in unfinished),
        playoff=any(division.source_id for division in divisions),
        round=_round(furthest) if furthest else 0,
        length=furthest.length if furthest else None,
    )


def _is_decided(division: Any, has_playoff: bool) -> bool:
    """`Overview.decided`, for one with no game out, so that a list of events loads few of them."""
    if has_playoff or division.playoff_size:
        return overview_of(division).decided
    return division.length is not None and (division.latest or 0) >= division.length


def _round(division: Any) -> int:
    """Neither that of a game that was put off, nor one that is only paired ahead."""
    return int(max(division.out or 0, division.results or 0))
