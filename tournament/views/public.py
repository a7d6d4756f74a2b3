"""Standings and pairings, for anyone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from tournament.core.overview import Overview
from tournament.models import Division, Event
from tournament.published import overview_of
from tournament.tables.public import ByName, ByTable, Rows, StandingsTable
from tournament.tables.quick import QuickTable
from tournament.views.access import for_event

PARAMETERS = ("division", "round", "sort", "q", "by")


@dataclass(frozen=True)
class Section:
    """One division's part of a page."""

    division: Division
    round: int
    rounds: int  # how many there are to choose from
    out: int  # games with no result
    table: QuickTable


@for_event(Level.READER)
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    def sections(division: Division, overview: Overview, rows: Rows) -> Iterator[Section]:
        number = min(asked_number(request, "round") or overview.counted, overview.counted)
        table = StandingsTable(rows.standings(number), order_by=request.GET.get("sort"))
        yield Section(division, number, overview.counted, overview.still_out(number), table)

    return _page(request, event, "tournament/public/standings.html", sections)


@for_event(Level.READER)
def pairings(request: HttpRequest, event: Event) -> HttpResponse:
    def sections(division: Division, overview: Overview, rows: Rows) -> Iterator[Section]:
        rounds, asked = overview.division.rounds, asked_number(request, "round")
        by_name = request.GET.get("by") == "name"
        kind, make = (ByName, rows.by_name) if by_name else (ByTable, rows.by_table)
        for number in [asked] if asked else overview.rounds_on_show(event.club):
            if 0 < number <= len(rounds):
                table = kind(make(number), order_by=request.GET.get("sort"))
                out = len(rounds[number - 1].open_games)
                yield Section(division, number, len(rounds), out, table)
            else:
                yield Section(division, 0, len(rounds), 0, kind([]))

    return _page(request, event, "tournament/public/pairings.html", sections)


def _page(
    request: HttpRequest,
    event: Event,
    template: str,
    sections_of: Callable[[Division, Overview, Rows], Iterator[Section]],
) -> HttpResponse:
    def build() -> HttpResponse:
        divisions = list(event.divisions.all())
        sections: list[Section] = []
        for division in asked_divisions(request, divisions):
            overview = overview_of(division)
            rows = Rows(division, overview, request.GET.get("q", ""))
            sections.extend(sections_of(division, overview, rows))
        rounds = range(1, max((part.rounds for part in sections), default=0) + 1)
        context = {"event": event, "divisions": divisions, "sections": sections, "rounds": rounds}
        return render(request, template, context)

    return cached_page(request, event.space, build, PARAMETERS)


def asked_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    if text and not (text.isdecimal() and len(text) < 10):
        raise Http404
    return int(text) if text else None


def asked_divisions(request: HttpRequest, divisions: list[Division]) -> list[Division]:
    """The one that `?division=` gives the position of, or else all."""
    position = asked_number(request, "division")
    found = [division for division in divisions if position in (None, division.position)]
    if position is not None and not found:
        raise Http404
    return found
