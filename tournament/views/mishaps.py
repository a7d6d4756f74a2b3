"""Something went wrong: choose the mishap, fill it in, see what will change, confirm."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rackside.base.models import Level
from rackside.base.web import actor, posted
from tournament.core.check import findings
from tournament.forms.mishaps import GROUPS, MISHAPS, offered
from tournament.loading import load
from tournament.models import Division, Event
from tournament.services.mishaps import mend
from tournament.views.access import for_division, for_event


@for_event(Level.DIRECTOR)
def mishaps(request: HttpRequest, event: Event) -> HttpResponse:
    groups = {group: offered(group, event) for group in GROUPS}
    context = {"event": event, "division": event.divisions.first(), "groups": groups}
    return render(request, "tournament/day/mishaps.html", context)


@for_division(Level.DIRECTOR)
def mishap(request: HttpRequest, division: Division, key: str) -> HttpResponse:
    if key not in MISHAPS:
        raise Http404
    event, shown = division.event, request.POST.get("shown")
    if shown and (
        done := mend(
            event, actor(request), shown, lambda: MISHAPS[key](request.POST, division).remedy()
        )
    ):
        messages.success(request, str(done.summary))
        return redirect("desk", event.slug)
    form = MISHAPS[key](posted(request), division, initial=request.GET.dict())
    context = {
        "event": event,
        "division": division,
        "divisions": event.divisions.all(),
        "key": key,
        "title": form.title,
        "form": form,
        "remedy": form.remedy(),
        "stale": bool(shown),
    }
    return render(request, "tournament/day/mishap.html", context)


@for_event(Level.DIRECTOR)
def check(request: HttpRequest, event: Event) -> HttpResponse:
    found = {division: findings(load(division)) for division in event.divisions.all()}
    context = {"event": event, "found": found, "clean": not any(found.values())}
    return render(request, "tournament/day/check.html", context)
