"""Public pages, cached by the revision of their space.

Under load one thread rebuilds a page while the others get the previous copy.
"""

import gzip
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, QueryDict
from django.utils.http import urlencode
from django.utils.translation import get_language

from rackside import __version__
from rackside.base.models import Space
from rackside.base.plain.values import digest

OLDEST = 1.5  # seconds: with the time that it takes to send, a copy is never 2 s behind
REST = 1.0  # seconds for which a copy serves a crowd before it is rebuilt
LONGEST_BUILD = 10
LIFE = 3600


@dataclass(frozen=True)
class Copy:
    etag: str
    read_at: float
    headers: dict[str, str]
    zipped: bytes


def cached_page(
    request: HttpRequest,
    space: Space,
    build: Callable[[], HttpResponse],
    parameters: Sequence[str] = (),
    vary: object = None,
) -> HttpResponse:
    """The page that `build` makes, which may depend only on `space`, `parameters` and `vary`.

    It must hold no token and nothing personal, and the caller has checked access.
    """
    query = urlencode({name: request.GET[name] for name in parameters if name in request.GET})
    request.GET = QueryDict(query)  # so that links in the page cannot carry a stranger's values
    slot = "page:" + digest(__version__, space.pk, get_language(), request.path, query, vary)
    etag = f'W/"{digest(slot, space.revision)}"'
    if etag in request.headers.get("If-None-Match", ""):
        return _stamped(HttpResponseNotModified(), etag)
    copy = _copy(slot, etag, build)
    if copy.etag in request.headers.get("If-None-Match", ""):
        return _stamped(HttpResponseNotModified(), copy.etag)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(copy.zipped, headers={**copy.headers, "Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(copy.zipped), headers=copy.headers)
    return _stamped(response, copy.etag)


def _copy(slot: str, etag: str, build: Callable[[], HttpResponse]) -> Copy:
    asked = time.time()
    while True:
        copy: Copy | None = cache.get(slot)
        if copy and (copy.etag == etag or copy.read_at >= asked):
            return copy
        if copy and asked - copy.read_at < REST and cache.get(f"{slot}:crowd"):
            return copy
        if cache.add(f"{slot}:building", True, LONGEST_BUILD):
            return _rebuild(slot, etag, build)
        cache.set(f"{slot}:crowd", True, 5)
        if copy and asked - copy.read_at < OLDEST:
            return copy
        time.sleep(0.01)


def _rebuild(slot: str, etag: str, build: Callable[[], HttpResponse]) -> Copy:
    try:
        read_at, page = time.time(), build()
        copy = Copy(etag, read_at, dict(page.headers), gzip.compress(page.content, 5))
        cache.set(slot, copy, LIFE)
        return copy
    finally:
        cache.delete(f"{slot}:building")


def _stamped(response: HttpResponse, etag: str) -> HttpResponse:
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    response["Vary"] = "Accept-Encoding"
    return response
