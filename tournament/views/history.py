"""Who changed what and when, and undoing it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.undo import can_undo, undone
from rackside.base.web import actor
from tournament.history import HistoryFormatter, search
from tournament.models import Event
from tournament.services import undo as undoing
from tournament.services.merging import still_merged
from tournament.views.access import for_event

PAGE = 25
MAX_LEFTOVERS = 10  # told after an undo; the check lists the rest


@for_event(Level.DIRECTOR)
def history(request: HttpRequest, event: Event) -> HttpResponse:
    numbers = search(event, request.GET.get("q", "")[:200])
    page = Paginator(numbers, PAGE).get_page(request.GET.get("page"))
    changes = list(event.space.changes.filter(number__in=page.object_list).order_by("-number"))
    formatter, undos, own = (
        HistoryFormatter(event, changes),
        undone(event.space),
        undoing.own_rows(event),
    )
    lines = [(c, formatter.tell(c), undos.get(c.number), can_undo(c, own)) for c in changes]
    context = {"event": event, "page": page, "lines": lines}
    return render(request, "tournament/history/history.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def undo(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    entry = get_object_or_404(event.space.changes, number=number)
    leftovers = undoing.undo(event, actor(request), entry)
    messages.success(request, _("Undone: %(summary)s") % {"summary": entry})
    if nights := still_merged(event, entry):
        message = _("These nights stay merged, until you undo it in their own history: %(nights)s.")
        messages.warning(request, message % {"nights": ", ".join(nights)})
    for division, left in leftovers[:MAX_LEFTOVERS]:
        if not left.mishap:
            messages.warning(request, str(left.text))
            continue
        query = {"player": left.player, "round": left.round or ""}
        url = reverse("mishap", args=[event.slug, division.position, left.mishap], query=query)
        link = format_html('<a href="{}">{}</a>', url, _("Put it right"))
        messages.warning(request, format_html("{} {}", left.text, link))
    return redirect("history", event.slug)
