"""Tags for the pages of an event."""

from django import template
from django.template import RequestContext

from rackside.base.access import allowed
from rackside.base.models import Level
from tournament.models import Event

register = template.Library()


@register.simple_tag(takes_context=True)
def directs(context: RequestContext, event: Event) -> bool:
    return allowed(context.request, event.space, Level.DIRECTOR)
