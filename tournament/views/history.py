"""Who changed what and when, and undoing it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.undo import can_undo, undone
from rackside.base.web import actor
from tournament.history import Teller, search
from tournament.models import Event
from tournament.services import undo as undoing
from tournament.views.access import for_event

PAGE = 25


@for_event(Level.DIRECTOR)
def history(request: HttpRequest, event: Event) -> HttpResponse:
    numbers = search(event, request.GET.get("q", "")[:200])
    page = Paginator(numbers, PAGE).get_page(request.GET.get("page"))
    changes = list(event.space.changes.filter(number__in=page.object_list).order_by("-number"))
    teller, undos, own = Teller(event, changes), undone(event.space), undoing.own_rows(event)
    lines = [(c, teller.tell(c), undos.get(c.number), can_undo(c, own)) for c in changes]
    context = {"event": event, "page": page, "lines": lines}
    return render(request, "tournament/day/history.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def undo(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    entry = get_object_or_404(event.space.changes, number=number)
    undoing.undo(event, actor(request), entry)
    messages.success(request, _("Undone: %(summary)s") % {"summary": entry})
    return redirect("history", event.slug)
