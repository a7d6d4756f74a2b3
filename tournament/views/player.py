"""A player's own page, and the phone's memory of who its owner is."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain.text import fold
from tournament.core.chart import rank_chart
from tournament.core.scorecards import Line
from tournament.models import Division, Entry, Event
from tournament.published import overview_of
from tournament.services.people import entry_of
from tournament.tables.public import Rows, Scorecard
from tournament.views.access import for_division, for_event

PICKED = "player"  # the cookie with a person's id, which proves nothing
REMEMBERED = timedelta(days=180)


@for_event(Level.READER)
def my_game(request: HttpRequest, event: Event) -> HttpResponse:
    entry = picked(request, event)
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


def picked(request: HttpRequest, event: Event) -> Entry | None:
    person = request.COOKIES.get(PICKED, "")
    return entry_of(event, person) if person.isalnum() else None


def remember(
    request: HttpRequest, response: HttpResponse, event: Event, name: str, value: str
) -> HttpResponse:
    path, secure = event.get_absolute_url(), request.is_secure()
    response.set_cookie(
        name, value, REMEMBERED, path=path, secure=secure, httponly=True, samesite="Lax"
    )
    return response


def _picker(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        words, listed = fold(request.GET.get("q", "")).split(), {}
        divisions = list(event.divisions.all())
        for division in divisions:
            overview = overview_of(division)
            for one in overview.by_name:
                if not one.withdrawn or one.person not in listed:  # someone who moved is in two
                    listed[one.person] = (overview.names[one.number], division, one)
        people = sorted(listed.values(), key=lambda row: fold(row[0]))
        found = [row for row in people if all(word in fold(row[0]) for word in words)]
        context = {"event": event, "divisions": divisions, "people": people, "found": found}
        return render(request, "tournament/public/picker.html", context)

    return cached_page(request, event.space, build, ["q"])


def _player_page(request: HttpRequest, division: Division, number: int, mine: bool) -> HttpResponse:
    """It holds only public facts, so all who pick one name share one cached copy."""

    def build() -> HttpResponse:
        overview = overview_of(division)
        if number not in overview.names:
            raise Http404
        rows = Rows(division, overview)
        context = {
            "event": division.event,
            "division": division,
            "several": division.event.divisions.count() > 1,
            "mine": mine,
            "name": overview.names[number],
            "field": len(overview.names),
            "standing": next(row for row in overview.standings if row.player.number == number),
            "due": [_with_names(line, rows) for line in overview.due(number)],
            "more": len(overview.division.rounds) != overview.division.length,
            "chart": rank_chart(overview.ranks[number], len(overview.names)),
            "scorecard": Scorecard(rows.scorecard(overview.cards[number])),
        }
        return render(request, "tournament/public/player.html", context)

    return cached_page(request, division.event.space, build, vary=(division.pk, number))


def _with_names(line: Line, rows: Rows) -> tuple[Line, str, str]:
    """With a link to the opponent, and the name of the starter."""
    if line.opponent is None:
        return line, "", ""
    starter = line.player if line.first else line.opponent.number
    return line, rows.name(line.opponent.number), rows.overview.names[starter]
