"""The language switch. It is a plain link, since a cached page can hold no token."""

from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from rackside.base.web import previous_page


def choose(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = redirect(previous_page(request))
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, timedelta(days=365), samesite="Lax")
    return response
