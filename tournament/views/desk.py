"""The director's desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rackside.base.access import allowed
from rackside.base.models import Level
from tournament.loading import load
from tournament.models import Event
from tournament.services.desk import Status
from tournament.views.access import for_event


@for_event(Level.SCOREKEEPER)
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    if not allowed(request, event.space, Level.DIRECTOR):
        return redirect("results", event.slug)
    if event.club:
        return redirect("club", event.slug)
    divisions = [Status(division, load(division)) for division in event.divisions.all()]
    return render(request, "tournament/desk/desk.html", {"event": event, "divisions": divisions})
