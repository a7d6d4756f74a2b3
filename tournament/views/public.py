"""Standings, pairings and the wall chart, for anyone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.published import published
from tournament.core.extent import Extent
from tournament.core.overview import PlayoffOverview
from tournament.models import Division, Event
from tournament.storage.overviews import overview_of
from tournament.tables.league import Games, GamesByName, LeagueRows
from tournament.tables.placings import final_places
from tournament.tables.public import Rows
from tournament.tables.quick import QuickTable
from tournament.tables.round_time import round_time
from tournament.tables.wall_chart import chart_page
from tournament.views import phone
from tournament.views.access import at_the_desk, for_event
from tournament.views.common import (
    Context,
    asked_divisions,
    asked_number,
    asked_play,
    by_surname,
)

PARAMETERS = ("division", "round", "sort", "q", "by")


@dataclass(frozen=True)
class Section:
    """One division's part of a page."""

    division: Division
    title: str
    rounds: int  # how many there are to choose from
    table: QuickTable
    out: int = 0  # games of the pairings with no result
    extent: Extent | None = None  # of the standings
    playoff: PlayoffOverview | None = None  # that the standings lead to
    places: QuickTable | None = None  # that it has decided
    clinches: bool = False  # some are marked, and so need explaining


@for_event(Level.READER)
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    return _page(request, event, "tournament/public/standings.html", _standings)


@for_event(Level.READER)
def pairings(request: HttpRequest, event: Event) -> HttpResponse:
    return _page(request, event, "tournament/public/pairings.html", _pairings)


@for_event(Level.READER)
def wall_chart(request: HttpRequest, event: Event) -> HttpResponse:
    def build(layout: str = "tournament/public.html") -> HttpResponse:
        divisions = list(event.main_divisions)
        context: Context = {"event": event, "divisions": divisions, "layout": layout}
        for division in asked_divisions(request, divisions)[:1]:
            view = overview_of(division)
            rows = Rows(division, view, request.GET.get("q", ""))
            page = asked_number(request, "page") or 1
            chart = chart_page(rows, page)
            context |= {
                "division": division,
                "view": view,
                "chart": chart,
                "page": min(page, len(chart.titles)),
                "adjustments": [
                    (view.names[n], fact) for n, facts in view.adjustments.items() for fact in facts
                ],
            }
        return render(request, "tournament/public/wall_chart.html", context)

    if at_the_desk(request, event):
        return build("tournament/desk/lists.html")
    return cached_page(request, event.space, build, ("division", "q", "page"))


@never_cache
@for_event(Level.READER)
def own_row(request: HttpRequest, event: Event) -> HttpResponse:
    """Whose row a script should mark, since the lists themselves are the same for everyone."""
    entry = phone.owner(request, event)
    page = entry and reverse("player", args=[event.slug, entry.division.position, entry.number])
    return JsonResponse({"page": page})


def _standings(request: HttpRequest, division: Division) -> Iterator[Section]:
    latest = overview_of(division)
    view = latest.after(asked_number(request, "round") or latest.counted)
    rows = LeagueRows(division, view, request.GET.get("q", ""), surname=by_surname(request))
    extent = view.extent()
    yield Section(
        division,
        extent.title,
        latest.counted,
        rows.league(request.GET.get("sort")),
        extent=extent,
        playoff=latest.playoff,
        places=final_places(division, view, seeds_only=True) if view is latest else None,
        clinches=bool(view.clinched) and not view.decided,
    )


def _pairings(request: HttpRequest, division: Division) -> Iterator[Section]:
    for view in asked_play(request, division):
        rows = LeagueRows(division, view, request.GET.get("q", ""), surname=by_surname(request))
        rows.links_tables = not published(request)
        rounds, in_playoff = view.snapshot.rounds, bool(view.snapshot.bracket)
        asked, choices = (None, 0) if in_playoff else (asked_number(request, "round"), len(rounds))
        by_name = request.GET.get("by") in ("name", "surname")
        kind, make = (GamesByName, rows.by_name) if by_name else (Games, rows.by_table)
        for number in [asked] if asked else view.rounds_on_show:
            if 0 < number <= len(rounds):
                table = kind(make(number), order_by=request.GET.get("sort"))
                out, title = len(rounds[number - 1].open_games), view.title(number)
                if out and (time := round_time(division.event, view, number)):
                    title = f"{title} · {time}"
                yield Section(division, title, choices, table, out)
            else:
                title = _("Playoff") if in_playoff else _("Not paired yet")
                yield Section(division, title, choices, kind([]))


def _page(
    request: HttpRequest,
    event: Event,
    template: str,
    sections_of: Callable[[HttpRequest, Division], Iterator[Section]],
) -> HttpResponse:
    def build(layout: str = "tournament/public.html") -> HttpResponse:
        divisions = list(event.main_divisions)
        asked = asked_divisions(request, divisions)
        sections = [part for division in asked for part in sections_of(request, division)]
        rounds = range(1, max((part.rounds for part in sections), default=0) + 1)
        context = {"event": event, "divisions": divisions, "sections": sections, "rounds": rounds}
        context |= {"layout": layout, "previewed": (asked, asked_number(request, "round") or 0)}
        return render(request, template, context)

    if at_the_desk(request, event):
        return build("tournament/desk/lists.html")
    return cached_page(request, event.space, build, PARAMETERS)
