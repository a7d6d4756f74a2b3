"""Copying an event, and giving one division's schedule or prize list to the others."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.access import signed_in
from rackside.base.changes import DuplicateRequest
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import name_list
from rackside.base.web import actor, posted, refusals_to
from tournament.forms.copying import CopyForm
from tournament.models import Division, Event
from tournament.services import all_divisions
from tournament.services.copying import copy_event
from tournament.views.access import for_event, for_main_division


@for_event(Level.DIRECTOR)
def copy(request: HttpRequest, event: Event) -> HttpResponse:
    user, form = signed_in(request), CopyForm(posted(request), event)
    if user.may_create and form.is_valid():
        with refusals_to(form):
            made, warnings = copy_event(event, actor(request), user, **form.cleaned_data)
            messages.success(request, _("This is the copy of %(name)s.") % {"name": event.name})
            for warning in warnings:
                messages.warning(request, warning)
            return redirect("desk" if made.entries.exists() else "roster", made.slug)
    context = {"event": event, "form": form, "may_create": user.may_create}
    return render(request, "tournament/copying/event.html", context)


@for_main_division(Level.DIRECTOR)
def to_all(request: HttpRequest, division: Division, of: str) -> HttpResponse:
    part = all_divisions.SCHEDULE if of == "schedule" else all_divisions.PRIZES
    refusal, ticked = "", request.POST.getlist("division")
    if request.method == "POST":
        try:
            outcomes = all_divisions.apply_to(division, actor(request), part, ticked)
        except DuplicateRequest:
            raise
        except Refusal as error:
            refusal = str(error)
        else:
            done = (o.division.name for o in outcomes if o.new and o.division.pk in ticked)
            text = _("Applied to these divisions: %(names)s. You can undo it under History.")
            messages.success(request, text % {"names": name_list(done)})
            for outcome in (each for each in outcomes if each.refusal):
                values = {"name": outcome.division.name, "reason": outcome.refusal}
                messages.warning(request, _("Division %(name)s is as it was. %(reason)s") % values)
            return redirect(part.page, division.event.slug, division.position)
    outcomes = all_divisions.outcomes(division, part)
    context = {
        "event": division.event,
        "division": division,
        "part": part,
        "outcomes": outcomes,
        "seen": all_divisions.version(outcomes, part),
        "possible": any(outcome.new for outcome in outcomes),
        "refusal": refusal,
        "ticked": ticked,
    }
    return render(request, "tournament/copying/to_all.html", context)
