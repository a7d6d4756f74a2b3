"""An event's public pages as a folder of files.

It asks the live site's own views, as a stranger, and follows their links. So it has the same
templates, and can hold nothing that a stranger could not see.
"""

import logging
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from html import escape
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.db.models import Max, Q
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rackside.base.access import LoginNeeded
from rackside.base.models import Change, Space
from rackside.base.plain.errors import Refusal
from rackside.base.published import Published
from tournament.core.overview import Overview
from tournament.formats.people import people_in
from tournament.models import Event
from tournament.publishing import pages
from tournament.publishing.places import Files, folder_address
from tournament.services.club import nights_of
from tournament.storage.one_state import one_state
from tournament.storage.overviews import overview_of
from tournament.storage.pictures import photo_urls
from tournament.storage.timetable import zone_of

logger = logging.getLogger(__name__)


class Route(NamedTuple):
    file: str  # `*` is the parameters, such as `division-2-round-7`, or else `index`
    parameters: tuple[str, ...] = ()  # each of their values has a file; others are dropped


ROUTES = {
    "about": Route("index.html"),
    "standings": Route("standings/*.html", ("division", "round")),
    "pairings": Route("pairings/*.html", ("division", "round", "by")),
    "wall-chart": Route("wall-chart/*.html", ("division", "page")),
    "my-game": Route("players/*.html", ("by",)),
    "player": Route("players/{position}-{number}.html"),
    "playoff": Route("playoff/*.html", ("division",)),
    "teams": Route("teams/*.html", ("division",)),
    "season": Route("season/index.html"),
    "timetable": Route("timetable/index.html"),
    "statistics": Route("statistics/division-{position}.html"),
    "words": Route("words/division-{position}.html"),
    "ratings": Route("ratings/division-{position}.html"),
    "prizes": Route("prizes/division-{position}.html"),
    "chances": Route("chances/division-{position}.html"),
    "game": Route("games/{pk}.html"),
    "game-gcg": Route("games/{pk}.gcg"),
    "picture": Route("pictures/{picture_id}"),  # its content gives its ending
    "calendar": Route("timetable.ics"),
    "standings-csv": Route("standings.csv"),
    "feed": Route("tourney.js"),
}
# What the browser does in place of a route: the page that it does it on, and the cue.
STAND_INS = {
    "home": ("about", ""),
    "event": ("about", ""),
    "pick": ("player", "#me"),
    "picker": ("my-game", "#not-me"),
}
# These are drawn first, since the two files are not drawn from overviews.
STARTS = ("standings-csv", "feed", "about", "standings", "pairings", "my-game", "timetable")
ATTEMPTS = 3  # at reading all of the divisions between two changes


class Source(NamedTuple):
    """Where the live site has a file."""

    file: str
    path: str
    query: str = ""


class Site(NamedTuple):
    files: Files
    lost: set[str]  # addresses that were linked to and have no file


def site_files(event: Event, public_address: str = "") -> Files:
    """In the active language. The same state gives the same bytes."""
    site = draw_site(event, public_address)
    if site.lost:
        logger.warning("Links that the published site lacks: %s", sorted(site.lost)[:10])
    return site.files


def site_zip(event: Event, public_address: str = "") -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as folder:
        for name, data in site_files(event, public_address).items():
            entry = ZipInfo(name, timezone.localtime().timetuple()[:6])
            entry.external_attr = 0o100644 << 16  # so that a web server may read it
            folder.writestr(entry, data, ZIP_DEFLATED)
    return content.getvalue()


def draw_site(event: Event, public_address: str = "") -> Site:
    address = folder_address(public_address)
    for attempts_left in reversed(range(ATTEMPTS)):
        with one_state():
            event = _current(event)
            crawl = _Crawl(event, Published(address, _updated(event)))
            if attempts_left and _current(event).space.revision != event.space.revision:
                continue
            site = crawl.site()
            break
    _current(event)
    return site


def _current(event: Event) -> Event:
    now = Event.objects.select_related("space").filter(pk=event.pk, space__public=True).first()
    if now is None:
        raise Refusal(_("A private event has no public site. Make it public in Settings first."))
    return now


def _updated(event: Event) -> str:
    """By the venue's clock. Recorded games, and a club's other nights, have logs of their own."""
    nights = nights_of(event).filter(space__public=True) if event.club else [event]
    spaces = Space.objects.filter(Q(pk__in=[n.space_id for n in nights]) | Q(parent=event.space))
    logs = Change.objects.filter(space__in=spaces)
    if (at := logs.aggregate(at=Max("at"))["at"]) is None:
        return ""
    time = date_format(at := at.astimezone(zone_of(event)), "D j M Y, H:i")
    return _("Updated %(time)s") % {"time": f"{time} {at.tzname()}"}


