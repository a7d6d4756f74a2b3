"""The projector."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.templatetags.sharing import room_site
from tournament.core.extent import Extent
from tournament.core.overview import Overview
from tournament.core.prizes.reasons import explained
from tournament.core.ranking import Key
from tournament.core.ranking_words import KEYS, extra_columns, is_usual, ranking_facts, written
from tournament.core.scorecards import Line
from tournament.core.standings import Standing
from tournament.models import Event
from tournament.storage.overviews import overview_of
from tournament.tables.bracket import bracket_view
from tournament.tables.teams import TeamsView
from tournament.views.access import for_event
from tournament.views.common import asked_divisions, in_play


class Seat(NamedTuple):
    name: str
    line: Line
    opponent: str


class Rank(NamedTuple):
    name: str
    standing: Standing
    figures: list[str]  # of the keys beyond wins and losses
    adjustments: list[str]


class PairingsSlide(NamedTuple):
    division: str
    title: str
    seats: list[Seat]


class StandingsSlide(NamedTuple):
    division: str
    extent: Extent
    ranks: list[Rank]
    legend: str
    headings: list[str]  # of the figures, where they are too many for two lists side by side


@for_event(Level.READER)
def projector(request: HttpRequest, event: Event) -> HttpResponse:
    site = room_site(request)

    def build() -> HttpResponse:
        divisions, show = list(event.main_divisions), request.GET.get("show")
        views = {
            division: overview_of(division) for division in asked_divisions(request, divisions)
        }
        # A round that is all in gives way to the standings, unless only pairings are wanted.
        pairings = [
            PairingsSlide(division.name, _title(view, number), _seats(view, number, event.club))
            for division in views
            for view in in_play(request, division)
            for number in view.rounds_on_show
            if number and (show == "pairings" or view.snapshot.round(number).open_games)
        ]
        standings = [_standings_slide(view) for view in views.values() if view.begun]
        playoffs = [
            screen
            for division, view in views.items()
            if view.playoff
            for screen in bracket_view(division, view.playoff).screens()
        ]
        teams = TeamsView(list(views))
        places = [
            (division.name, _places(view))
            for division, view in views.items()
            if view.final_places and show not in ("pairings", "teams")
        ]
        slides = {
            "pairings": pairings,
            "playoff": playoffs,
            "standings": standings,
            "teams": teams if teams.begun and teams.teams else None,
        }
        if not playoffs:  # a screen that was left on one that is called off goes back to all
            del slides["playoff"]
        context = {
            "event": event,
            "divisions": divisions,
            "places": places,
            "address": site.url + event.get_absolute_url(),
            "trouble": site.trouble,
            **({show: slides[show]} if show in slides else slides),
        }
        return render(request, "tournament/room/projector.html", context)

    return cached_page(request, event.space, build, ["division", "show"], vary=site)


def _title(view: Overview, number: int) -> str:
    if view.snapshot.bracket:
        return view.title(number)
    return _("Pairings, round %(number)s") % {"number": number}


def _seats(view: Overview, number: int, club: bool) -> list[Seat]:
    """Those who are not expected take no room."""
    return [
        Seat(
            view.names[line.player], line, view.names[line.opponent.number] if line.opponent else ""
        )
        for line in view.lines(number)
        if line.opponent or not (club or view.snapshot.by_number[line.player].withdrawn)
    ]


def _places(view: Overview) -> list[tuple[int, str, str]]:
    places = explained(view.snapshot, view.final_places)
    return [(p.place, view.names[p.standing.player.number], why) for p, why in places]


def _standings_slide(view: Overview) -> StandingsSlide:
    snapshot, adjusted = view.snapshot, view.adjustments
    keys = [key for key in snapshot.ranking.keys if key not in (Key.WINS, Key.LOSSES)]
    extra = extra_columns(snapshot)
    ranks = [
        Rank(
            view.names[row.player.number],
            row,
            [written(key, row.figure(key)) for key in keys],
            adjusted.get(row.player.number, []),
        )
        for row in view.standings
    ]
    headings = [str(KEYS[key].heading) if key in extra else _("Spread") for key in keys]
    headed = len(keys) > 2
    legend = next(ranking_facts(snapshot.ranking, extra if headed else None))
    return StandingsSlide(
        snapshot.name,
        view.extent(),
        ranks,
        "" if is_usual(snapshot) else legend,
        headings if headed else [],
    )
