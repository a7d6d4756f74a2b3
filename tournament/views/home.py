"""The front page."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rackside.base.access import spaces_of
from rackside.base.accounts import needs_first_account
from rackside.base.models import User
from tournament.models import Event

LISTED = 100


def home(request: HttpRequest) -> HttpResponse:
    newest_first = F("first_day").desc(nulls_last=True)
    events = Event.objects.select_related("space").order_by(newest_first, "name")
    user = request.user
    own = events.filter(space__in=spaces_of(user) if isinstance(user, User) else [])
    public = events.filter(space__public=True).exclude(pk__in=own)[:LISTED]
    context = {"own": own, "public": public, "first_visit": needs_first_account()}
    return render(request, "tournament/home.html", context)
