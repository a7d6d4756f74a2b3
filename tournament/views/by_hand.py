"""Pairing a round by hand."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.web import actor, refusals_to
from tournament.core.namesakes import distinct_names
from tournament.forms.by_hand import GameForm
from tournament.mishaps.descriptions import row_fact
from tournament.models import Division
from tournament.pairing.by_hand import begin_by_hand, unpaired
from tournament.pairing.schedule import entry_to_pair
from tournament.pairing.systems import SYSTEMS
from tournament.pairing.wishes import unmet
from tournament.services import by_hand as service
from tournament.storage.load import load_in_room
from tournament.views.access import for_main_division


@for_main_division(Level.DIRECTOR, lead_on=False)
def by_hand(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    stored = load_in_room(division)
    if not 0 < number <= min(len(stored.rounds) + 1, stored.length or number):
        raise Http404
    if game_id := request.POST.get("split"):
        service.split(division, actor(request), number, game_id)
        return redirect(request.path)
    if "rest" in request.POST:
        service.pair_the_rest(division, actor(request), number)
        return redirect(request.path)
    snapshot = begin_by_hand(stored, number)
    names, waiting = distinct_names(snapshot.players), unpaired(snapshot, number)
    form = GameForm(request.POST or None, snapshot, initial=dict(zip("ab", waiting, strict=False)))
    if form.is_valid():
        with refusals_to(form):
            service.pair(division, actor(request), number, **form.cleaned_data)
            return redirect(request.path)
    reports = service.reported(division, number)
    context = {
        "event": division.event,
        "division": division,
        "title": _("Pair round %(round)d of %(name)s by hand")
        % {"round": number, "name": division.name},
        "round": snapshot.round(number),
        "begun": snapshot is stored,
        "rows": [(g, row_fact(g, names), reports.get(g.id)) for g in snapshot.round(number).games],
        "waiting": [names[player] for player in waiting],
        "form": form,
        "seen": service.version(division, snapshot, number),
        "reports": reports,
        "unmet": unmet(snapshot, number) if snapshot is stored else (),
        "system": SYSTEMS[entry_to_pair(snapshot, number).system],
    }
    return render(request, "tournament/rounds/by_hand.html", context)
