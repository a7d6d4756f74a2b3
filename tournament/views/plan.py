"""A division's schedule and wishes."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.values import digest
from rackside.base.web import actor, posted, refusals_to
from tournament.forms.plan import ApartForm, FixedForm, OptionsForm, ScheduleEntryForm
from tournament.mishaps.descriptions import schedule_facts
from tournament.models import Division
from tournament.pairing import planning
from tournament.pairing.schedule import proposed_afresh, spans, version
from tournament.pairing.systems import SYSTEMS
from tournament.pairing.table_notes import listed_twice
from tournament.services.plan import proposal_offer, update_plan, update_schedule
from tournament.storage.load import load, load_in_room
from tournament.views.access import for_main_division


@for_main_division(Level.DIRECTOR)
def plan(request: HttpRequest, division: Division) -> HttpResponse:
    snapshot = load(division)
    kinds = (ScheduleEntryForm, FixedForm, ApartForm, OptionsForm)
    forms = {kind.prefix: kind(posted(request), snapshot) for kind in kinds}
    for form in forms.values():
        if form.is_valid():
            with refusals_to(form):
                update = update_schedule if isinstance(form, ScheduleEntryForm) else update_plan
                update(division, actor(request), form.applied)
                return _saved(
                    request, division, moved=load(division).plan.tables != snapshot.plan.tables
                )

    def names(players: tuple[int, ...]) -> list[str]:
        return [snapshot.by_number[n].name for n in players if n in snapshot.by_number]

    context = {
        "title": _("Schedule and wishes"),
        "event": division.event,
        "division": division,
        "snapshot": snapshot,
        "forms": forms,
        "refused": any(form.errors for form in forms.values()),
        "stages": [(s, last, SYSTEMS.get(s.system), digest(s)) for s, last in spans(snapshot)],
        "seen": version(snapshot),
        "offer": proposal_offer(snapshot),
        "proposal": schedule_facts(proposed_afresh(snapshot)),
        "fixed": [(wish, names(wish.players), digest(wish)) for wish in snapshot.plan.fixed],
        "apart": [(group, names(group.players), digest(group)) for group in snapshot.plan.apart],
    }
    return render(request, "tournament/plan/plan.html", context)


@require_POST
@for_main_division(Level.DIRECTOR)
def remove(request: HttpRequest, division: Division) -> HttpResponse:
    key = request.POST.get("item", "")
    update_plan(division, actor(request), partial(planning.without, key=key))
    return _saved(request, division)


@require_POST
@for_main_division(Level.DIRECTOR)
def propose(request: HttpRequest, division: Division) -> HttpResponse:
    function = planning.with_schedule_kept if "keep" in request.POST else proposed_afresh
    update_schedule(division, actor(request), function)
    return _saved(request, division)


def _saved(request: HttpRequest, division: Division, *, moved: bool = False) -> HttpResponse:
    if moved:
        message = _("Saved. Drafts follow the new tables, and published games stay where they are.")
        messages.success(request, message)
        for note in listed_twice(load_in_room(division)):
            messages.warning(request, note)
    else:
        messages.success(request, _("Saved. It holds for the rounds that are not paired yet."))
    return redirect("plan", division.event.slug, division.position)
