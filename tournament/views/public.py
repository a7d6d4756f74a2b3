"""Standings and pairings, for anyone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from tournament.core.extent import Extent
from tournament.core.overview import Overview, PlayoffOverview
from tournament.models import Division, Event
from tournament.storage.overviews import overview_of
from tournament.tables.placings import final_places
from tournament.tables.public import ByName, ByTable, Rows
from tournament.tables.quick import QuickTable
from tournament.views.access import at_the_desk, for_event
from tournament.views.common import asked_divisions, asked_number, asked_play, by_surname

PARAMETERS = ("division", "round", "sort", "q", "by")


@dataclass(frozen=True)
class Section:
    """One division's part of a page."""

    division: Division
    round: int
    rounds: int  # how many there are to choose from
    table: QuickTable
    out: int = 0  # games of the pairings with no result
    extent: Extent | None = None  # of the standings
    title: str = ""  # of the pairings
    playoff: PlayoffOverview | None = None  # that the standings lead to
    places: QuickTable | None = None  # that it has decided


@for_event(Level.READER)
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    def sections(division: Division, overview: Overview, rows: Rows) -> Iterator[Section]:
        number = min(asked_number(request, "round") or overview.counted, overview.counted)
        table = rows.standings(number, order_by=request.GET.get("sort"))
        yield Section(
            division,
            number,
            overview.counted,
            table,
            extent=overview.extent(number),
            playoff=overview.playoff,
            places=final_places(division, overview, seeds_only=True)
            if number == overview.counted
            else None,
        )

    return _page(
        request, event, "tournament/public/standings.html", sections, lambda d: [overview_of(d)]
    )


@for_event(Level.READER)
def pairings(request: HttpRequest, event: Event) -> HttpResponse:
    def sections(division: Division, overview: Overview, rows: Rows) -> Iterator[Section]:
        rounds, in_playoff = overview.snapshot.rounds, bool(overview.snapshot.bracket)
        asked, choices = (None, 0) if in_playoff else (asked_number(request, "round"), len(rounds))
        by_name = request.GET.get("by") in ("name", "surname")
        kind, make = (ByName, rows.by_name) if by_name else (ByTable, rows.by_table)
        for number in [asked] if asked else overview.rounds_on_show:
            if 0 < number <= len(rounds):
                table = kind(make(number), order_by=request.GET.get("sort"))
                out = len(rounds[number - 1].open_games)
                yield Section(division, number, choices, table, out, title=overview.title(number))
            else:
                yield Section(
                    division, 0, choices, kind([]), title=_("Playoff") if in_playoff else ""
                )

    return _page(
        request, event, "tournament/public/pairings.html", sections, partial(asked_play, request)
    )


def _page(
    request: HttpRequest,
    event: Event,
    template: str,
    sections_of: Callable[[Division, Overview, Rows], Iterator[Section]],
    overviews_of: Callable[[Division], list[Overview]],
) -> HttpResponse:
    def build(layout: str = "tournament/public.html") -> HttpResponse:
        divisions = list(event.main_divisions)
        sections: list[Section] = []
        for division in asked_divisions(request, divisions):
            for overview in overviews_of(division):
                rows = Rows(
                    division, overview, request.GET.get("q", ""), surname=by_surname(request)
                )
                sections.extend(sections_of(division, overview, rows))
        rounds = range(1, max((part.rounds for part in sections), default=0) + 1)
        context = {"event": event, "divisions": divisions, "sections": sections, "rounds": rounds}
        return render(request, template, {**context, "layout": layout})

    if at_the_desk(request, event):
        return build("tournament/desk/lists.html")
    return cached_page(request, event.space, build, PARAMETERS)
