"""The director's desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.models import Level
from tournament.models import Event
from tournament.views.access import for_event


@for_event(Level.SCOREKEEPER)
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "tournament/directing.html", {"event": event})
