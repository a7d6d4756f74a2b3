"""Club night on one page, the next night, and the season."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from rackside.base.access import allowed
from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain.text import fold
from rackside.base.web import actor, posted, refusals_to
from tournament.core.sheet import sheet, told_apart
from tournament.core.snapshot import Player
from tournament.day.club import free
from tournament.day.season import season_table
from tournament.forms.by_hand import CLUB_SYSTEMS, ClubGameForm
from tournament.forms.club import NextNightForm
from tournament.forms.players import WalkInForm
from tournament.loading import load, load_event
from tournament.models import Division, Event
from tournament.services import club as service
from tournament.services.players import add_player
from tournament.tables.season import SeasonTable
from tournament.views.access import for_event
from tournament.views.public import asked_divisions


@for_event(Level.DIRECTOR)
def club(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.club:
        return redirect("desk", event.slug)
    divisions = list(event.divisions.all())
    division = asked_divisions(request, divisions)[0]
    snapshot = told_apart(load(division))
    walk_in = WalkInForm(request.POST if "walk-in" in request.POST else None)
    game = ClubGameForm(request.POST if "by-hand" in request.POST else None, snapshot)
    if request.method == "POST" and _act(request, division, walk_in, game):
        return redirect(request.get_full_path())
    lines = sheet(snapshot, *(r.number for r in snapshot.public.rounds if r.open_games))
    entries = division.entries.filter(withdrawn=False).select_related("person")
    context = {
        "event": event,
        "division": division,
        "divisions": divisions,
        "in_play": sorted((x for x in lines if x.game.open), key=lambda x: x.game.table or 0),
        "free": free(snapshot),
        "entries": sorted(entries, key=lambda entry: fold(entry.person.name)),
        "systems": CLUB_SYSTEMS,
        "walk_in": walk_in,
        "game": game,
    }
    return render(request, "tournament/day/club.html", context)


def _act(request: HttpRequest, division: Division, walk_in: WalkInForm, game: ClubGameForm) -> bool:
    """Do what the pressed button asks. False if its form has errors to show."""
    if system := CLUB_SYSTEMS.get(request.POST.get("system", "")):
        service.pair_free(division, actor(request), system)
    elif game_id := request.POST.get("call-off"):
        service.call_off(division, actor(request), game_id)
    elif walk_in.is_valid():
        add_player(division, actor(request), walk_in.applied(Player(0, "", checked_in=True)))
    elif game.is_valid():
        service.pair_two(division, actor(request), **game.cleaned_data)
    return not (walk_in.errors or game.errors)


@for_event(Level.DIRECTOR)
def next_night(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.club:
        raise Http404
    day = event.first_day + timedelta(weeks=1) if event.first_day else timezone.localdate()
    form = NextNightForm(posted(request), initial={"name": event.name, "day": day})
    if form.is_valid():
        with refusals_to(form):
            made = service.start_next_night(event, actor(request), **form.cleaned_data)
            return redirect("club", made.slug)
    context = {
        "event": event,
        "layout": "tournament/directing.html",
        "title": _("Start the next night"),
        "lead": _("It has the same players, staff and settings, and counts for the same season."),
        "form": form,
        "submit": _("Start it"),
    }
    return render(request, "base/form.html", context)


@for_event(Level.READER)
def season(request: HttpRequest, event: Event) -> HttpResponse:
    nights = [n for n in service.nights_of(event) if allowed(request, n.space, Level.READER)]

    def build() -> HttpResponse:
        totals = season_table(load_event(night).divisions for night in nights)
        table = SeasonTable(totals, order_by=request.GET.get("sort"))
        context = {"event": event, "nights": nights[::-1], "table": table}
        return render(request, "tournament/day/season.html", context)

    return cached_page(request, event.space, build, ["sort"], [n.space.revision for n in nights])
