"""A player's own page, and the phone's memory of who its owner is."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import fold
from rackside.base.web import actor
from tournament.core.chart import rank_chart
from tournament.core.scorecards import Line
from tournament.models import Division, Entry, Event
from tournament.published import has_several_divisions, overview_of
from tournament.services import people
from tournament.services.reports import pending
from tournament.tables.public import Rows
from tournament.views.access import for_division, for_event

PICKED = "player"  # the cookie with a person's id, which proves nothing
REMEMBERED = timedelta(days=180)


@for_event(Level.READER)
def my_game(request: HttpRequest, event: Event) -> HttpResponse:
    entry = _picked(request, event)
    if entry is None:
        return _picker(request, event)
    return _player_page(request, entry.division, entry.number, mine=True)


@for_event(Level.READER)
def picker(request: HttpRequest, event: Event) -> HttpResponse:
    return _picker(request, event)


@for_division(Level.READER)
def player(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    return _player_page(request, division, number, mine=False)


@for_division(Level.READER)
def pick(request: HttpRequest, division: Division, number: int) -> HttpResponse:
    entry = get_object_or_404(division.entries, number=number)
    return remember(request, redirect(division.event), division.event, PICKED, entry.person_id)


@for_event(Level.READER)
def check_in(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.players_check_in:
        raise Refusal(_("At this event the desk checks players in."))
    entry = _picked(request, event)
    if entry and request.method == "GET":
        context = {"event": event, "name": overview_of(entry.division).names[entry.number]}
        return render(request, "tournament/reporting/check_in.html", context)
    if entry and request.method == "POST":
        people.check_in(entry, actor(request, entry.person.name))
    return redirect(event)


def _picked(request: HttpRequest, event: Event) -> Entry | None:
    person = request.COOKIES.get(PICKED, "")
    return people.entry_of(event, person) if person.isalnum() else None


def remember(
    request: HttpRequest, response: HttpResponse, event: Event, name: str, value: str
) -> HttpResponse:
    path, secure = event.get_absolute_url(), request.is_secure()
    response.set_cookie(
        name, value, REMEMBERED, path=path, secure=secure, httponly=True, samesite="Lax"
    )
    return response


def name_list(request: HttpRequest, event: Event) -> dict[str, object]:
    """The context of `names.html`: everyone once, by name, and those whom the search finds."""
    divisions, listed = list(event.divisions.all()), {}
    for division in divisions:
        overview = overview_of(division)
        for one in overview.division.players:
            if not one.withdrawn or one.person not in listed:  # someone who moved is in two
                listed[one.person] = (overview.names[one.number], division, one)
    everyone = sorted(listed.values(), key=lambda row: fold(row[0]))
    words = fold(request.GET.get("q", "")).split()
    found = [row for row in everyone if all(word in fold(row[0]) for word in words)]
    return {"event": event, "divisions": divisions, "everyone": everyone, "found": found}


def _picker(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        return render(request, "tournament/public/picker.html", name_list(request, event))

    return cached_page(request, event.space, build, ["q"])


def _player_page(request: HttpRequest, division: Division, number: int, mine: bool) -> HttpResponse:
    """It holds only public facts, so all who pick one name share one cached copy."""

    def build() -> HttpResponse:
        overview = overview_of(division)
        if number not in overview.names:
            raise Http404
        rows, due = Rows(division, overview), overview.due(number)
        out = [line.game.id for line in due if line.game.open]
        reporting = mine and out and division.event.players_report
        reported = pending(division.event, pairing__in=out) if reporting else []
        context = {
            "event": division.event,
            "division": division,
            "several": has_several_divisions(division.event),
            "mine": mine,
            "name": overview.names[number],
            "field": len(overview.names),
            "standing": next(row for row in overview.standings if row.player.number == number),
            "due": [_with_names(line, rows) for line in due],
            "reported": [game.game_id for game in reported],
            "more": len(overview.division.rounds) != overview.division.length,
            "chart": rank_chart(overview.ranks[number], len(overview.names)),
            "scorecard": rows.scorecard(number),
        }
        return render(request, "tournament/public/player.html", context)

    return cached_page(request, division.event.space, build, vary=(division.pk, number))


def _with_names(line: Line, rows: Rows) -> tuple[Line, str, str]:
    """With a link to the opponent, and the name of the starter."""
    if line.opponent is None:
        return line, "", ""
    starter = line.player if line.first else line.opponent.number
    return line, rows.name(line.opponent.number), rows.overview.names[starter]
