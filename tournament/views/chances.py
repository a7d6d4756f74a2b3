"""Each player's chances, for directors always and for the public once they are published."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.access import allowed
from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.web import actor
from tournament.models import Division
from tournament.pairing.chances import chances
from tournament.pairing.foresight import Foresight
from tournament.pairing.race import places_paid
from tournament.services.settings import show_chances
from tournament.storage.overviews import overview_of
from tournament.tables.chances import ChancesTable
from tournament.views.access import for_main_division


@for_main_division(Level.READER)
def chances_page(request: HttpRequest, division: Division) -> HttpResponse:
    space = division.event.space
    if allowed(request, space, Level.DIRECTOR) and not space.read_only:
        division.event.whole_names = True
        return _page(request, division, directing=True)
    return cached_page(request, space, lambda: _page(request, division, directing=False))


@require_POST
@for_main_division(Level.DIRECTOR)
def publish(request: HttpRequest, division: Division) -> HttpResponse:
    show_chances(division.event, actor(request), "show" in request.POST)
    return redirect("chances", division.event.slug, division.position)


def _page(request: HttpRequest, division: Division, directing: bool) -> HttpResponse:
    snapshot, shown = overview_of(division).snapshot, directing or division.event.show_chances
    everyone = chances(snapshot) if shown else []
    running = [chance for chance in everyone if chance.prize]
    seeds = len(snapshot.playoff.players) if snapshot.playoff else 0
    context = {
        "title": _("Chances"),
        "layout": "tournament/directing.html" if directing else "tournament/public.html",
        "event": division.event,
        "division": division,
        "directing": directing,
        "shown": shown,
        "places": places_paid(snapshot),
        "foresight": Foresight.of(snapshot.ranking),
        "seeds": seeds,
        "cut": snapshot.playoff_to_come,
        "table": ChancesTable.of(running, in_playoff=bool(seeds or snapshot.playoff_to_come)),
        "out": len(everyone) - len(running),
        "last_round": snapshot.current == snapshot.length,
        "explained": [chance for chance in running if chance.needs and not chance.clinched],
    }
    return render(request, "tournament/plan/chances.html", context)
