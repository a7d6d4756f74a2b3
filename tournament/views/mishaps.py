"""Changes and corrections: choose the mishap, fill it in, see what will change, confirm."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from tournament.forms.mishaps import GROUPS, IN_A_PLAYOFF, MISHAPS, mishaps_of, offered
from tournament.models import Division, Event
from tournament.views.access import for_division, for_event
from tournament.views.common import preview_and_confirm


@for_event(Level.DIRECTOR)
def mishaps(request: HttpRequest, event: Event) -> HttpResponse:
    divisions = list(event.divisions.all())
    groups: dict[object, list[tuple[object, ...]]] = {
        row.title: [
            (row.position, key, kind.title, kind.lead) for key, kind in IN_A_PLAYOFF.items()
        ]
        for row in divisions
        if row.source_id
    }
    for group in GROUPS:
        groups[group] = [(divisions[0].position, *each) for each in offered(group, event)]
    return render(request, "tournament/mishaps/mishaps.html", {"event": event, "groups": groups})


@for_division(Level.DIRECTOR)
def mishap(request: HttpRequest, division: Division, key: str) -> HttpResponse:
    if key not in mishaps_of(division):
        if division.source_id and key in MISHAPS:
            raise Refusal(_("That cannot be done in a playoff, which goes by its bracket."))
        raise Http404
    divisions = [other for other in division.event.divisions.all() if key in mishaps_of(other)]
    kind, template = mishaps_of(division)[key], "tournament/mishaps/mishap.html"
    return preview_and_confirm(request, division, kind, template, key=key, divisions=divisions)
