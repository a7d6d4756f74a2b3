"""The check of an event: mend a finding, dismiss it, or bring it back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.web import actor
from tournament.models import Division, Event
from tournament.services import check as checking
from tournament.views.access import for_division, for_event


@for_event(Level.DIRECTOR)
def check(request: HttpRequest, event: Event) -> HttpResponse:
    found = checking.check_event(event)
    context = {
        "event": event,
        "check": found,
        "standing": sum(map(len, found.standing.values())),
        "dismissed": sum(map(len, found.dismissed.values())),
    }
    return render(request, "tournament/mishaps/check.html", context)


@require_POST
@for_division(Level.DIRECTOR)
def dismiss(request: HttpRequest, division: Division) -> HttpResponse:
    checking.dismiss(division, actor(request), request.POST.get("finding", ""))
    return redirect("check", division.event.slug)


@require_POST
@for_event(Level.DIRECTOR)
def dismiss_all(request: HttpRequest, event: Event) -> HttpResponse:
    checking.dismiss_all(event, actor(request))
    return redirect("check", event.slug)


@require_POST
@for_division(Level.DIRECTOR)
def bring_back(request: HttpRequest, division: Division) -> HttpResponse:
    checking.bring_back(division, actor(request), request.POST.get("finding", ""))
    return redirect("check", division.event.slug)
