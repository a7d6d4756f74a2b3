"""An event's front page, which two addresses lead to. Like `common.py`, this holds no view."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.pagecache import cached_page
from tournament.models import Event


def front_page(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        return render(request, "tournament/front/page.html", {"event": event, "front": True})

    return cached_page(request, event.space, build)
