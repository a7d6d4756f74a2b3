"""Saying who won a draw for the start: just after its slip, or on the page that lists them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.changes import DuplicateRequest
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor
from tournament.core.read_back import read_back
from tournament.core.results import find_game, who_started
from tournament.core.snapshot import Start
from tournament.models import Division, Event
from tournament.services.draws import draw_for_all, record_draw, unrecorded, version_of
from tournament.views.access import for_division, for_event


@for_event(Level.SCOREKEEPER)
def draws(request: HttpRequest, event: Event) -> HttpResponse:
    listed = unrecorded(event)
    context = {"event": event, "draws": listed, "version": version_of(listed)}
    return render(request, "tournament/results/draws.html", context)


@require_POST
@for_division(Level.SCOREKEEPER)
def starter(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    record_draw(division, actor(request), game_id, _started(request))
    return redirect("draws", division.event.slug)


@require_POST
@for_division(Level.SCOREKEEPER)
def slip_starter(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    """Where the desk's script sends the answer to "Who started?". It answers as a slip does."""
    players, published = request.POST.get("players", ""), request.POST.get("published", "")
    try:
        new = record_draw(division, actor(request), game_id, _started(request), players, published)
    except Refusal as refusal:
        saved = isinstance(refusal, DuplicateRequest)
        return JsonResponse({"saved": saved, "message": str(refusal)})
    game = find_game(new, game_id)[1]
    started = _("%(name)s started.") % {"name": who_started(new, game)}
    said = read_back(new, game)
    return JsonResponse(
        {"saved": True, "message": f"{said.result}. {started}", "totals": said.running}
    )


def _started(request: HttpRequest) -> Start:
    if (side := request.POST.get("started", "")) not in (Start.A, Start.B):
        raise Refusal(_("Choose who started."))
    return Start(side)


@require_POST
@for_event(Level.DIRECTOR)
def site_draws(request: HttpRequest, event: Event) -> HttpResponse:
    draw_for_all(event, actor(request))
    messages.success(request, _("The site has drawn. Each round’s page shows the tiles."))
    return redirect("draws", event.slug)