class _Crawl:
    def __init__(self, event: Event, mark: Published) -> None:
        self.event, self.mark = event, mark
        divisions = list(event.main_divisions)
        self.positions = [division.position for division in divisions]
        self.overviews = [overview_of(division) for division in divisions]
        self.files: dict[str, bytes] = {}
        self.pages: dict[Source, str] = {}
        self.saved_as: dict[Source, str] = {}
        self.links: dict[str, tuple[Source, str] | None] = {}  # with what follows the file's name
        self.waiting: deque[Source] = deque()
        self.met: set[Source] = set()

    def site(self) -> Site:
        for route in STARTS:
            self._meet(reverse(route, args=[self.event.slug]))
        while self.waiting:
            self._draw(self.waiting.popleft())
        targets = {
            address: self.saved_as[link[0]] + link[1]
            for address, link in self.links.items()
            if link and link[0] in self.saved_as
        }
        editions, public = {}, escape(self.mark.address)
        while self.pages:
            source, page = self.pages.popitem()
            page = pages.as_file(page, source.file, partial(_target, targets, source.path), public)
            page, editions[source.file] = pages.with_edition(page, source.file)
            self.files[source.file] = page.encode()
        notices = render_to_string("tournament/notices/news.html", {"event": self.event})
        # Last, for whoever sends them in order: it tells open pages to fetch the others.
        news = {
            pages.UPDATED: pages.news(self.mark.updated, notices, self._players, editions).encode()
        }
        return Site(dict(sorted(self.files.items())) | news, self.links.keys() - targets.keys())

    @property
    def _players(self) -> dict[str, str]:
        divisions = [view.snapshot for view in self.overviews]
        at = dict(zip((each.name for each in divisions), self.positions, strict=True))
        known = people_in(divisions).items()
        return {person: f"{at[each.division]}-{each.player.number}" for person, each in known}

    def _meet(self, address: str) -> None:
        if address not in self.links:
            link = self.links[address] = self._locate(address)
            if link and link[0] not in self.met:
                self.met.add(link[0])
                self.waiting.append(link[0])

    def _locate(self, address: str) -> tuple[Source, str] | None:
        _scheme, _host, path, query, fragment = urlsplit(address)
        if path.startswith(settings.STATIC_URL):
            return Source(path.removeprefix("/"), path), ""
        try:
            match = resolve(path)
        except Resolver404:
            return None
        name, cue = STAND_INS.get(match.view_name, (match.view_name, fragment and f"#{fragment}"))
        if name not in ROUTES or match.kwargs.get("slug", self.event.slug) != self.event.slug:
            return None
        if name != match.view_name:
            path = reverse(name, kwargs=match.kwargs | {"slug": self.event.slug})
        asked = dict(parse_qsl(query))
        if "turn" in asked:  # one file has every turn of a game
            cue = f"?turn={int(asked['turn'])}"
        kept = self._kept(name, asked)
        stem = "-".join(f"{key}-{value}" for key, value in kept.items()) or "index"
        file = ROUTES[name].file.format(**match.kwargs).replace("*", stem)
        return Source(file, path, urlencode(kept)), cue

    def _kept(self, route: str, asked: dict[str, str]) -> dict[str, str]:
        """Less those that would only give a second copy of a page."""
        usual = {"page": "1"}
        if self.positions and (len(self.positions) == 1 or route == "wall-chart"):
            usual["division"] = str(self.positions[0])
        if "round" in asked:  # only the latest pairings come in three orders
            asked.pop("by", None)
        named = (key for key in ROUTES[route].parameters if key in asked)
        return {key: asked[key] for key in named if asked[key] != usual.get(key)}

    def _draw(self, source: Source) -> None:
        file = source.file
        if source.path.startswith(settings.STATIC_URL):
            self.files |= _static(file)
        elif (answer := self._answer(source)) is None:
            return
        elif file.endswith(".html"):
            page = self.pages[source] = answer.content.decode()
            for address in dict.fromkeys(pages.addresses_in(page)):
                self._meet(pages.whole(address, source.path))
        else:
            if "." not in file:
                file += "." + answer["Content-Type"].removeprefix("image/")
            self.files[file] = answer.content
        self.saved_as[source] = file

    def _answer(self, source: Source) -> HttpResponse | None:
        """The pages of past rounds take half of the time, and a result seldom changes them."""
        if not (number := int(QueryDict(source.query).get("round", 0))):
            return self._ask(source)
        facts = self._surroundings, [_facts_of_round(view, number) for view in self.overviews]
        kept = _round_pages(self.event.pk)
        known, answer = kept.get(source, (None, None))
        if known != facts:
            answer = self._ask(source)
        kept[source] = facts, answer
        return answer

    @cached_property
    def _surroundings(self) -> object:
        """All that a page shows besides divisions. The timetable's has the header and the tabs."""
        event = self.event
        plain = self._ask(Source("", reverse("timetable", args=[event.slug])))
        row = model_to_dict(event)
        return plain and plain.content, row, self.positions, photo_urls(event)

    def _ask(self, source: Source) -> HttpResponse | None:
        """Nothing, if it has gone since the link to it was drawn."""
        request, match = HttpRequest(), resolve(source.path)
        request.method, request.path, request.path_info = "GET", source.path, source.path
        request.GET, request.resolver_match = QueryDict(source.query), match
        vars(request).update(user=AnonymousUser(), published=self.mark)
        with suppress(Http404, LoginNeeded):
            answer: HttpResponse = match.func(request, **match.kwargs)
            if answer.status_code == 200:
                return answer
        return None


@lru_cache(maxsize=2)
def _round_pages(_event_id: str) -> dict[Source, tuple[object, HttpResponse | None]]:
    return {}


def _facts_of_round(view: Overview, number: int) -> object:
    """All that the standings after a round, or its pairings, show of a division."""
    then = view.snapshot
    if number < view.counted:
        then = replace(then.after(number), playoff=then.playoff and then.playoff.after(0))
    return then, view.counted, len(view.snapshot.rounds)


def _target(targets: dict[str, str], path: str, address: str) -> str | None:
    return targets.get(address) or targets.get(pages.whole(address, path))


@cache
def _static(file: str) -> Files:
    """A file under `static/`, with those that it needs."""
    if file.endswith(".js"):
        return {file: pages.classic_script(file, _text).encode()}
    needed = pages.used_by_style(file, _text(file)) if file.endswith(".css") else ()
    return {name: _path(name).read_bytes() for name in (file, *needed)}


def _text(file: str) -> str:
    return _path(file).read_text(encoding="utf-8")


def _path(file: str) -> Path:
    return Path(str(finders.find(file.removeprefix("static/"))))
