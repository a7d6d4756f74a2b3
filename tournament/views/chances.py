"""Each player's chances, for directors always and for the public once they are published."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rackside.base.access import allowed
from rackside.base.changes import change
from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain.i18n import phrase
from rackside.base.web import actor
from tournament.models import Division
from tournament.pairing.chances import chances
from tournament.pairing.race import places_paid
from tournament.published import overview_of
from tournament.tables.chances import ChancesTable
from tournament.views.access import for_division


@for_division(Level.READER)
def chances_page(request: HttpRequest, division: Division) -> HttpResponse:
    space = division.event.space
    if allowed(request, space, Level.DIRECTOR):
        return _page(request, division, directing=True)
    return cached_page(request, space, lambda: _page(request, division, directing=False))


@require_POST
@for_division(Level.DIRECTOR)
def publish(request: HttpRequest, division: Division) -> HttpResponse:
    show = "show" in request.POST
    summary = phrase("Published the chances") if show else phrase("Hid the chances")
    with change(division.event.space, actor(request), summary) as log:
        log.update(division.event, show_chances=show)
    return redirect("chances", division.event.slug, division.position)


def _page(request: HttpRequest, division: Division, directing: bool) -> HttpResponse:
    snapshot, shown = overview_of(division).division, directing or division.event.show_chances
    everyone = chances(snapshot) if shown else []
    running = [chance for chance in everyone if chance.prize]
    context = {
        "title": _("Chances"),
        "layout": "tournament/directing.html" if directing else "tournament/public.html",
        "event": division.event,
        "division": division,
        "directing": directing,
        "shown": shown,
        "places": places_paid(snapshot),
        "table": ChancesTable.of(running),
        "out": len(everyone) - len(running),
        "explained": [chance for chance in running if chance.needs and not chance.clinched],
    }
    return render(request, "tournament/plan/chances.html", context)
