"""A division's rounds: pair one, look over its draft, publish it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.access import allowed, signed_in
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, posted, refusals_to
from tournament.core.round_sheet import sheet, with_distinct_names
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.forms.rounds import PairForm, SwapForm
from tournament.models import Division
from tournament.pairing import basis, review, schedule, wishes
from tournament.pairing.explain import explain
from tournament.pairing.foresight import Foresight
from tournament.pairing.systems import SYSTEMS, system_named
from tournament.services import rounds
from tournament.services.self_reports import pending
from tournament.storage.load import load, load_in_room
from tournament.tasks.pairing import pair_round
from tournament.views.access import for_division, for_main_division


@for_main_division(Level.SCOREKEEPER)
def in_hand(request: HttpRequest, division: Division) -> HttpResponse:
    """Leads to the division's first draft, or else to its round in play."""
    snapshot, event = load(division), division.event
    directing = allowed(request, event.space, Level.DIRECTOR)
    if directing and snapshot.public is not snapshot:
        return _to_round(division, len(snapshot.public.rounds) + 1)
    if snapshot.current or (directing and not event.club):
        return _to_round(division, snapshot.current or 1)
    messages.info(request, _("No round is published yet"))
    return redirect("desk", event.slug)


@for_division(Level.SCOREKEEPER)
def round_page(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    if division.source_id:  # the results desk lists every game of a playoff
        return redirect("results", division.event.slug)
    directing = allowed(request, division.event.space, Level.DIRECTOR)
    snapshot = with_distinct_names(load_in_room(division) if directing else load(division).public)
    if not 0 < number <= len(snapshot.rounds):
        if directing and number == len(snapshot.rounds) + 1:
            return redirect("pair", division.event.slug, division.position, number)
        raise Http404
    round_ = snapshot.round(number)
    system = SYSTEMS.get(round_.system)
    before = {row.player.number: row for row in standings(snapshot.after(number - 1))}
    rows = sheet(snapshot, number)
    lines = [
        (line, [(p, before[p.number]) for p in line.players], reasons)
        for line, reasons in zip(rows, explain(snapshot, rows), strict=True)
    ]
    context = _context(division, snapshot, number) | {
        "round": round_,
        "system": system,
        "lines": lines,
        "directing": directing,
        "clinching": system and system.closing and Foresight.of(snapshot.ranking).note,
    }
    if directing and (round_.open_games or not round_.published):
        unpaired = [] if division.event.club else wishes.left_unpaired(snapshot, number)
        context["unmet"] = [*unpaired, *wishes.unmet(snapshot, number)]
    if round_.published:
        context["corrected"] = basis.RESULTS in basis.changes(snapshot, round_)
    else:
        context["seen"] = basis.version(snapshot, number)
        context["stale"] = basis.changes(snapshot, round_)
        context["summary"] = review.summary(snapshot, number)
        context["form"] = SwapForm(None, snapshot, number)
    return render(request, "tournament/rounds/round.html", context)


@for_main_division(Level.DIRECTOR, lead_on=False)
def pair(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    snapshot = load(division)
    if "again" in request.POST:
        system, wait = rounds.settings_again(snapshot, actor(request), number)
        return _start_pairing(request, division, number, system, wait=wait, again=True)
    if number != len(snapshot.rounds) + 1:
        if request.method == "POST" and number <= len(snapshot.rounds):
            messages.info(request, _("Round %(round)d is paired already.") % {"round": number})
        return _to_round(division, min(number, len(snapshot.rounds) + 1))
    entry = schedule.next_entry(snapshot)
    form = PairForm(posted(request), initial={"system": entry.system})
    if form.is_valid():
        with refusals_to(form):
            system, anyway = form.cleaned_data["system"], form.cleaned_data["anyway"]
            return _start_pairing(request, division, number, system, wait=not anyway)
    reports = {reported.game_id: reported for reported in pending(division.event)}
    out = [
        (line, reports.get(line.game.id))
        for line in sheet(
            with_distinct_names(snapshot), *(r.number for r in snapshot.rounds if r.open_games)
        )
        if line.game.open
    ]
    context = _context(division, snapshot, number)
    context |= {"form": form, "out": out, "scheduled": SYSTEMS[entry.system]}
    return render(request, "tournament/rounds/pair.html", context)


def _start_pairing(
    request: HttpRequest,
    division: Division,
    number: int,
    system: str,
    *,
    wait: bool,
    again: bool = False,
) -> HttpResponse:
    if system_named(system).slow:
        job = pair_round(division=division.pk, number=number, system=system, wait=wait, again=again)
        title = _("Pairing round %(round)d") % {"round": number}
        back = reverse("round", args=[division.event.slug, division.position, number])
        seen = actor(request).seen or basis.version(load(division), number)
        return redirect(job.start(signed_in(request), title, back, seen))
    rounds.pair(division, actor(request), number, system, wait=wait, again=again)
    return _to_round(division, number)


@require_POST
@for_main_division(Level.DIRECTOR, lead_on=False)
def publish(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    rounds.publish(division, actor(request), number)
    messages.success(request, _("Round %(round)d is published.") % {"round": number})
    return redirect("desk", division.event.slug)


@require_POST
@for_main_division(Level.DIRECTOR, lead_on=False)
def discard(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    rounds.discard(division, actor(request), number)
    return _to_round(division, number)


@require_POST
@for_main_division(Level.DIRECTOR, lead_on=False)
def swap(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    old = load(division)
    if not 0 < number <= len(old.rounds):
        raise Http404
    form = SwapForm(request.POST, old, number)
    if not form.is_valid():
        raise Refusal(_("Choose two players from different games."))
    new = rounds.swap(division, actor(request), number, **form.cleaned_data)
    was, now = review.summary(old, number), review.summary(new, number)
    cost = _(
        "Swapped. Repeats: %(repeats)s. Widest gap in wins: %(gap)s. "
        "Both due the same start: %(clashes)s."
    )
    figures = {
        "repeats": f"{was.repeats} → {now.repeats}",
        "gap": f"{was.widest_gap:g} → {now.widest_gap:g}",
        "clashes": f"{was.clashes} → {now.clashes}",
    }
    messages.info(request, cost % figures)
    return _to_round(division, number)


def _to_round(division: Division, number: int) -> HttpResponse:
    return redirect("round", division.event.slug, division.position, number)


def _context(division: Division, snapshot: Snapshot, number: int) -> dict[str, object]:
    words = {"round": number, "name": division.name}
    return {
        "event": division.event,
        "division": division,
        "snapshot": snapshot,
        "number": number,
        "title": _("Division %(name)s, round %(round)d") % words,
    }
