"""The projector."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.templatetags.sharing import room_site
from tournament.models import Division, Event
from tournament.services.delivery_keys import handed_to
from tournament.services.publishing import public_address
from tournament.storage.overviews import overview_of
from tournament.storage.timetable import notices_of
from tournament.tables import slides
from tournament.tables.round_time import slot_time
from tournament.tables.teams import TeamsView
from tournament.views.access import for_event
from tournament.views.common import asked_divisions, in_play


@for_event(Level.READER)
def projector(request: HttpRequest, event: Event) -> HttpResponse:
    site, public = room_site(request), public_address(event)

    def build() -> HttpResponse:
        divisions = list(event.main_divisions)
        # The room's is first: it needs no internet, and there players can report a result.
        on_web = bool(public and (site.trouble or request.GET.get("address") == "public"))
        address = public if on_web else site.url + event.get_absolute_url()
        context = {
            "event": event,
            "divisions": divisions,
            "slides": _slides(request, asked_divisions(request, divisions)),
            "moved": handed_to(event),
            "notices": notices_of(event),
            "opening": slot_time(event.timetable.of_round(1), event.timetable.several_days),
            "address": address,
            "host_and_path": re.split(r"(?<!/)(?=/[^/])", address, maxsplit=1),
            "trouble": "" if on_web else site.trouble,
            "two_addresses": public and not site.trouble,
        }
        return render(request, "tournament/room/projector.html", context)

    return cached_page(
        request, event.space, build, ["division", "show", "address"], vary=(site, public)
    )


def _slides(request: HttpRequest, divisions: list[Division]) -> list[slides.Slide]:
    views = {division: overview_of(division) for division in divisions}
    show, teams = request.GET.get("show"), TeamsView(divisions)
    # A round that is all in gives way to the standings, unless only pairings are wanted.
    pairings = [
        slides.pairings(division, view, number)
        for division in divisions
        for view in in_play(request, division)
        for number in view.rounds_on_show
        if number and (show == "pairings" or view.snapshot.round(number).open_games)
    ]
    brackets = [slide for each in views.items() for slide in slides.brackets(*each)]
    places = [slides.final_places(one, view) for one, view in views.items() if view.final_places]
    standings = [slides.standings(one, view) for one, view in views.items() if view.begun]
    of_teams = [slides.teams(teams)] if teams.begun and teams.teams else []
    chosen = {"pairings": pairings, "standings": places + standings, "teams": of_teams}
    if brackets:  # a screen that was left on a playoff that is called off goes back to all
        chosen["playoff"] = brackets + places
    return chosen.get(show or "", pairings + brackets + places + standings + of_teams)
