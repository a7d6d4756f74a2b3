"""Tags for the pages of an event."""

from django import template
from django.template import RequestContext

from rackside.base.access import allowed
from rackside.base.models import Level
from tournament.core.check import findings
from tournament.loading import load
from tournament.models import Event
from tournament.services.reports import pending

register = template.Library()


@register.simple_tag(takes_context=True)
def directs(context: RequestContext, event: Event) -> bool:
    return allowed(context.request, event.space, Level.DIRECTOR)


@register.inclusion_tag("tournament/desk/attention.html")
def attention(event: Event, check: bool = False) -> dict[str, object]:
    """What waits for the desk: players' reports and, if asked, what the check has found."""
    reported = pending(event)
    checked = event.divisions.all() if check else ()
    return {
        "event": event,
        "disputed": sum(game.disputed for game in reported),
        "reported": len(reported),
        "findings": sum(len(findings(load(division))) for division in checked),
    }
