"""The director's prize list, and the script for the ceremony."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.i18n import phrase
from rackside.base.web import actor, posted
from tournament.core.classes import with_classes
from tournament.core.prize_list import PrizeList
from tournament.core.prizes import awards
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.core.statistics import class_standings
from tournament.forms.classes import ClassesForm
from tournament.forms.prizes import AddForm, OrderForm, PrizeForm
from tournament.loading import load
from tournament.models import Division
from tournament.services.prizes import save_prizes
from tournament.store import edit
from tournament.views.access import for_division
from tournament.views.reports import prize_winners


@for_division(Level.DIRECTOR)
def prize_list(request: HttpRequest, division: Division) -> HttpResponse:
    snapshot, sent = load(division), {request.POST.get("form"): request.POST}
    add, order = AddForm(sent.get("add"), snapshot), OrderForm(sent.get("order"), snapshot)
    classes = ClassesForm(sent.get("classes"), snapshot)
    if classes.is_valid():
        summary = phrase("Cut division %(name)s into classes", name=division.name)
        edit(division, actor(request), summary, lambda old: with_classes(old, classes.floors))
        return _back(request, division, _("The classes are cut."))
    for form in (add, order):
        if form.is_valid():
            return _save(request, division, form.seen, form.prize_list())
    won = {position: award for award in awards(snapshot) for position in award.prizes}
    prizes = snapshot.prize_list.prizes
    context = {
        "event": division.event,
        "division": division,
        "currency": snapshot.prize_list.currency,
        "rows": [(prize, won[at], order.turns(at)) for at, prize in enumerate(prizes)],
        "total": sum(prize.cents for prize in prizes),
        "classes": class_standings(standings(snapshot)).items(),
        "forms": {"add": add, "order": order, "classes": classes},
    }
    return render(request, "tournament/prizes/list.html", context)


@for_division(Level.DIRECTOR)
def prize(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    snapshot = _holding(division, number)
    form = PrizeForm(posted(request), snapshot, number - 1)
    if form.is_valid():
        return _save(request, division, form.seen, form.prize_list())
    context = {"event": division.event, "division": division, "number": number, "form": form}
    return render(request, "tournament/prizes/prize.html", {**context, "title": form.prize.title})


@require_POST
@for_division(Level.DIRECTOR)
def remove_prize(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    old = _holding(division, number).prize_list
    new = replace(old, prizes=old.prizes[: number - 1] + old.prizes[number:])
    return _save(request, division, request.POST.get("version", ""), new)


@for_division(Level.DIRECTOR)
def ceremony(request: HttpRequest, division: Division) -> HttpResponse:
    context = {"event": division.event, "division": division, **prize_winners(load(division))}
    return render(request, "tournament/prizes/ceremony.html", context)


def _holding(division: Division, number: int) -> Snapshot:
    snapshot = load(division)
    if not 1 <= number <= len(snapshot.prize_list.prizes):
        raise Http404
    return snapshot


def _save(request: HttpRequest, division: Division, version: str, new: PrizeList) -> HttpResponse:
    save_prizes(division, actor(request), version, new)
    return _back(request, division, _("The prize list is saved."))


def _back(request: HttpRequest, division: Division, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("prize-list", division.event.slug, division.position)
