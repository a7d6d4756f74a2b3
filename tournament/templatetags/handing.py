"""The panel that says which computer is in charge of an event, with the buttons to change that."""

from django import template
from django.template import RequestContext

from rackside.base.access import allowed
from rackside.base.models import Level
from tournament.models import Event
from tournament.services.deliveries import WRONG_STAGE
from tournament.services.delivery_keys import handed_to, key_of, key_version
from tournament.services.handing import address_on_server
from tournament.services.outgoing import needs_director, trouble_of
from tournament.services.publishing import server_of

register = template.Library()
register.filter(handed_to)


@register.inclusion_tag("tournament/handing/panel.html", takes_context=True)
def handing(context: RequestContext, event: Event) -> dict[str, object]:
    server = server_of(event)
    refused = server and needs_director(server) and trouble_of(server)
    return {
        "event": event,
        "key": key_of(event),
        "server": server,
        "address": address_on_server(event) or handed_to(event),
        "refused": refused,
        "spent": refused in WRONG_STAGE.values() and not event.space.read_only,
        "seen": key_version(event),
        "director": allowed(context.request, event.space, Level.DIRECTOR),
    }
