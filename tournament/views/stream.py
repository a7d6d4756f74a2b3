"""A table's page, its overlays, the commentators' page, and the director's page for them."""

from collections.abc import Callable
from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base.models import Level
from rackside.base.pagecache import cached_page, tagged
from rackside.base.plain import limits
from rackside.base.plain.build import fingerprint
from rackside.base.plain.values import digest
from rackside.base.web import actor
from tournament.core.stakes import in_last_round
from tournament.forms.stream import StreamForm
from tournament.models import Event
from tournament.services.stream import (
    is_token,
    link_seen,
    scores_so_far,
    set_link,
    token_of,
    turns_at,
    turns_seen,
)
from tournament.storage.overviews import overview_of
from tournament.storage.revisions import per_revision
from tournament.tables.stream import OVERLAYS, TableView
from tournament.views.access import for_event
from tournament.views.common import asked_divisions, asked_number

PARAMETERS = ("division", "board", "page")


@for_event(Level.READER)
def table(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    return _cached(request, event, number, "tournament/stream/table.html")


def overlay(request: HttpRequest, slug: str, number: int, name: str) -> HttpResponse:
    """A withdrawn link leaves an overlay as it is for anyone."""
    if name not in OVERLAYS:
        raise Http404

    def show(request: HttpRequest, event: Event) -> HttpResponse:
        return _cached(request, event, number, "tournament/stream/overlay.html", name=name)

    def answer() -> HttpResponse:
        event = _opened(request, slug)
        return show(request, event) if event else for_event(Level.READER)(show)(request, slug)

    return _on_air(request, answer)


def racks(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    return _secret(request, slug, number, "tournament/stream/overlay.html", name="racks")


def commentary(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    return _secret(request, slug, number, "tournament/stream/commentary.html")


@never_cache
@for_event(Level.DIRECTOR)
def stream(request: HttpRequest, event: Event) -> HttpResponse:
    form, token = StreamForm(request.GET, list(event.main_divisions)), token_of(event)
    page: dict[str, object] = {"event": event, "form": form, "seen": link_seen(token)}
    page["linked"] = bool(token)
    if form.is_valid():
        number, query = form.cleaned_data["table"], form.query()
        keyed = query | {"key": token} if token else query
        base = reverse("table", args=[event.slug, number])
        page["table_path"] = _address(base, {k: v for k, v in query.items() if k != "lang"})
        page["commentary_path"] = _address(f"{base}commentary/", keyed)
        page["overlays"] = [
            (name, each, _address(f"{base}{name}/", keyed if needs_key else query))
            for name, each in OVERLAYS.items()
            for needs_key in [each.secret or not event.space.public]
            if token or not each.secret
        ]
    return render(request, "tournament/stream/stream.html", page)


@for_event(Level.DIRECTOR)
@require_POST
def link(request: HttpRequest, event: Event) -> HttpResponse:
    wanted = "withdraw" not in request.POST
    set_link(event, actor(request), wanted)
    if wanted:
        messages.success(request, _("Made a new secret link. Any earlier one no longer works."))
    else:
        messages.success(request, _("Withdrew the secret link."))
    return redirect(_address(reverse("stream", args=[event.slug]), request.GET.dict()))


def _address(path: str, query: dict[str, str]) -> str:
    return f"{path}?{urlencode(query)}" if query else path


def _opened(request: HttpRequest, slug: str) -> Event | None:
    """The event, if the request has its secret link. The site logs no query."""
    key = request.GET.get("key", "")
    event = Event.objects.select_related("space").filter(slug=slug).first() if key else None
    return event if event and is_token(event, key) else None


def _on_air(request: HttpRequest, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """In the language that the address names, since OBS has no way to choose one."""
    asked = request.GET.get("lang", "")
    language = asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE
    with translation.override(language):
        response = answer()
    response["Content-Language"] = language
    response["Referrer-Policy"] = "no-referrer"
    response["X-Frame-Options"] = "SAMEORIGIN"  # for the previews
    return response


def _view(request: HttpRequest, event: Event, number: int) -> TableView:
    if not 0 < number <= limits.TABLE:
        raise Http404
    board, page = asked_number(request, "board") or 0, asked_number(request, "page") or 1
    view = TableView(event, number, list(event.main_divisions), None, board, page)
    if request.GET.get("division"):
        return replace(view, asked=asked_divisions(request, view.divisions)[0])
    return view


def _news(event: Event, number: int, context: dict[str, object]) -> object:
    """What changes with each turn that a page shows. Few show anything of other tables."""
    name = context.get("name")  # a whole page has none, and has the stakes
    if name in (None, "stakes") and _has_stakes(event):
        return turns_at(event, number), turns_seen(event)
    return turns_at(event, number), sorted(scores_so_far(event)) if name == "pairings" else ()


@per_revision
def _has_stakes(event: Event) -> bool:
    return any(in_last_round(overview_of(each).snapshot) for each in event.main_divisions)


def _cached(
    request: HttpRequest, event: Event, number: int, template: str, **context: object
) -> HttpResponse:
    def build() -> HttpResponse:
        view = _view(request, event, number)
        return render(request, template, {"event": event, "table": view, **context})

    return cached_page(
        request, event.space, build, PARAMETERS, watch=lambda: _news(event, number, context)
    )


def _secret(
    request: HttpRequest, slug: str, number: int, template: str, **context: object
) -> HttpResponse:
    """Racks go into no cache but the reader's own."""

    def answer() -> HttpResponse:
        if not (event := _opened(request, slug)):
            page = {
                "title": _("This link no longer works"),
                "text": _("Racks need the event’s secret link. Ask the director for a new one."),
            }
            if context:  # an overlay that is on air takes this in place of its racks
                return render(request, template, page | context, status=404)
            return render(request, "base/error.html", page, status=404)

        def content() -> str:
            view = _view(request, event, number)
            return render_to_string(template, {"event": event, "table": view, **context}, request)

        facts = event.space.revision, _news(event, number, context), translation.get_language()
        return tagged(request, digest(fingerprint(), request.get_full_path(), facts), content)

    return _on_air(request, answer)
