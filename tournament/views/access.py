"""Decorators that turn an address into an event or a division that the visitor may use."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from rackside.base.access import require
from rackside.base.models import Level
from tournament.models import Division, Event

EVENT = "e/<slug:slug>/"
DIVISION = EVENT + "d/<int:position>/"

View = Callable[..., HttpResponse]


def for_event(level: Level) -> Callable[[View], View]:
    """For routes under `EVENT`: the view takes `(request, event, ...)`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            event = get_object_or_404(Event.objects.select_related("space"), slug=slug)
            require(request, event.space, level)
            return view(request, event, **arguments)

        return guarded

    return decorate


def for_division(level: Level) -> Callable[[View], View]:
    """For routes under `DIVISION`: the view takes `(request, division, ...)`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, position: int, **rest: Any) -> HttpResponse:
            divisions = Division.objects.select_related("event__space")
            division = get_object_or_404(divisions, event__slug=slug, position=position)
            require(request, division.event.space, level)
            return view(request, division, **rest)

        return guarded

    return decorate
