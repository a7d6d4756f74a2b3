"""Recording a pairing move by move."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.rules import Game, read_gcg
from games.rules.gcg.reading import GcgFile
from games.views.annotating import AnnotatorContext, annotate
from games.views.records import tell_problems
from rackside.base.access import allowed, signed_in
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, offer_way_on, posted, previous_page, refusals_to
from tournament.core.snapshot import Start
from tournament.core.starts import Starts
from tournament.forms.records import BeginForm, WhoIsWhoForm
from tournament.models import Division, Pairing
from tournament.services import records
from tournament.services.previews import Preview
from tournament.services.recorded_pairings import (
    RecordedPairing,
    address,
    link_of,
    loose_records,
    names_of,
    pairings_of,
)
from tournament.storage.load import load
from tournament.views.access import for_division


@for_division(Level.SCOREKEEPER)
def record(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    pairing = _pairing(division, game_id)
    shown = (request.POST or request.GET).get("record")  # by a page that may have been left open
    if (shown and shown != pairing.record_id) or (request.POST and pairing.record is None):
        return _taken_off(request, pairing)
    if pairing.record is None:
        return _ask_to_begin(request, pairing)
    context: dict[str, object] = {"event": division.event, "division": division, "pairing": pairing}

    def notice(played: Game) -> str:
        # Read again, since the turn may just have given the pairing its result.
        link = RecordedPairing(_pairing(division, game_id), played)
        values = {**context, "link": link}
        return render_to_string("tournament/records/notices.html", values, request)

    setting = AnnotatorContext(
        template="tournament/records/annotate.html",
        context={**context, "layout": "tournament/directing.html"},
        notice=notice,
        saved=partial(records.after_turn, pairing),
    )
    return annotate(request, pairing.record, setting)


def _taken_off(request: HttpRequest, pairing: Pairing) -> HttpResponse:
    way_on = _("Open the new record") if pairing.record else _("Begin a new record")
    offer_way_on(request, address(pairing, "record-pairing"), way_on)
    text = _("This record was taken off its pairing. A director can bring it back from History.")
    return render(request, "base/refusal.html", {"refusal": text}, status=422)


@for_division(Level.SCOREKEEPER)
def begin(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    """Setting a record up: its first turn or a file, its seats, its rules, or taking it off."""
    pairing = _pairing(division, game_id)
    for button, mend in (("swap", records.swap_seats), ("rules", records.take_over_rules)):
        if button in request.POST:
            mend(division, actor(request), game_id, _directs(request, pairing))
            return _to("record-pairing", pairing)
    if "off" in request.POST:
        records.take_off(division, actor(request), game_id, _directs(request, pairing))
        messages.success(request, _("The record is off its pairing. History can bring it back."))
        return _to("record-begin", pairing)
    if "upload" in request.GET:
        return _ask_who_is_who(request, pairing)
    return _ask_to_begin(request, pairing)


def _ask_to_begin(request: HttpRequest, pairing: Pairing) -> HttpResponse:
    call = Starts(load(pairing.round.division).after(pairing.round.number)).calls[pairing.pk]
    form = BeginForm(posted(request), request.FILES, names_of(pairing), call.start)
    if form.is_valid():
        with refusals_to(form):
            started = Start(form.cleaned_data["started"] or Start.UNKNOWN)
            if not (data := form.cleaned_data["file"]):
                return _begin(request, pairing, started)
            _read(data, pairing)
            preview = Preview(signed_in(request), pairing.pk)
            preview.keep(started, data)
            return _to("record-begin", pairing, f"?upload={preview.token}")
    loose = loose_records(pairing.round.division.event)
    return _question(request, pairing, "begin.html", form=form, call=call, loose=loose)


def _ask_who_is_who(request: HttpRequest, pairing: Pairing) -> HttpResponse:
    # The file is kept after it is saved, so that the form sent twice finds it done already.
    preview = Preview(signed_in(request), pairing.pk, request.GET["upload"])
    if (chosen := preview.value(Start)) is None:
        messages.error(request, _("That upload is no longer kept. Choose the file again."))
        return _to("record-begin", pairing)
    file = _read(preview.attachment(), pairing)
    form = WhoIsWhoForm(posted(request), file.game, names_of(pairing), chosen)
    if form.is_valid():
        with refusals_to(form):
            response = _begin(request, pairing, Start(form.cleaned_data["started"]), file.game)
            tell_problems(request, file)
            return response
    return _question(request, pairing, "upload.html", form=form, file=file)


def _read(data: bytes, pairing: Pairing) -> GcgFile:
    file = read_gcg(data, pairing.round.division.event.profile)
    if len(file.game.players) > 2:
        raise Refusal(_("That file has more than two players."))
    return file


def _begin(
    request: HttpRequest, pairing: Pairing, started: Start, upload: Game | None = None
) -> HttpResponse:
    division, director = pairing.round.division, _directs(request, pairing)
    records.begin_record(division, actor(request), pairing.pk, started, upload, director)
    return _to("record-pairing", pairing)


def _question(request: HttpRequest, pairing: Pairing, page: str, **own: object) -> HttpResponse:
    link = link_of(pairing) if pairing.record else None
    context = {
        "event": pairing.round.division.event,
        "division": pairing.round.division,
        "pairing": pairing,
        "names": names_of(pairing),
        "link": link,
        "closed": link and link.played.finished and not _directs(request, pairing),
        "seen": records.beginning_seen(pairing),
    }
    return render(request, f"tournament/records/{page}", context | own)


@require_POST
@for_division(Level.DIRECTOR)
def decide(request: HttpRequest, division: Division, game_id: str) -> HttpResponse:
    """The director's answer, where a record and its pairing differ."""
    answers = {
        "keep": records.keep_result,
        "clear": records.clear_result,
        "seats": records.confirm_seats,
    }
    answer = next((answers[name] for name in answers if name in request.POST), records.use_result)
    answer(division, actor(request), _pairing(division, game_id).pk)
    return redirect(previous_page(request))


def _pairing(division: Division, game_id: str) -> Pairing:
    return get_object_or_404(pairings_of(division.event), round__division=division, pk=game_id)


def _directs(request: HttpRequest, pairing: Pairing) -> bool:
    return allowed(request, pairing.round.division.event.space, Level.DIRECTOR)


def _to(route: str, pairing: Pairing, query: str = "") -> HttpResponse:
    return redirect(address(pairing, route) + query)
