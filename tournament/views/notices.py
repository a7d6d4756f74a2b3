"""Posting notices and taking them down."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.changes import DuplicateRequest
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, previous_page
from tournament.models import Event
from tournament.services.notices import post_notice, take_down
from tournament.views.access import for_event


@for_event(Level.SCOREKEEPER)
def notices(request: HttpRequest, event: Event) -> HttpResponse:
    """A notice that is refused comes back on this page, wherever it was typed."""
    text, error = request.POST.get("text", ""), ""
    if request.method == "POST":
        try:
            post_notice(event, actor(request), text)
        except DuplicateRequest:
            raise
        except Refusal as refusal:
            error = str(refusal)
        else:
            messages.success(request, _("The notice is up."))
            return redirect(previous_page(request))
    context = {"event": event, "text": text, "error": error}
    return render(request, "tournament/notices/page.html", context)


@require_POST
@for_event(Level.SCOREKEEPER)
def remove(request: HttpRequest, event: Event) -> HttpResponse:
    take_down(event, actor(request), request.POST.get("notice", "").replace("\0", ""))
    return redirect(previous_page(request))
