"""The desk's notice of draws for the start that nobody recorded."""

from django import template

from tournament.models import Event
from tournament.services.draws import unrecorded

register = template.Library()


@register.inclusion_tag("tournament/desk/draws.html")
def unrecorded_draws(event: Event) -> dict[str, object]:
    return {"event": event, "count": len(unrecorded(event))}
