"""The director's desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.access import allowed
from rackside.base.models import Level
from rackside.base.web import actor
from tournament.loading import load
from tournament.models import Event
from tournament.services.desk import Status, share_tables, tables_overlap
from tournament.views.access import for_event


@for_event(Level.SCOREKEEPER)
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    if not allowed(request, event.space, Level.DIRECTOR):
        return redirect("results", event.slug)
    if event.club:
        return redirect("club", event.slug)
    divisions = [Status(division, load(division)) for division in event.divisions.all()]
    context = {"event": event, "divisions": divisions, "overlap": tables_overlap(divisions)}
    return render(request, "tournament/desk/desk.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def number_tables(request: HttpRequest, event: Event) -> HttpResponse:
    share_tables(event, actor(request))
    messages.success(request, _("From its next round, each division has its own tables."))
    return redirect("desk", event.slug)
