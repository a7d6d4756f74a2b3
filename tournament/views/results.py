"""Entering results: the desk with its queue, and the page of one game."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.changes import Repeated
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, posted, refusals_to
from tournament.core.results import USUAL_SCORES, find_game, names, read_back
from tournament.core.sheet import Posting, sheet, told_apart
from tournament.forms.results import RacksForm, ResultForm, ScoresForm
from tournament.loading import load
from tournament.models import Division, Event
from tournament.services.results import Conflict, record_result
from tournament.views.access import for_division, for_event


@dataclass(frozen=True)
class InPlay:
    """A division's games that are out, and those of its current round that are in."""

    division: Division
    current: int
    out: list[Posting]
    entered: list[Posting]


def _in_play(division: Division) -> InPlay:
    snapshot = told_apart(load(division).public)
    now = snapshot.current
    lines = sheet(snapshot, *(r.number for r in snapshot.rounds if r.open_games or r.number == now))
    out = [line for line in lines if line.game.open]
    return InPlay(division, now, out, [line for line in lines if line.game.played])


@for_event(Level.SCOREKEEPER)
def results(request: HttpRequest, event: Event) -> HttpResponse:
    divisions = [_in_play(division) for division in event.divisions.all()]
    context = {"event": event, "divisions": divisions, "usual": USUAL_SCORES}
    return render(request, "tournament/results/entry.html", context)


@require_POST
@for_division(Level.SCOREKEEPER)
def slip(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    """Where the desk's script sends each result. Any answer but this JSON means "send again"."""
    try:
        snapshot = load(division)
        form = ScoresForm(request.POST, snapshot, find_game(snapshot, game_id)[1])
        if not form.is_valid():
            raise Refusal(
                " ".join(str(error) for errors in form.errors.values() for error in errors)
            )
        return JsonResponse({"saved": True, "message": _record(request, division, game_id, form)})
    except Repeated as repeat:
        return JsonResponse({"saved": True, "message": str(repeat)})
    except Conflict as conflict:
        version = conflict.game.version if conflict.game.played else None
        return JsonResponse({"saved": False, "message": str(conflict), "version": version})
    except Refusal as refusal:
        return JsonResponse({"saved": False, "message": str(refusal)})


@for_division(Level.SCOREKEEPER)
def result(request: HttpRequest, division: Division, game_id: str, racks: bool) -> HttpResponse:
    snapshot = load(division)
    number, game = find_game(snapshot, game_id)
    line = next(line for line in sheet(snapshot, number) if line.game is game)
    b_first = line.players[0].number == game.b
    form = (RacksForm if racks else ScoresForm)(posted(request), snapshot, game, b_first=b_first)
    if "HX-Request" in request.headers:
        return render(request, "tournament/results/racks_sum.html", {"form": form})
    if form.is_valid():
        with refusals_to(form):
            messages.success(request, _record(request, division, game_id, form))
            return redirect("results", division.event.slug)
        # Now that they have been shown the other entry, they may overwrite it.
        form.data = {**request.POST.dict(), "version": game.version}
    context = {
        "event": division.event,
        "division": division,
        "title": _("%(a)s against %(b)s") % dict(zip("ab", form.names.values(), strict=True)),
        "line": line,
        "read_back": read_back(snapshot, game) if game.played else "",
        "form": form,
        "racks": racks,
    }
    return render(request, "tournament/results/game.html", context)


@require_POST
@for_division(Level.SCOREKEEPER)
def clear(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    snapshot = record_result(
        division, actor(request), game_id, request.POST.get("version", ""), None
    )
    a, b = names(snapshot, find_game(snapshot, game_id)[1])
    messages.success(request, _("%(a)s against %(b)s is out again.") % {"a": a, "b": b})
    return redirect("results", division.event.slug)


def _record(request: HttpRequest, division: Division, game_id: str, form: ResultForm) -> str:
    version = form.cleaned_data["version"]
    snapshot = record_result(division, actor(request), game_id, version, form.result)
    return read_back(snapshot, find_game(snapshot, game_id)[1])
