"""The closing checklist, and its two downloads."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import download
from tournament.models import Event
from tournament.services.backups import back_up
from tournament.services.closing import Closing
from tournament.services.desk import Day
from tournament.views.access import for_event


@for_event(Level.DIRECTOR)
def checklist(request: HttpRequest, event: Event) -> HttpResponse:
    """The desk shows it by itself at the end. This serves an event of an open number of rounds."""
    if event.club:
        return redirect("club", event.slug)
    context = {"event": event, "closing": Closing(event, Day.of(event))}
    return render(request, "tournament/desk/closing.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def backup(request: HttpRequest, event: Event) -> HttpResponse:
    made = back_up(event, "manual")
    name = f"{event.slug}-{timezone.localtime(made.made):%Y-%m-%d-%H%M}.json"
    return download(made.path.read_bytes(), name, "application/json")


@for_event(Level.DIRECTOR)
def last_file(request: HttpRequest, event: Event) -> HttpResponse:
    for file in Closing(event, Day.of(event)).files:
        if file.is_submission and file.kind.suffix == request.GET.get("for"):
            return download(file.kind.write(file.export).content, event.slug + file.kind.suffix)
    raise Refusal(_("By its rules and rating systems, the event has no such file. See Export."))
