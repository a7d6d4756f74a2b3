"""Throttling logins without letting a stranger lock anyone out.

Wrong passwords count against the address that they came from, never against the account. A browser
in which someone has signed in before holds a signed cookie, and has an allowance of its own for
that name, which a stranger on the same Wi-Fi cannot spend.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rackside.base.models import User
from rackside.base.plain.values import digest, new_id
from rackside.base.throttle import Throttle, client_address

AT_ONE_NAME = Throttle("login", tries=10, seconds=300)
AT_ANY_NAME = Throttle("logins", tries=100, seconds=300)
REMEMBERED = timedelta(days=400)  # the longest that browsers keep a cookie


@contextmanager
def attempt(request: HttpRequest, name: str) -> Iterator[None]:
    """Count a try at `name`'s password, unless the block finds it right by raising nothing."""
    cookie = _cookie(name)
    source = request.get_signed_cookie(cookie, default=None) or client_address(request)
    allowances = {AT_ONE_NAME: (source, cookie), AT_ANY_NAME: (source,)}
    for throttle, who in allowances.items():
        throttle.spend(*who)
    yield
    for throttle, who in allowances.items():
        throttle.refund(*who)


def sign_in(request: HttpRequest, user: User, then: str) -> HttpResponse:
    auth.login(request, user)
    response = redirect(then)
    response.set_signed_cookie(
        _cookie(user.username),
        new_id(),
        max_age=REMEMBERED,
        path=reverse("login"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def _cookie(name: str) -> str:
    """A signature covers the cookie's name, so one person's is of no use at another's password."""
    return f"known-{digest(name)}"
