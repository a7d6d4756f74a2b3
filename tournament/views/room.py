"""The projector and the round clock."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain.errors import Refusal
from rackside.base.templatetags.sharing import room_url
from rackside.base.web import actor, previous_page
from tournament.core.overview import Overview
from tournament.core.scorecards import Line
from tournament.core.standings import Standing
from tournament.models import Event
from tournament.published import overview_of
from tournament.services.clock import seconds_left, start_clock, stop_clock
from tournament.views.access import for_event
from tournament.views.public import asked_divisions

LONGEST_ROUND = 600  # minutes


@for_event(Level.READER)
def projector(request: HttpRequest, event: Event) -> HttpResponse:
    address = room_url(request, event.get_absolute_url())

    def build() -> HttpResponse:
        divisions, show = list(event.divisions.all()), request.GET.get("show")
        views = [overview_of(division) for division in asked_divisions(request, divisions)]
        # A round that is all in gives way to the standings, unless only pairings are wanted.
        pairings = [
            (view, number, _seats(view, number, event.club))
            for view in views
            for number in view.rounds_on_show(event.club)
            if number and (show == "pairings" or view.division.round(number).open_games)
        ]
        standings = [(view, _ranks(view)) for view in views if view.begun]
        context = {
            "event": event,
            "divisions": divisions,
            "address": address,
            "pairings": [] if show == "standings" else pairings,
            "standings": [] if show == "pairings" else standings,
        }
        return render(request, "tournament/room/projector.html", context)

    return cached_page(request, event.space, build, ["division", "show"], vary=address)


def _seats(view: Overview, number: int, club: bool) -> list[tuple[str, Line, str]]:
    """Each player's name, line and opponent. Those who are not expected take no room."""
    return [
        (view.names[line.player], line, view.names[line.opponent.number] if line.opponent else "")
        for line in view.lines(number)
        if line.opponent or not (club or view.division.by_number[line.player].withdrawn)
    ]


def _ranks(view: Overview) -> list[tuple[str, Standing]]:
    return [(view.names[row.player.number], row) for row in view.standings]


@never_cache
@for_event(Level.READER)
def time_left(request: HttpRequest, event: Event) -> HttpResponse:
    return JsonResponse({"seconds": seconds_left(event)})


@require_POST
@for_event(Level.DIRECTOR)
def clock(request: HttpRequest, event: Event) -> HttpResponse:
    if "stop" in request.POST:
        stop_clock(event, actor(request))
    else:
        start_clock(event, actor(request), _minutes(request.POST.get("minutes", "")))
    return redirect(previous_page(request))


def _minutes(typed: str) -> int:
    try:
        return int(forms.IntegerField(min_value=1, max_value=LONGEST_ROUND).clean(typed))
    except forms.ValidationError as error:
        message = _("A round lasts from 1 to %(limit)d minutes.") % {"limit": LONGEST_ROUND}
        raise Refusal(message) from error
