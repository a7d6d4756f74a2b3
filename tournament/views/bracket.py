"""The brackets of an event's playoffs, for anyone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from tournament.models import Event
from tournament.storage.overviews import overview_of
from tournament.tables.bracket import bracket_view
from tournament.tables.placings import final_places
from tournament.views.access import for_event
from tournament.views.common import asked_divisions


@for_event(Level.READER)
def playoff(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        divisions = list(event.main_divisions)
        views = {division: overview_of(division) for division in divisions}
        sections = [
            (
                bracket_view(division, seeded),
                final_places(division, views[division], seeds_only=False),
            )
            for division in asked_divisions(request, divisions)
            if (seeded := views[division].playoff)
        ]
        context = {
            "event": event,
            "several": len(divisions) > 1,
            "divisions": [division for division in divisions if views[division].playoff],
            "sections": sections,
        }
        return render(request, "tournament/bracket/page.html", context)

    return cached_page(request, event.space, build, ["division"])
