"""Entering an event's players from a list: type or upload, preview, save."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.access import signed_in
from rackside.base.models import Level
from rackside.base.web import actor, posted, refusals_to
from tournament.core.snapshot import Snapshot
from tournament.formats.enrolment import (
    Choices,
    Placing,
    basis,
    counts,
    missed_by_division,
    placings,
)
from tournament.formats.names import in_division_order
from tournament.forms.imports import PlacingForm, RosterForm
from tournament.models import Event
from tournament.services.previews import Preview
from tournament.services.roster import Roster, enrol, read
from tournament.storage.load import load_event
from tournament.views.access import for_event
from tournament.views.common import spent


@for_event(Level.DIRECTOR)
def roster(request: HttpRequest, event: Event) -> HttpResponse:
    user = signed_in(request)
    earlier = Preview(user, event.pk, request.GET.get("again", "")).value(Roster)
    initial = {"typed": earlier.typed if earlier else ""}
    form = RosterForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with refusals_to(form):
            kept = Preview(user, event.pk)
            kept.keep(read(form.given(), form.cleaned_data["typed"]))
            return redirect("roster-preview", event.slug, kept.token)
    context = {"event": event, "form": form, "has_players": event.people.exists()}
    return render(request, "tournament/imports/roster.html", context)


@for_event(Level.DIRECTOR)
def preview(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    kept = Preview(signed_in(request), event.pk, token)
    if (found := kept.value(Roster)) is None:
        return spent(request, redirect("desk", event.slug))
    divisions = load_event(event).divisions
    form = PlacingForm(posted(request), divisions)
    placed = None
    with refusals_to(form):
        placed = placings(divisions, found.entrants, form.choices())
        if form.is_valid() and "save" in request.POST:
            saver = replace(actor(request), key=token)
            placed = enrol(event, saver, found.entrants, form.choices())
            kept.drop()
            messages.success(
                request,
                _("The roster is saved. New: %(new)d. Updated: %(updated)d.") % counts(placed),
            )
            return redirect("desk", event.slug)
    placed = placed or placings(divisions, found.entrants, Choices())
    context = {"event": event, "form": form, "token": token, "notes": found.notes}
    context["seen"] = basis(divisions, found.entrants)
    context |= _shown(placed, divisions, event.club)
    return render(request, "tournament/imports/roster_preview.html", context)


def _shown(placed: list[Placing], divisions: tuple[Snapshot, ...], club: bool) -> dict[str, object]:
    by_rating = sorted(placed, key=lambda placing: -placing.player.rating)
    names = in_division_order([*(d.name for d in divisions), *(p.division for p in placed)])
    groups = ((name, [p for p in by_rating if p.division == name]) for name in names)
    new, missed = (
        [placing for placing in placed if not placing.known],
        missed_by_division(divisions, placed, club=club),
    )
    unplaced = new and not any(placing.entrant.division for placing in new)
    has_players = any(division.players for division in divisions)
    return {
        **counts(placed),
        "groups": [(name, own, missed.get(name)) for name, own in groups if own],
        "doubts": sum(placing.doubtful or placing.unanswered for placing in placed),
        "has_players": has_players,
        "can_cut": unplaced and (len(divisions) > 1 or not has_players),
    }
