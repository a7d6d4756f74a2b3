"""Entering an event's players from a list: type or upload, preview, save."""

import re
from contextlib import suppress
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.access import signed_in
from rackside.base.models import Level
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import tidy
from rackside.base.plain.values import to_json
from rackside.base.web import posted, refusals_to
from tournament.formats.enrolment import Choices
from tournament.formats.questions import Answers
from tournament.forms.imports import PlacingForm, RosterForm
from tournament.models import Event
from tournament.services.roster_outline import RosterOutline, outline_of
from tournament.services.uploads import Upload
from tournament.tables.roster_lines import PlacingPage
from tournament.tasks.imports import place_roster, preview_roster
from tournament.views.access import for_event
from tournament.views.previewing import new_answers, reading_of, refusals_shown, run, spent

FEW = 500  # lines and players, which are set against each other again whenever the page is drawn


@for_event(Level.DIRECTOR)
def roster(request: HttpRequest, event: Event) -> HttpResponse:
    kept = Upload(signed_in(request), event.pk)
    earlier = replace(kept, token=request.GET.get("again", "")).given()
    form = RosterForm(request, earlier)
    if form.is_valid():
        with refusals_to(form):
            kept.keep(
                form.given(), form.cleaned_data["typed"], form.cleaned_data.get("ratings", "")
            )
            return _read(request, kept, Answers(), Choices(), f"{request.path}?again={kept.token}")
    context = {"event": event, "form": form, "has_players": event.people.exists()}
    return render(request, "tournament/imports/roster.html", context)


@for_event(Level.DIRECTOR)
def preview(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    kept = Upload(signed_in(request), event.pk, token)
    if (shown := kept.shown(RosterOutline)) is None:
        return spent(request, redirect("desk", event.slug))
    few = shown.outline and len(shown.outline.placed) + event.people.count() <= FEW
    if shown.outline and few and request.method != "POST":
        # The event may have changed since. A large roster learns of that when it is saved.
        entrants = [placing.entrant for placing in shown.outline.placed]
        with suppress(Refusal):
            shown = replace(shown, outline=outline_of(event, entrants, shown.outline.choices))
    form = PlacingForm(posted(request), shown.outline)
    with refusals_shown(request):
        if answers := new_answers(request, kept, shown):
            # Who is who goes by line, and other answers may give other lines.
            same_lines = answers == shown.notes.answers
            choices = form.choices() if same_lines else replace(form.choices(), who={})
            return _read(request, kept, answers, choices, over=shown.version)
        if form.is_valid():
            save, chosen = "save" in request.POST, to_json(form.choices())
            if "q" in request.POST and not save and form.is_as_shown():  # a page is turned
                return redirect(_lines_address(request))
            order = place_roster(
                event=event.pk, token=token, version=shown.version, choices=chosen, save=save
            )
            title = _("Saving the roster") if save else _("Reading the roster")
            return run(request, kept, order, title, "" if save else _lines_address(request))
    if form.is_valid():  # it was refused, and the preview may have moved on
        return redirect(request.path)
    context = reading_of(shown) | {"event": event, "form": form, "token": token}
    if shown.outline:
        search, number = request.GET.get("q", "")[: limits.NAME], request.GET.get("page", "")
        context["lines"] = PlacingPage(shown.outline, search, number)
    return render(request, "tournament/imports/roster_preview.html", context)


def _lines_address(request: HttpRequest) -> str:
    """Of the lines that the form asks for. Letters are not escaped, or a job could not hold it."""
    asked = ((name, tidy(request.POST.get(name, ""))) for name in ("page", "q"))
    query = "&".join(f"{name}={re.sub('[ &#%]', '+', text)}" for name, text in asked if text)[:120]
    return f"{request.path}?{query}#lines" if query else request.path


def _read(
    request: HttpRequest,
    kept: Upload,
    answers: Answers,
    choices: Choices,
    back: str = "",
    over: str = "",
) -> HttpResponse:
    order = preview_roster(
        event=kept.subject,
        token=kept.token,
        answers=to_json(answers),
        choices=to_json(choices),
        over=over,
    )
    return run(request, kept, order, _("Reading the roster"), back)
