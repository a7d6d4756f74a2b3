"""A division's schedule and wishes."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from rackside.base.web import actor, posted, refusals_to
from tournament.core.snapshot import Snapshot
from tournament.forms.plan import ApartForm, FixedForm, OptionsForm, StageForm
from tournament.loading import load
from tournament.models import Division
from tournament.pairing import planning
from tournament.pairing.schedule import spans
from tournament.pairing.systems import SYSTEMS
from tournament.store import edit
from tournament.views.access import for_division


@for_division(Level.DIRECTOR)
def plan(request: HttpRequest, division: Division) -> HttpResponse:
    snapshot = load(division)
    kinds = (StageForm, FixedForm, ApartForm, OptionsForm)
    forms = {kind.prefix: kind(posted(request), snapshot) for kind in kinds}
    for form in forms.values():
        if form.is_valid():
            with refusals_to(form):
                return _save(request, division, form.applied)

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
        "fixed": [(wish, names(wish.players), digest(wish)) for wish in snapshot.plan.fixed],
        "apart": [(group, names(group.players), digest(group)) for group in snapshot.plan.apart],
    }
    return render(request, "tournament/plan/plan.html", context)


@require_POST
@for_division(Level.DIRECTOR)
def remove(request: HttpRequest, division: Division) -> HttpResponse:
    return _save(request, division, partial(planning.without, key=request.POST.get("item", "")))


@require_POST
@for_division(Level.DIRECTOR)
def propose(request: HttpRequest, division: Division) -> HttpResponse:
    return _save(request, division, planning.with_proposed_schedule)


def _save(
    request: HttpRequest, division: Division, function: Callable[[Snapshot], Snapshot]
) -> HttpResponse:
    summary = phrase("Changed the schedule or wishes of %(name)s", name=division.name)
    edit(division, actor(request), summary, function)
    messages.success(request, _("Saved. It holds for the rounds that are not paired yet."))
    return redirect("plan", division.event.slug, division.position)
