"""The director's list of players: who is here, and each one's details."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.text import fold
from rackside.base.web import actor, posted, previous_page, refusals_to
from tournament.core.snapshot import Player
from tournament.forms.mishaps import PLAYERS, offered
from tournament.forms.players import PlayerForm
from tournament.loading import load
from tournament.models import Division, Entry, Event
from tournament.services import players as service
from tournament.tables.players import PlayersTable, row_of
from tournament.views.access import for_division, for_event


def _entries(event: Event) -> QuerySet[Entry]:
    return Entry.objects.filter(division__event=event).select_related("person", "division")


def _tally(event: Event) -> dict[str, object]:
    playing = _entries(event).filter(withdrawn=False)
    return {
        "event": event,
        "divisions": list(event.divisions.all()),
        "playing": playing.count(),
        "here": playing.filter(checked_in=True).count(),
    }


@for_event(Level.DIRECTOR)
def players(request: HttpRequest, event: Event) -> HttpResponse:
    words, context = fold(request.GET.get("q", "")).split(), _tally(event)
    rows = map(row_of, _entries(event))
    found = [row for row in rows if all(word in row["name_key"] for word in words)]
    alone = ("division",) if event.divisions.count() == 1 else ()
    table = PlayersTable(found, order_by=request.GET.get("sort", "name"), exclude=alone)
    return render(request, "tournament/day/players.html", {"table": table, **context})


@require_POST
@for_event(Level.DIRECTOR)
def tick(request: HttpRequest, event: Event) -> HttpResponse:
    """The button that was pressed is named `here` or `gone`, and holds the entry's id."""
    here = request.POST.get("here")
    entry = get_object_or_404(_entries(event), pk=here or request.POST.get("gone", ""))
    service.check_in(entry, actor(request), bool(here))
    if "HX-Request" not in request.headers:
        return redirect(previous_page(request))
    context = {"entry": _entries(event).get(pk=entry.pk), **_tally(event)}
    return render(request, "tournament/day/ticked.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def leave_out(request: HttpRequest, event: Event) -> HttpResponse:
    count = service.leave_out_unticked(event, actor(request))
    message = ngettext(
        "%(count)d player is left out of the next round. A tick puts them back.",
        "%(count)d players are left out of the next round. A tick puts them back.",
        count,
    )
    messages.success(request, message % {"count": count})
    return redirect("players", event.slug)


@require_POST
@for_event(Level.DIRECTOR)
def clear_ticks(request: HttpRequest, event: Event) -> HttpResponse:
    service.clear_ticks(event, actor(request))
    return redirect("players", event.slug)


@for_division(Level.DIRECTOR)
def add(request: HttpRequest, division: Division) -> HttpResponse:
    form = PlayerForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            player = form.applied(Player(0, ""))
            service.add_player(division, actor(request), player)
            messages.success(request, _("Added %(name)s") % {"name": player.name})
            return redirect("players", division.event.slug)
    context = {"event": division.event, "division": division, "form": form}
    return render(request, "tournament/day/player.html", {**context, "title": _("Add a player")})


@for_event(Level.DIRECTOR)
def edit(request: HttpRequest, event: Event, entry_id: str) -> HttpResponse:
    entry = get_object_or_404(_entries(event), pk=entry_id)
    form = PlayerForm(posted(request), initial=vars(load(entry.division).by_number[entry.number]))
    if form.is_valid():
        with refusals_to(form):
            service.update_player(entry, actor(request), form.applied)
            messages.success(request, _("Saved."))
            return redirect("players", event.slug)
    context = {
        "event": event,
        "division": entry.division,
        "entry": entry,
        "title": entry.person.name,
        "form": form,
        "mishaps": offered(PLAYERS, event),
    }
    return render(request, "tournament/day/player.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def remove(request: HttpRequest, event: Event, entry_id: str) -> HttpResponse:
    entry = get_object_or_404(_entries(event), pk=entry_id)
    service.remove_player(entry, actor(request))
    messages.success(request, _("Removed %(name)s") % {"name": entry.person.name})
    return redirect("players", event.slug)
