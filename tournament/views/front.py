"""An event's front page, which two addresses lead to. Like `common.py`, this holds no view."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.pagecache import cached_page
from tournament.models import Event
from tournament.services.live_games import live_games, live_revisions
from tournament.storage.phases import Phase, phase
from tournament.tables.front import FrontView
from tournament.tables.live_games import scoreboard


def front_page(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        front = FrontView(event, phase(event))
        games = live_games(event) if front.phase is Phase.LIVE else []
        context = {"event": event, "front": front, "games": list(map(scoreboard, games))}
        return render(request, "tournament/front/page.html", context)

    return cached_page(
        request, event.space, build, watch=lambda: (phase(event), live_revisions(event))
    )
