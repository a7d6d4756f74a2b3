"""The front page."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.access import spaces_of
from rackside.base.models import User
from tournament.models import Event

LISTED = 100


def home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.select_related("space").order_by(
        F("first_day").desc(nulls_last=True), "name"
    )
    own = (
        events.filter(space__in=spaces_of(request.user))
        if isinstance(request.user, User)
        else events.none()
    )
    public = events.filter(space__public=True).exclude(pk__in=own)[:LISTED]
    return render(request, "tournament/home.html", {"own": own, "public": public})
