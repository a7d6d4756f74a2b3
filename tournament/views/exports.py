"""The exports page, and the standings as CSV for spreadsheets that follow them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rackside.base.access import signed_in
from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.web import download
from tournament.formats.standings import HEADER, standings_rows
from tournament.formats.written import csv_bytes
from tournament.models import Event
from tournament.services.events import find_divisions
from tournament.services.exports import FORMATS, format_of
from tournament.storage.load import load
from tournament.tasks.exports import export
from tournament.views.access import for_event
from tournament.views.common import asked_divisions


@for_event(Level.DIRECTOR)
def exports(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        kind = format_of(request.POST.get("suffix", ""))
        name = request.POST.get("division")
        division = find_divisions(event, name)[0].name if name else None
        order = export(slug=event.slug, suffix=kind.suffix, division=division)
        return redirect(order.start(signed_in(request), str(kind.name), request.path))
    context = {
        "event": event,
        "divisions": event.main_divisions,
        "playoffs": event.divisions.exclude(source=None).values("source__name", "bracket"),
        "formats": FORMATS,
        "live": request.build_absolute_uri(reverse("standings-csv", args=[event.slug])),
    }
    return render(request, "tournament/exports.html", context)


@for_event(Level.READER)
def standings_csv(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        divisions = asked_divisions(request, list(event.main_divisions))
        content = csv_bytes([HEADER.split(","), *standings_rows(map(load, divisions))])
        return download(content, f"{event.slug}-standings.csv", "text/csv; charset=utf-8")

    return cached_page(request, event.space, build, ["division"])
