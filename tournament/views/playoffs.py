"""Directing a playoff: beginning it, its settings, its next games, and keeping its seeds."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, posted, previous_page, refusals_to
from tournament.core.round_sheet import with_distinct_names
from tournament.forms.mishaps import IN_A_PLAYOFF
from tournament.forms.mishaps.seeds import Begin
from tournament.forms.playoffs import PlayoffForm
from tournament.mishaps.playoffs import seeding_round
from tournament.models import Division
from tournament.services import playoffs
from tournament.storage.load import load
from tournament.views.access import for_division, for_main_division
from tournament.views.common import preview_and_confirm


@for_main_division(Level.DIRECTOR)
def settings(request: HttpRequest, division: Division) -> HttpResponse:
    event, playoff = division.event, load(division).playoff
    playoffs.check_possible(event)
    if request.method == "GET" and not playoff:
        try:
            seeding_round(load(division))
        except Refusal as why:  # the menu offers this page all day
            context = {"event": event, "division": division, "title": Begin.title, "why": why}
            return render(request, "tournament/playoff/not_yet.html", context)
    # A form that was opened to begin one is told that there is one, and changes no setting.
    if not (playoff and playoff.bracket) or "top" in request.POST:
        return preview_and_confirm(request, division, Begin, "tournament/playoff/begin.html")
    row, form = event.divisions.get(source=division), PlayoffForm(posted(request), playoff.bracket)
    if form.is_valid():
        with refusals_to(form):
            playoffs.update(division, actor(request), form.applied)
            messages.success(request, _("Saved."))
            return redirect("desk", event.slug)
    context = {
        "event": event,
        "division": row,
        "title": row.title,
        "form": form,
        "seeds": with_distinct_names(playoff).players,
        "mishaps": {key: IN_A_PLAYOFF[key].title for key in ("decline", "seed-again", "call-off")},
    }
    return render(request, "tournament/playoff/settings.html", context)


@require_POST
@for_division(Level.DIRECTOR)
def pair(request: HttpRequest, division: Division) -> HttpResponse:
    if not division.source_id:
        raise Http404
    playoffs.pair_next(division, actor(request))
    return redirect(previous_page(request))


@require_POST
@for_main_division(Level.DIRECTOR)
def keep_seeds(request: HttpRequest, division: Division) -> HttpResponse:
    playoffs.keep_seeds(division, actor(request))
    messages.success(request, _("The seeds stay as they are."))
    return redirect("desk", division.event.slug)
