"""The site's home page: its events, live, coming and finished."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.access import may_reach_out, spaces_of
from rackside.base.accounts import needs_first_account
from rackside.base.models import Space, User
from tournament.models import Event
from tournament.storage.phases import Phase, with_activity
from tournament.tables.event_cards import EventCard, by_phase, describe

FINISHED_A_PAGE = 24


def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    spaces = spaces_of(user) if isinstance(user, User) else Space.objects.none()
    own = set(Event.objects.filter(space__in=spaces).values_list("pk", flat=True))
    events = Event.objects.filter(Q(space__public=True) | Q(space__in=spaces))
    listed = events.select_related("space").defer("description", "rules", "tags")
    cards = [EventCard(*each, own=each[0].pk in own) for each in with_activity(listed)]
    groups = by_phase(cards)
    page = Paginator(groups[Phase.FINISHED], FINISHED_A_PAGE).get_page(request.GET.get("page"))
    live, coming = (groups[each] if page.number == 1 else [] for each in (Phase.LIVE, Phase.COMING))
    describe([*live, *coming, *page])
    context = {
        "live": live,
        "coming": coming,
        "finished": page,
        "any_own": bool(own),
        "any_other": len(cards) > len(own),
        "may_fetch": isinstance(user, User) and may_reach_out(user),
        "first_visit": needs_first_account(),
    }
    return render(request, "tournament/home.html", context)
