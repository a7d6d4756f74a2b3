"""The API's routes, opened to scripts on other sites."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver

from tournament.api.v1 import api
from tournament.views.access import View

# A browser shows no script an answer that is marked "*" and was asked for with cookies, so this
# opens only what anyone may read.
OPEN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
    "Access-Control-Max-Age": "86400",
}


def cross_origin(view: View) -> View:
    @wraps(view)
    def opened(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "HEAD":
            request.method = "GET"  # django-ninja routes no HEAD; the server drops the body
        asks_first = request.method == "OPTIONS"
        response = HttpResponse(status=204) if asks_first else view(request, **arguments)
        for name, value in OPEN.items():
            response[name] = value
        return response

    return opened


def api_urls() -> tuple[list[URLResolver | URLPattern], str, str]:
    urls = api.urls
    for pattern in urls[0]:
        if isinstance(pattern, URLPattern):
            pattern.callback = cross_origin(pattern.callback)
    return urls
