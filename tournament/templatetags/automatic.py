"""The desk's panel for pairing every division at once, and for automatic rounds."""

from django import template

from tournament.models import Event

register = template.Library()


@register.inclusion_tag("tournament/automatic/control.html", takes_context=True)
def round_control(context: template.RequestContext, event: Event) -> dict[str, object]:
    return {"event": event}
