"""The error pages. None of them reads the database, which may be the cause."""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from rackside.base.database import disk_is_full, full_disk_message


def bad_request(request: HttpRequest, exception: BaseException | None) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        text = _("Nothing was saved. The manual lists the limits on files and forms.")
        return _page(request, 413, _("That is more than the site takes at once"), text)
    text = _("Nothing was saved. Check the address, or go back and try again.")
    return _page(request, 400, _("The site could not read that"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _(
        "Your role does not allow this, or has been taken away. Ask the director for an "
        "invitation, or sign in with another account."
    )
    return _page(request, 403, _("Your account cannot do that"), text)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("Nothing was saved. Go back, reload the page and try again, with cookies allowed.")
    return _page(request, 403, _("That form is out of date"), text, stale_form=True)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Only for a visitor who may see an event does it tell a private thing from a missing one."""
    if "way_on" in request.META:
        text = _(
            "This is not in the event, or no longer: it may have been removed, paired again, "
            "undone, or taken back by a restore."
        )
    elif request.resolver_match:
        text = _(
            "This has been deleted, or it is private and you are not on its staff, or no longer. "
            "Check the address, or ask the director."
        )
    else:
        text = _("Check the address. A private event opens only for those who were invited to it.")
    return _page(request, 404, _("There is no such page"), text)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk_is_full(sys.exception()):
        return _page(request, 507, _("The disk is full"), full_disk_message())
    text = _("All that the site confirmed before is safe. Try again; the site's log has more.")
    return _page(request, 500, _("Something went wrong on the site"), text)


def _page(request: HttpRequest, status: int, title: str, text: str, **more: object) -> HttpResponse:
    return render(request, "base/error.html", {"title": title, "text": text, **more}, status=status)
