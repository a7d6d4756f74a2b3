"""The desk's notice of draws for the start that nobody recorded."""

from django import template

from tournament.models import Dismissal, Event
from tournament.services.check import check_event
from tournament.services.draws import unrecorded

register = template.Library()


@register.inclusion_tag("tournament/desk/draws.html")
def unrecorded_draws(event: Event) -> dict[str, object]:
    count = len(unrecorded(event))
    if count and Dismissal.objects.filter(division__event=event).exists():
        dismissed = check_event(event).dismissed.values()
        count -= sum(each.size for found in dismissed for each in found if each.is_draw)
    return {"event": event, "count": count}
