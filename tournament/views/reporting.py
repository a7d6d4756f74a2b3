"""Players send their own results, by a private link or the code on their slip."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.throttle import Throttle, Throttled, client_address
from rackside.base.web import actor, posted, refusals_to
from tournament.core.results import read_back
from tournament.forms.reports import CodeForm
from tournament.forms.results import RacksForm, ScoresForm
from tournament.models import Entry, Event
from tournament.published import overview_of
from tournament.services import people
from tournament.services.reports import confirm_report, pending, send_report
from tournament.views.access import for_event
from tournament.views.player import PICKED, remember

LINK = "private-link"  # the cookie with a person's token
# Only typed codes are short enough to guess, so links and QR codes work whatever a stranger tries.
WRONG_CODES = Throttle("slip-code", tries=100, seconds=300)


@never_cache
@for_event(Level.READER)
def private_link(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    """Moves the token into a cookie, so that no address that a player might share holds it."""
    person = get_object_or_404(event.people, token=token)
    response = remember(request, redirect(event), event, PICKED, person.pk)
    return remember(request, response, event, LINK, token)


@never_cache
@for_event(Level.READER)
def identify(request: HttpRequest, event: Event, game_id: str = "") -> HttpResponse:
    _require_reporting(event)
    token = request.COOKIES.get(LINK, "")
    if token.isprintable() and (key := people.key_for_token(event, game_id, token)):
        return redirect("report", event.slug, game_id, key)
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            return redirect("report", event.slug, *_try(request, event, form.cleaned_data["code"]))
    return render(request, "tournament/reporting/code.html", {"event": event, "form": form})


def _try(request: HttpRequest, event: Event, code: str) -> tuple[str, str]:
    who = event.pk, client_address(request)
    try:
        WRONG_CODES.spend(*who)
    except Throttled as throttled:
        message = _("Too many wrong codes. Scan the QR code on your slip, or wait a few minutes.")
        raise Refusal(message) from throttled
    if (found := people.key_for_code(event, code)) is None:
        raise Refusal(_("No game that is still out has this code. Is it this round’s slip?"))
    WRONG_CODES.refund(*who)
    return found


@never_cache
@for_event(Level.READER)
def report(request: HttpRequest, event: Event, game_id: str, key: str, racks: bool) -> HttpResponse:
    entry = _reporter(event, game_id, key)
    overview = overview_of(entry.division)
    line = next((one for one in overview.cards[entry.number] if one.game.id == game_id), None)
    if line is None or line.opponent is None:  # paired afresh this very moment
        raise Http404
    form = (RacksForm if racks else ScoresForm)(posted(request), overview.division, line.game)
    if "HX-Request" in request.headers:
        return render(request, "tournament/results/racks_sum.html", {"form": form})
    if form.is_valid():
        sender = actor(request, entry.person.name)
        send_report(entry, sender, game_id, form.cleaned_data["version"], form.result)
        return redirect("report", event.slug, game_id, key)
    context = {
        "event": event,
        "key": key,
        "line": line,
        "name": overview.names[entry.number],
        "opponent": overview.names[line.opponent.number],
        "settled": read_back(overview.division, line.game) if line.game.played else "",
        "reported": next(iter(pending(event, pairing=game_id)), None),
        "form": form,
        "racks": racks,
    }
    return render(request, "tournament/reporting/report.html", context)


@require_POST
@for_event(Level.READER)
def confirm(request: HttpRequest, event: Event, game_id: str, key: str) -> HttpResponse:
    entry = _reporter(event, game_id, key)
    sender = actor(request, entry.person.name)
    confirm_report(entry, sender, game_id, request.POST.get("claim", ""))
    return redirect("report", event.slug, game_id, key)


def _reporter(event: Event, game_id: str, key: str) -> Entry:
    _require_reporting(event)
    if (entry := people.entry_with_key(event, game_id, key)) is None:
        raise Http404
    return entry


def _require_reporting(event: Event) -> None:
    if not event.players_report:
        raise Refusal(_("At this event the desk enters the results. Please hand in your slip."))
