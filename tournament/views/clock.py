"""The round clock."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor, previous_page
from tournament.models import Event
from tournament.services.clock import seconds_left, start_clock, stop_clock
from tournament.views.access import for_event

LONGEST_ROUND = 600  # minutes


@never_cache
@for_event(Level.READER)
def time_left(request: HttpRequest, event: Event) -> HttpResponse:
    return JsonResponse({"seconds": seconds_left(event)})


@require_POST
@for_event(Level.DIRECTOR)
def clock(request: HttpRequest, event: Event) -> HttpResponse:
    if "stop" in request.POST:
        stop_clock(event, actor(request))
    else:
        start_clock(event, actor(request), _minutes(request.POST.get("minutes", "")))
    return redirect(previous_page(request))


def _minutes(typed: str) -> int:
    try:
        return int(forms.IntegerField(min_value=1, max_value=LONGEST_ROUND).clean(typed))
    except forms.ValidationError as error:
        message = _("A round lasts from 1 to %(limit)d minutes.") % {"limit": LONGEST_ROUND}
        raise Refusal(message) from error
