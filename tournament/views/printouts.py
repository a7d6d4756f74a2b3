"""The printouts."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from rackside.base.models import Level
from tournament.models import Event
from tournament.published import overview_of
from tournament.tables.sheets import SHEETS, Part
from tournament.views.access import for_event
from tournament.views.public import asked_divisions, asked_number


@for_event(Level.DIRECTOR)
def index(request: HttpRequest, event: Event) -> HttpResponse:
    sheets = {name: one for name, one in SHEETS.items() if event.players_report or not one.private}
    context = {**_context(request, event), "sheets": sheets}
    return render(request, "tournament/print/index.html", context)


@never_cache
@for_event(Level.DIRECTOR)
def sheet(request: HttpRequest, event: Event, name: str) -> HttpResponse:
    if name not in SHEETS:
        raise Http404
    context = {**_context(request, event), "title": SHEETS[name].title, "name": name}
    return render(request, f"tournament/print/{name}.html", context)


def _context(request: HttpRequest, event: Event) -> dict[str, object]:
    divisions, asked = list(event.divisions.all()), asked_number(request, "round")
    parts = [Part(one, overview_of(one), asked) for one in asked_divisions(request, divisions)]
    last = max((len(part.overview.division.rounds) for part in parts), default=0)
    return {"event": event, "divisions": divisions, "parts": parts, "rounds": range(1, last + 1)}
