"""The director's prize list."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.text import name_list
from rackside.base.plain.values import digest
from rackside.base.web import actor, posted, refusals_to
from tournament.core.prizes.kinds import KINDS
from tournament.core.prizes.titles import title
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.core.statistics import class_standings
from tournament.forms.classes import ClassesForm
from tournament.forms.prizes import AddForm, OrderForm, PrizeForm
from tournament.models import Division
from tournament.services import prizes
from tournament.storage.load import load
from tournament.storage.prizegiving import prizegiving, words_in_doubt
from tournament.views.access import for_main_division


@for_main_division(Level.DIRECTOR)
def prize_list(request: HttpRequest, division: Division) -> HttpResponse:
    snapshot, sent = load(division), {request.POST.get("form"): request.POST}
    add, order = AddForm(sent.get("add"), snapshot), OrderForm(sent.get("order"), snapshot)
    classes = ClassesForm(sent.get("classes"), snapshot)
    if classes.is_valid():
        with refusals_to(classes):
            if left := prizes.cut_classes(division, actor(request), classes.cut_at, classes.cut_by):
                text = _("These have no class, as their age or grade is not known: %(names)s.")
                messages.warning(request, text % {"names": name_list(left)})
            return _back(request, division, _("The classes are cut."))
    if add.is_valid():
        with refusals_to(add):
            prizes.edit_prizes(division, actor(request), add.apply)
            return _back(request, division)
    if order.is_bound:
        # The turns that were typed mean nothing against another list.
        prizes.expect_list(actor(request), snapshot.prize_list)
    if order.is_valid():
        prizes.reorder_prizes(division, actor(request), order.prize_list())
        return _back(request, division)
    giving = prizegiving(division)
    won = {position: award for award in giving.awards for position in award.prizes}
    listed = snapshot.prize_list.prizes
    context = {
        "event": division.event,
        "division": division,
        "currency": snapshot.prize_list.currency,
        "rows": [(title(p), p, won.get(at), order.turns(at)) for at, p in enumerate(listed)],
        "total": giving.offered,
        "several": len(giving.event) > 1,
        "warning": giving.warning if snapshot.playoff else "",
        "doubts": words_in_doubt(giving),
        "classes": class_standings(standings(snapshot)).items(),
        "forms": {"add": add, "order": order, "classes": classes},
        "seen": {"order": digest(snapshot.prize_list), "classes": prizes.classes_seen(snapshot)},
    }
    return render(request, "tournament/prizes/list.html", context)


@for_main_division(Level.DIRECTOR)
def prize(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    snapshot = _holding(division, number)
    form = PrizeForm(posted(request), snapshot, number - 1)
    if form.is_valid():
        with refusals_to(form):
            prizes.change_prize(division, actor(request), number - 1, form.apply)
            return _back(request, division)
    context = {
        "event": division.event,
        "division": division,
        "number": number,
        "form": form,
        "title": title(form.prize),
        "seen": digest(form.prize),
        "rule": KINDS[form.prize.kind].rule,
        "several": len(division.event.main_divisions) > 1,
    }
    return render(request, "tournament/prizes/prize.html", context)


@require_POST
@for_main_division(Level.DIRECTOR)
def remove_prize(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    _holding(division, number)
    prizes.remove_prize(division, actor(request), number - 1)
    return _back(request, division)


def _holding(division: Division, number: int) -> Snapshot:
    snapshot = load(division)
    if not 1 <= number <= len(snapshot.prize_list.prizes):
        raise Http404
    return snapshot


def _back(request: HttpRequest, division: Division, message: str = "") -> HttpResponse:
    messages.success(request, message or _("The prize list is saved."))
    return redirect("prize-list", division.event.slug, division.position)
