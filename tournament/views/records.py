"""Recording a pairing move by move."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms.records import GcgField
from games.rules import Game as Played
from games.rules import read_gcg
from games.rules.gcg.reading import GcgFile
from games.views.annotating import Setting, annotate
from games.views.records import tell_problems
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, posted, previous_page, refusals_to
from tournament.core.results import find_game, names
from tournament.core.snapshot import Start
from tournament.core.starts import Starts
from tournament.loading import load
from tournament.models import Division, Pairing
from tournament.services.records import Link, begin_record, link_of, pairings_of, starter_by_name
from tournament.views.access import for_division


class BeginForm(forms.Form):
    def __init__(self, request: HttpRequest, a: str, b: str, start: Start) -> None:
        super().__init__(posted(request), request.FILES or None, initial={"started": start})
        self.names = a, b
        self.fields["started"] = forms.ChoiceField(
            label=_("Who goes first?"),
            choices=[(Start.A, a), (Start.B, b)],
            required=False,
            widget=forms.RadioSelect,
        )
        self.fields["file"] = GcgField(
            required=False, help_text=_("Only if the game was recorded in another program.")
        )

    def starter(self, file: GcgFile | None) -> Start:
        """A file that names the players knows best."""
        by_name = starter_by_name(file.game, *self.names) if file else Start.UNKNOWN
        if by_name is not Start.UNKNOWN:
            return by_name
        if not self.cleaned_data["started"]:
            raise Refusal(_("Choose who goes first."))
        return Start(self.cleaned_data["started"])


@for_division(Level.SCOREKEEPER)
def record(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    pairing = _pairing(division, game_id)
    if pairing.record is None:
        return _begin(request, division, pairing)
    context: dict[str, object] = {"event": division.event, "division": division, "pairing": pairing}

    def notice(played: Played) -> str:
        values = {**context, "link": Link(pairing, played)}
        return render_to_string("tournament/records/result.html", values, request)

    setting = Setting(
        "tournament/records/annotate.html",
        {**context, "layout": "tournament/directing.html"},
        division.word_list,
        notice,
        saved=lambda writer, played: Link(pairing, played).settle(writer),
    )
    return annotate(request, pairing.record, setting)


@for_division(Level.SCOREKEEPER)
def begin(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    return _begin(request, division, _pairing(division, game_id))


def _begin(request: HttpRequest, division: Division, pairing: Pairing) -> HttpResponse:
    snapshot, event = load(division), division.event
    number, game = find_game(snapshot, pairing.pk)
    call, (a, b) = Starts(snapshot.after(number)).calls[game.id], names(snapshot, game)
    form = BeginForm(request, a, b, call.start)
    if form.is_valid():
        with refusals_to(form):
            if request.POST.get("replaces", "") != (game.record or ""):
                raise Refusal(_("Somebody has just begun this record. Begin again to replace it."))
            data = form.cleaned_data["file"]
            file = read_gcg(data, snapshot.profile) if data else None
            played = file.game if file else None
            begin_record(division, actor(request), game.id, form.starter(file), played)
            if file:
                tell_problems(request, file)
                if file.game.profile.going_out != snapshot.profile.going_out:
                    text = _("The file counts the last rack by another rule than this event’s.")
                    messages.warning(request, text)
            return redirect("record-pairing", event.slug, division.position, game.id)
    context = {"event": event, "division": division, "pairing": pairing, "call": call}
    return render(request, "tournament/records/begin.html", {**context, "form": form})


@require_POST
@for_division(Level.DIRECTOR)
def decide(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    """The director's answer, where a record and its pairing have different results."""
    link = link_of(_pairing(division, game_id))
    if request.POST.getlist("scores") != list(map(str, link.scores or ())):
        raise Refusal(_("The record has just changed. Look at it again."))
    if "keep" in request.POST:
        link.decline(actor(request))
    else:
        link.use(actor(request), request.POST.get("version", ""))
    return redirect(previous_page(request))


def _pairing(division: Division, game_id: str) -> Pairing:
    return get_object_or_404(pairings_of(division.event), round__division=division, pk=game_id)
