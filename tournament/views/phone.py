"""Whose a phone is. It speaks for one person at a time, and forgets the last one's private link.

Like `common.py`, this holds no view.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor
from tournament.models import Entry, Event, Person
from tournament.services.delivery_keys import handed_to
from tournament.services.private_links import DeadLink, entry_of, entry_with_key, person_with_token
from tournament.storage.public import public_names, public_text
from tournament.views.access import View

PICKED = "player"  # the cookie with a person's id, which proves nothing
LINK = "private-link"  # the cookie with a person's token
NOBODY = "nobody"  # picked by “Not you?”
REMEMBERED = timedelta(days=180)


def hand_over(
    request: HttpRequest, response: HttpResponse, event: Event, person_id: str, token: str = ""
) -> HttpResponse:
    """Make the phone that person's. A private link stays on it only if it is their own."""
    path, secure = event.get_absolute_url(), request.is_secure()
    if not token and LINK in request.COOKIES:
        holder = _link_holder(request, event)
        if holder is None or holder.pk != person_id:
            response.delete_cookie(LINK, path, samesite="Lax")
    for name, value in ((PICKED, person_id), (LINK, token)):
        if value:
            response.set_cookie(
                name, value, REMEMBERED, path=path, secure=secure, httponly=True, samesite="Lax"
            )
    return response


def owner(request: HttpRequest, event: Event) -> Entry | None:
    """An import gives people new ids, and then only the private link still tells."""
    picked = request.COOKIES.get(PICKED, "")
    if picked == NOBODY:
        return None
    if picked.isalnum() and (entry := entry_of(event, picked)):
        return entry
    holder = _link_holder(request, event)
    return entry_of(event, holder.pk) if holder else None


def passed_on(request: HttpRequest, event: Event, person_id: str) -> bool:
    """Whether the phone has been told that it is not that person's."""
    if entry := owner(request, event):
        return entry.person_id != person_id
    return request.COOKIES.get(PICKED) == NOBODY


def proven_owner(request: HttpRequest, event: Event) -> Person | None:
    """The phone's owner, if it has their private link."""
    holder = _link_holder(request, event)
    return None if holder is None or passed_on(request, event, holder.pk) else holder


def has_dead_link(request: HttpRequest, event: Event) -> bool:
    return bool(request.COOKIES.get(LINK)) and _link_holder(request, event) is None


def explaining_dead_links(view: View) -> View:
    @wraps(view)
    def explained(request: HttpRequest, event: Event, **arguments: object) -> HttpResponse:
        try:
            return view(request, event, **arguments)
        except DeadLink as dead:
            context = {"event": event, "title": dead.title, "text": dead.text}
            return render(request, "tournament/self_reports/dead_link.html", context, status=404)

    return explained


def reporter(request: HttpRequest, event: Event, game_id: str, key: str) -> tuple[Entry, str]:
    require_reporting(event)
    entry, pk = entry_with_key(event, game_id, key)
    if passed_on(request, event, entry.person_id):
        raise DeadLink(
            _("This page was %(name)s’s")
            % {"name": public_names(event).get(entry.person.identity)},
            _(
                "The phone has been passed on since, so nothing was sent. To report a game, open "
                "your own private link, or scan your own slip."
            ),
        )
    return entry, pk


@contextmanager
def acting(request: HttpRequest, entry: Entry) -> Iterator[Actor]:
    """For a player's own change. The history gets whole names, and a refusal the public ones."""
    try:
        yield actor(request, entry.person.name)
    except Refusal as refusal:
        if (event := entry.division.event).initials:
            refusal.args = (public_text(event, str(refusal)),)
        raise


def require_in_charge(event: Event) -> None:
    if address := handed_to(event):
        raise Refusal(_("The event has moved to %(address)s") % {"address": address})
    if event.space.read_only:
        raise Refusal(
            _(
                "This site only shows the event. Please use the address on the poster at the "
                "venue, or see the desk."
            )
        )


def require_reporting(event: Event) -> None:
    require_in_charge(event)
    if not event.players_report:
        raise Refusal(_("At this event the desk enters the results. Please hand in your slip."))


def _link_holder(request: HttpRequest, event: Event) -> Person | None:
    return person_with_token(event, request.COOKIES.get(LINK, ""))
