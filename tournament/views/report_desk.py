"""The desk's side of self-reporting: the queue, and giving out the private links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rackside.base.models import Level
from rackside.base.web import actor
from tournament.models import Event
from tournament.services.people import renew_link
from tournament.services.reports import accept_report, pending
from tournament.views.access import for_event
from tournament.views.player import name_list


@for_event(Level.SCOREKEEPER)
def queue(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        claim = request.POST.get("claim", "")
        messages.success(request, accept_report(event, actor(request), claim))
        return redirect("reports", event.slug)
    context = {"event": event, "games": pending(event), "several": event.divisions.count() > 1}
    return render(request, "tournament/reporting/queue.html", context)


@for_event(Level.DIRECTOR)
def links(request: HttpRequest, event: Event) -> HttpResponse:
    """Names only: a player who looks at this screen must not see another's link."""
    return render(request, "tournament/reporting/links.html", name_list(request, event))


@never_cache
@for_event(Level.DIRECTOR)
def link(request: HttpRequest, event: Event, position: int, number: int) -> HttpResponse:
    person = get_object_or_404(
        event.people, entries__division__position=position, entries__number=number
    )
    if request.method == "POST":
        renew_link(person, actor(request))
        messages.success(request, _("This is the new link. The old one no longer works."))
        return redirect(request.path)
    return render(request, "tournament/reporting/link.html", {"event": event, "person": person})
