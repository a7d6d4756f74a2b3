"""The director's desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.access import allowed
from rackside.base.models import Level
from rackside.base.web import actor
from tournament.models import Event
from tournament.services.closing import Closing
from tournament.services.desk import Day, Status, Step, share_tables, tables_overlap
from tournament.storage.load import load
from tournament.views.access import for_event


@for_event(Level.SCOREKEEPER)
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    if not allowed(request, event.space, Level.DIRECTOR):
        return redirect("results", event.slug)
    if event.club:
        return redirect("club", event.slug)
    day = Day.of(event)
    context = {
        "event": event,
        "day": day,
        "overlap": tables_overlap(day.mains),
        "closing": Closing(event, day) if day.step is Step.FINISH and not day.to_seed else None,
    }
    return render(request, "tournament/desk/desk.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def number_tables(request: HttpRequest, event: Event) -> HttpResponse:
    share_tables(event, actor(request))
    messages.success(request, _("Each division has its own tables, and drafts have moved to them."))
    if any(Status(division, load(division)).out for division in event.main_divisions):
        caution = _(
            "Published games stay where they are. Until they have results, a round that is paired "
            "ahead may have to use other tables."
        )
        messages.warning(request, caution)
    return redirect("desk", event.slug)
