"""An event's co-directors and scorekeepers, and the links that invite them."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base import accounts
from rackside.base.access import allowed
from rackside.base.models import Level, User
from rackside.base.views.accounts import dead_link, join
from rackside.base.web import actor
from tournament.models import Event
from tournament.views.access import for_event

LEVELS = {"director": Level.DIRECTOR, "scorekeeper": Level.SCOREKEEPER}


@never_cache
@for_event(Level.DIRECTOR)
def staff(request: HttpRequest, event: Event) -> HttpResponse:
    page = {
        "event": event,
        "owner": event.space.owner or User.objects.filter(is_superuser=True).first(),
        "roles": event.space.roles.select_related("user").order_by("-level", "user__username"),
        "invitations": accounts.open_invitations(event.space),
        "director_level": Level.DIRECTOR,
    }
    return render(request, "tournament/staff.html", page)


@for_event(Level.DIRECTOR)
@require_POST
def invitations(request: HttpRequest, event: Event) -> HttpResponse:
    if "withdraw" in request.POST:
        event.space.invitations.filter(pk=request.POST["withdraw"]).delete()
    else:
        accounts.invite(event.space, _level(request), actor(request))
    return redirect("staff", event.slug)


@for_event(Level.DIRECTOR)
@require_POST
def role(request: HttpRequest, event: Event, pk: str) -> HttpResponse:
    user = get_object_or_404(event.space.roles, pk=pk).user
    level = None if "remove" in request.POST else _level(request)
    was_open = accounts.open_invitations(event.space).exists()
    accounts.set_role(event.space, actor(request), user, level)
    if was_open and not accounts.open_invitations(event.space).exists():
        note = _("The open invitations were withdrawn too, since %(name)s could see them.")
        messages.info(request, note % {"name": user.username})
    if not allowed(request, event.space, Level.DIRECTOR):  # they stepped down themselves
        return redirect("home")
    return redirect("staff", event.slug)


@never_cache
def join_event(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """The link is the only key, so a private event opens to it too."""
    event = Event.objects.select_related("space").filter(slug=slug).first()
    invitation = event and accounts.open_invitations(event.space).filter(token=token).first()
    if not event or not invitation:
        return dead_link(request)
    title = (
        _("You are invited to direct %(event)s")
        if invitation.level == Level.DIRECTOR
        else _("You are invited to keep score at %(event)s")
    )
    return join(request, invitation, title % {"event": event.name}, reverse("desk", args=[slug]))


def _level(request: HttpRequest) -> Level:
    if (name := request.POST.get("level", "")) not in LEVELS:
        raise BadRequest
    return LEVELS[name]
