"""A division's public statistics, ratings and prize winners."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from tournament.core import statistics as figures
from tournament.core.overview import Overview
from tournament.core.prizes import awards
from tournament.core.ratings import RATING_SYSTEMS, Ratings
from tournament.core.snapshot import Snapshot
from tournament.models import Division
from tournament.published import overview_of
from tournament.tables.public import Rows
from tournament.tables.reports import AveragesTable, RatingsTable, average_rows, rating_rows
from tournament.views.access import for_division
from tournament.views.public import asked_number

Context = dict[str, object]


@for_division(Level.READER)
def statistics(request: HttpRequest, division: Division) -> HttpResponse:
    def context(overview: Overview) -> Context:
        played, table = figures.sides(overview.division), overview.standings
        averages = average_rows(Rows(division, overview), figures.averages(played))
        classes = figures.class_standings(table)
        return {
            "summary": figures.summary(overview.division) if played else (),
            "notable": [
                (feat.title, [(side, feat.tell(side)) for side in best])
                for feat, best in figures.notable(played).items()
            ],
            "teams": figures.team_standings(table),
            # A class that holds everyone would only repeat the standings.
            "classes": [(name, rows) for name, rows in classes.items() if len(rows) < len(table)],
            "averages": AveragesTable(averages, order_by=request.GET.get("sort")),
        }

    return _report(request, division, "statistics", context, ["sort"])


@for_division(Level.READER)
def ratings(request: HttpRequest, division: Division) -> HttpResponse:
    def context(overview: Overview) -> Context:
        snapshot, last = overview.division, overview.counted
        after = min(asked_number(request, "round") or last, last)
        rated = Ratings(replace(snapshot.after(after), length=snapshot.length or last))
        rows = rating_rows(Rows(division, overview), rated.table())
        hidden = () if rated.estimated else ("estimate", "change")
        return {
            "rounds": range(1, last + 1),
            "number": after,
            "anyone_rated": any(player.rating for player in snapshot.players),
            "system": RATING_SYSTEMS[snapshot.rating_system] if rated.estimated else None,
            "table": RatingsTable(rows, order_by=request.GET.get("sort"), exclude=hidden),
        }

    return _report(request, division, "ratings", context, ["round", "sort"])


@for_division(Level.READER)
def prizes(request: HttpRequest, division: Division) -> HttpResponse:
    return _report(request, division, "prizes", lambda overview: prize_winners(overview.division))


def prize_winners(snapshot: Snapshot) -> Context:
    rounds = snapshot.public.rounds
    return {
        "awards": awards(snapshot),
        "currency": snapshot.prize_list.currency,
        "unfinished": len(rounds) < (snapshot.length or 1) or any(r.open_games for r in rounds),
    }


def _report(
    request: HttpRequest,
    division: Division,
    page: str,
    context: Callable[[Overview], Context],
    parameters: Sequence[str] = (),
) -> HttpResponse:
    def build() -> HttpResponse:
        values = {"event": division.event, "division": division, **context(overview_of(division))}
        return render(request, f"tournament/reports/{page}.html", values)

    return cached_page(request, division.event.space, build, parameters)
