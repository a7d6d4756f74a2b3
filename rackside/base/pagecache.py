"""Public pages, cached by the revision of their space.

Under load one thread rebuilds a page while the others get the previous copy, and the pages of a
space move on once a second, however fast its results come in.
"""

import gzip
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, QueryDict
from django.utils.http import urlencode
from django.utils.translation import get_language

from rackside import __version__
from rackside.base.models import Space
from rackside.base.plain.values import digest

REST = 1.0  # seconds for which a crowd is kept at one revision
OLDEST = 1.5  # seconds: with the time that it takes to send, a copy is never 2 s behind
CROWD = 5  # seconds for which two builds at once count as a crowd
LIFE = 3600


class Edition(NamedTuple):
    """A revision of a space, and a moment at which it was the latest."""

    revision: str
    as_of: float


class Copy(NamedTuple):
    edition: Edition
    status: int
    headers: dict[str, str]
    zipped: bytes

    def serves(self, wanted: Edition) -> bool:
        return self.edition.revision == wanted.revision or self.edition.as_of > wanted.as_of


@dataclass
class Audience:
    """This process's readers of one space."""

    shown: Edition
    crowded_at: float = 0
    building: set[str] = field(default_factory=set)

    def edition(self, latest: str) -> Edition:
        now, shown = time.time(), self.shown
        resting = 0 <= now - shown.as_of < REST and now - self.crowded_at < CROWD
        if not resting:
            shown = self.shown = Edition(latest, now)
        return shown


@lru_cache(maxsize=1024)
def audience(space_id: str) -> Audience:
    return Audience(Edition("", 0))


@lru_cache(maxsize=4096)
def _builder(slot: str) -> Lock:
    """A lock of this process: one in Redis would outlive a process that was killed."""
    return Lock()


class Page(HttpResponse):
    """A cached page. `same_while` is the space and revision, where nothing else can alter it."""

    same_while: tuple[str, str] | None = None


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
    readers = audience(space.pk)
    wanted = readers.edition(space.revision)
    space.revision = wanted.revision  # so that what builds share by revision rests as well
    if response := not_modified(request, _etag(slot, wanted)):
        return response
    copy: Copy | None = cache.get(slot)
    if not (copy and copy.serves(wanted)):
        copy = _renewed(slot, copy, wanted, readers, build)
    etag = _etag(slot, copy.edition)
    if response := not_modified(request, etag):
        return response
    headers = copy.headers | _stamp(etag)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        page = Page(copy.zipped, status=copy.status, headers=headers | {"Content-Encoding": "gzip"})
    else:
        page = Page(gzip.decompress(copy.zipped), status=copy.status, headers=headers)
    if vary is None and space.public and space.parent_id is None:
        page.same_while = space.pk, copy.edition.revision
    return page


def _renewed(
    slot: str,
    old: Copy | None,
    wanted: Edition,
    readers: Audience,
    build: Callable[[], HttpResponse],
) -> Copy:
    if readers.building:
        readers.crowded_at = time.time()
    if old and slot in readers.building and time.time() - old.edition.as_of < OLDEST:
        return old
    with _builder(slot):
        copy: Copy | None = cache.get(slot)
        if copy and copy.serves(wanted):
            return copy
        readers.building.add(slot)
        try:
            page = build()
            zipped = gzip.compress(page.content, 5)
            copy = Copy(wanted, page.status_code, dict(page.headers), zipped)
            cache.set(slot, copy, LIFE)
            return copy
        finally:
            readers.building.discard(slot)


def not_modified(request: HttpRequest, etag: str) -> HttpResponse | None:
    held = etag in request.META.get("HTTP_IF_NONE_MATCH", "")
    return HttpResponseNotModified(headers=_stamp(etag)) if held else None


def _etag(slot: str, edition: Edition) -> str:
    return f'W/"{digest(slot, edition.revision)}"'


def _stamp(etag: str) -> dict[str, str]:
    return {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
