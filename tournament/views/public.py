"""Standings and pairings, for anyone."""

from collections.abc import Callable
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
    def section(division: Division, overview: Overview, rows: Rows) -> Section:
        number = min(asked_number(request, "round") or overview.counted, overview.counted)
        out = sum(len(round_.open_games) for round_ in overview.division.rounds[:number])
        table = StandingsTable(rows.standings(number), order_by=request.GET.get("sort"))
        return Section(division, number, overview.counted, out, table)

    return _page(request, event, "tournament/public/standings.html", section)


@for_event(Level.READER)
def pairings(request: HttpRequest, event: Event) -> HttpResponse:
    def section(division: Division, overview: Overview, rows: Rows) -> Section:
        rounds = overview.division.rounds
        number = asked_number(request, "round") or overview.on_show
        if not 0 < number <= len(rounds):
            return Section(division, 0, len(rounds), 0, ByTable([]))
        by_name = request.GET.get("by") == "name"
        kind, make = (ByName, rows.by_name) if by_name else (ByTable, rows.by_table)
        table = kind(make(number), order_by=request.GET.get("sort"))
        return Section(division, number, len(rounds), len(rounds[number - 1].open_games), table)

    return _page(request, event, "tournament/public/pairings.html", section)


def _page(
    request: HttpRequest,
    event: Event,
    template: str,
    section: Callable[[Division, Overview, Rows], Section],
) -> HttpResponse:
    def build() -> HttpResponse:
        divisions, sections = list(event.divisions.all()), []
        for division in asked_divisions(request, divisions):
            overview = overview_of(division)
            rows = Rows(division, overview, request.GET.get("q", ""))
            sections.append(section(division, overview, rows))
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
