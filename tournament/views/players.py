"""The director's list of players: who is here, and each one's details."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.text import finds
from rackside.base.web import actor, posted, previous_page, refusals_to
from tournament.core.namesakes import distinct_names
from tournament.core.roster import missed_rounds
from tournament.core.snapshot import Player
from tournament.forms.mishaps import PLAYERS, offered
from tournament.forms.pictures import PictureForm
from tournament.forms.players import PlayerForm
from tournament.mishaps.attendance import first_round_to_join
from tournament.models import Division, Entry, Event
from tournament.pairing.table_notes import seated_elsewhere
from tournament.services import players as service
from tournament.storage.load import load
from tournament.tables.players import PlayersTable, rows_of
from tournament.views.access import for_event, for_main_division
from tournament.views.common import by_surname


def _entries(event: Event) -> QuerySet[Entry]:
    return event.entries.select_related("person", "division")


def _tally(event: Event) -> dict[str, object]:
    playing = _entries(event).filter(withdrawn=False)
    return {
        "event": event,
        "divisions": list(event.main_divisions),
        "seen": service.ticks_digest(event),
        "playing": playing.count(),
        "here": playing.filter(checked_in=True).count(),
    }


@for_event(Level.DIRECTOR)
def players(request: HttpRequest, event: Event) -> HttpResponse:
    context, query = _tally(event), request.GET.get("q", "")
    rows = rows_of(_entries(event), by_surname(request))
    found = [row for row in rows if finds(query, row["name"])]
    alone = ("division",) if event.main_divisions.count() == 1 else ()
    table = PlayersTable(found, order_by=request.GET.get("sort", "name"), exclude=alone)  # type: ignore[no-untyped-call]
    return render(request, "tournament/players/players.html", {"table": table, **context})


@require_POST
@for_event(Level.DIRECTOR)
def tick(request: HttpRequest, event: Event) -> HttpResponse:
    """The button that was pressed is named `here` or `gone`, and holds the entry's id."""
    here = request.POST.get("here")
    entry = get_object_or_404(_entries(event), pk=here or request.POST.get("gone", ""))
    service.check_in(entry, actor(request), bool(here))
    if "HX-Request" not in request.headers:
        return redirect(previous_page(request))
    name = distinct_names(load(entry.division).players).get(entry.number)
    context = {"entry": _entries(event).get(pk=entry.pk), "listed_as": name, **_tally(event)}
    return render(request, "tournament/players/ticked.html", context)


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


@for_main_division(Level.DIRECTOR)
def add(request: HttpRequest, division: Division) -> HttpResponse:
    snapshot = load(division)
    form, picture = PlayerForm(posted(request), snapshot), PictureForm(request, division.event, "")
    if all([form.is_valid(), picture.is_valid()]):
        with refusals_to(form):
            player = form.applied(Player(0, ""))
            identify = form.identify if division.event.club else form.identify_within
            done = service.add_player(division, actor(request), player, identify, picture.change)
            messages.success(request, done)
            return redirect("players", division.event.slug)
    missed = len(snapshot.rounds) if division.event.club else first_round_to_join(snapshot) - 1
    context = {
        "event": division.event,
        "division": division,
        "title": _("Add a player"),
        "form": form,
        "picture": picture,
        "missed": missed_rounds(snapshot, missed),
    }
    return render(request, "tournament/players/player.html", context)


@for_event(Level.DIRECTOR)
def edit(request: HttpRequest, event: Event, entry_id: str) -> HttpResponse:
    entry = get_object_or_404(_entries(event), pk=entry_id)
    snapshot = load(entry.division)
    form = PlayerForm(posted(request), snapshot, snapshot.by_number[entry.number])
    picture = PictureForm(request, event, entry.person.identity)
    if all([form.is_valid(), picture.is_valid()]):
        with refusals_to(form):
            writer = actor(request)
            known = service.update_player(
                entry, writer, form.changes, form.identify, picture.change
            )
            if known:
                merge = reverse("mishap", args=[event.slug, entry.division.position, "merge"])
                return redirect(f"{merge}?player={entry.number}&into={known.player.person}")
            messages.success(request, _("Saved."))
            now = load(entry.division)
            if found := seated_elsewhere(now, now.by_number[entry.number]):
                note, number = found
                url = reverse("by-hand", args=[event.slug, entry.division.position, number])
                link = format_html('<a href="{}">{}</a>', url, _("Pair by hand"))
                messages.warning(request, format_html("{} {}", note, link))
            return redirect("players", event.slug)
    context = {
        "event": event,
        "division": entry.division,
        "entry": entry,
        "title": entry.person.name,
        "form": form,
        "picture": picture,
        "removal": service.removal_digest(event, snapshot, entry.number),
        "mishaps": offered(PLAYERS, event),
    }
    return render(request, "tournament/players/player.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def remove(request: HttpRequest, event: Event, entry_id: str) -> HttpResponse:
    entry = get_object_or_404(_entries(event), pk=entry_id)
    service.remove_player(entry, actor(request))
    messages.success(request, _("Removed %(name)s") % {"name": entry.person.name})
    return redirect("players", event.slug)
