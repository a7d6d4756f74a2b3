"""Entering results: the desk with its queue, and the page of one game."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.rules.profiles import Firsts
from rackside.base.changes import DuplicateRequest
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, posted, refusals_to
from tournament.core.best_words import listed, standing_words
from tournament.core.read_back import read_back
from tournament.core.results import USUAL_SCORES, find_game, names
from tournament.core.round_sheet import RoundSheetRow, sheet, with_distinct_names
from tournament.forms.results import RacksForm, ResultForm, ScoresForm, seen_of
from tournament.models import Division, Event
from tournament.services.desk import PlayoffStatus, playoffs_first
from tournament.services.results import (
    Conflict,
    clear_result,
    record_result,
    seeding_note,
    words_seen,
)
from tournament.storage.load import load
from tournament.views.access import for_division, for_event
from tournament.views.common import warn_of_words


@dataclass(frozen=True)
class InPlay:
    """A division's games that are out, and those that are in from its current round on."""

    division: Division
    current: int
    out: list[RoundSheetRow]
    entered: list[RoundSheetRow]
    earlier: list[RoundSheetRow]  # the round before, whose slips may yet be typed a second time
    published: int
    counts_starts: bool  # whether it matters who won a draw
    playoff: PlayoffStatus | None

    @property
    def several_rounds(self) -> bool:
        return bool(self.playoff) or len({line.round for line in (*self.out, *self.entered)}) > 1

    @property
    def rounds_before(self) -> int:
        """A playoff's games come after those of its division, whose tables they share."""
        return self.playoff.bracket.after if self.playoff else 0


def _in_play(division: Division) -> InPlay:
    snapshot = with_distinct_names(load(division).public)
    playoff = PlayoffStatus(division, snapshot) if snapshot.bracket else None
    now, last = 1 if playoff else snapshot.current, len(snapshot.rounds)
    lines = sheet(snapshot, *range(max(now - 1, 1), last + 1), posted=True)
    out = [line for line in lines if line.game.open]
    entered = [line for line in lines if line.game.played and line.round >= now]
    earlier = [line for line in lines if line.game.played and line.round < now]
    counts_starts = snapshot.profile.firsts is not Firsts.DRAW
    return InPlay(division, now, out, entered, earlier, last, counts_starts, playoff)


@for_event(Level.SCOREKEEPER)
def results(request: HttpRequest, event: Event) -> HttpResponse:
    divisions = [_in_play(division) for division in playoffs_first(event)]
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
        message, totals = _record(request, division, game_id, form)
        return JsonResponse({"saved": True, "message": message, "totals": totals})
    except DuplicateRequest as repeat:
        return JsonResponse({"saved": True, "message": str(repeat)})
    except Conflict as conflict:
        # Scores may replace the other entry only while the game is between the same two players.
        game = conflict.game
        same = request.POST.get("players") == f"{game.a}:{game.b}"
        theirs = seen_of(game) if same or (game.played and "players" not in request.POST) else {}
        return JsonResponse({"saved": False, "message": str(conflict), **theirs})
    except Refusal as refusal:
        return JsonResponse({"saved": False, "message": str(refusal)})


@for_division(Level.SCOREKEEPER)
def result(request: HttpRequest, division: Division, game_id: str, racks: bool) -> HttpResponse:
    snapshot = load(division)
    number, game = find_game(snapshot, game_id)
    line = next(line for line in sheet(snapshot, number, posted=True) if line.game is game)
    form_class = RacksForm if racks else ScoresForm
    form = form_class(posted(request), snapshot, game, b_first=line.b_first)
    if "HX-Request" in request.headers:
        return render(request, "tournament/results/racks_sum.html", {"form": form})
    if form.is_valid():
        with refusals_to(form):
            messages.success(request, "\n".join(_record(request, division, game_id, form)))
            warn_of_words(request, division, game_id, form.words)
            return redirect("results", division.event.slug)
        # Now that they have been shown the other entry, they may overwrite it.
        form.data = {**request.POST.dict(), **seen_of(game)}
    context = {
        "event": division.event,
        "division": division,
        "title": _("%(a)s against %(b)s") % dict(zip("ab", form.names.values(), strict=True)),
        "line": line,
        "read_back": read_back(snapshot, game) if game.played else "",
        "form": form,
        "racks": racks,
        "words": listed(standing_words(game)),
        "words_seen": words_seen(game),
    }
    return render(request, "tournament/results/game.html", context)


@require_POST
@for_division(Level.SCOREKEEPER)
def clear(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    snapshot = clear_result(division, actor(request), game_id, request.POST.get("version", ""))
    a, b = names(snapshot, find_game(snapshot, game_id)[1])
    messages.success(request, _("%(a)s against %(b)s has no result now.") % {"a": a, "b": b})
    return redirect("results", division.event.slug)


def _record(
    request: HttpRequest, division: Division, game_id: str, form: ResultForm
) -> tuple[str, str]:
    """Save it. Returns the result in words, and the players' running totals."""
    version, started = form.cleaned_data["version"], form.cleaned_data["seen_started"]
    snapshot = record_result(division, actor(request), game_id, version, form.result, started)
    said = read_back(snapshot, find_game(snapshot, game_id)[1])
    return ". ".join(filter(None, (said.result, seeding_note(snapshot, game_id)))), said.running
