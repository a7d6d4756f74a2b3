"""The API's operations. Their docstrings are its reference."""

from collections.abc import Callable

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, set_response_etag
from ninja import NinjaAPI, P, QueryEx
from ninja.operation import Operation
from pydantic import BaseModel

from games.models import Record
from rackside.base.access import allowed
from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain import limits
from tournament.api import answers, schemas
from tournament.api.teams import Teams, teams_of
from tournament.api.timetable import Notices, Timetable, notices_answer, timetable_answer
from tournament.models import Event, Pairing
from tournament.storage.overviews import overview_of

PAGE = 100  # events


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients use it, so it must not depend on where the function lives."""
        return operation.view_func.__name__


api = Api(title="Rackside", version="1", urls_namespace="api", docs_url=None)

Round = QueryEx[int | None, P(ge=1, le=limits.ROUNDS, description="The number of a round.")]


@api.get("events", response=schemas.Events)
def events(
    request: HttpRequest,
    page: QueryEx[int, P(ge=1, le=1_000_000, description="From 1; a page has 100 events.")] = 1,
) -> HttpResponse:
    """The public events, the latest first."""
    public = Event.objects.filter(space__public=True)
    found = public.order_by(F("first_day").desc(nulls_last=True), "slug")
    listed = list(map(answers.listed, found[(page - 1) * PAGE : page * PAGE]))
    response = _json(schemas.Events(count=public.count(), events=listed))
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response


@api.get("events/{slug}", response=schemas.Event)
def event(request: HttpRequest, slug: str) -> HttpResponse:
    """One event and its divisions."""
    found = _event(request, slug)
    return cached_page(request, found.space, lambda: _json(answers.event(found)))


@api.get("events/{slug}/divisions/{int:position}/standings", response=schemas.Standings)
def standings(request: HttpRequest, slug: str, position: int, round: Round = None) -> HttpResponse:
    """A division's standings now, or after “round”."""
    return _of_division(request, slug, position, answers.standings, round)


@api.get("events/{slug}/divisions/{int:position}/pairings", response=schemas.Pairings)
def pairings(request: HttpRequest, slug: str, position: int, round: Round = None) -> HttpResponse:
    """The current round, or “round”, in table order. One that is not published has no pairings."""
    return _of_division(request, slug, position, answers.pairings, round)


@api.get("events/{slug}/divisions/{int:position}/results", response=schemas.Results)
def results(request: HttpRequest, slug: str, position: int, round: Round = None) -> HttpResponse:
    """Every finished game, bye, forfeit and absence, or those of “round”."""
    return _of_division(request, slug, position, answers.results, round)


@api.get("events/{slug}/divisions/{int:position}/placings", response=schemas.Placings)
def placings(request: HttpRequest, slug: str, position: int) -> HttpResponse:
    """Who finishes where as things stand, with a playoff's places first."""
    return _of_division(request, slug, position, answers.placings)


@api.get("events/{slug}/divisions/{int:position}/playoff", response=schemas.Playoff)
def playoff(request: HttpRequest, slug: str, position: int) -> HttpResponse:
    """The division's playoff, series by series. Its games are in no other answer."""
    return _of_division(request, slug, position, answers.playoff)


@api.get("events/{slug}/teams", response=Teams)
def teams(
    request: HttpRequest,
    slug: str,
    division: QueryEx[int | None, P(ge=1, description="The position of one division.")] = None,
    round: Round = None,
) -> HttpResponse:
    """The standings of teams, across all divisions or in “division”, now or after “round”."""
    found = _event(request, slug)

    def build() -> HttpResponse:
        divisions = [one for one in found.main_divisions if division in (None, one.position)]
        if not divisions:
            raise Http404
        return _json(teams_of(divisions, round))

    return cached_page(request, found.space, build, vary=(division, round))


@api.get("events/{slug}/timetable", response=Timetable)
def timetable(request: HttpRequest, slug: str) -> HttpResponse:
    """When the rounds and breaks are, with any delay. With no timetable there are no slots."""
    found = _event(request, slug)
    return cached_page(request, found.space, lambda: _json(timetable_answer(found)))


@api.get("events/{slug}/notices", response=Notices)
def notices(request: HttpRequest, slug: str) -> HttpResponse:
    """The notices that are up, such as “Lunch is upstairs”."""
    found = _event(request, slug)
    return cached_page(request, found.space, lambda: _json(notices_answer(found)))


@api.get("events/{slug}/games/{id}", response=schemas.Game)
def game(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    """A recorded game, move by move. Its pairing has the id."""
    published = Pairing.objects.filter(
        round__published=True, round__division__event=_event(request, slug)
    )
    records = Record.objects.filter(pk__in=published.values("record")).select_related("space")
    record = get_object_or_404(records, pk=id)
    return cached_page(
        request, record.space, lambda: _json(answers.game(record)), vary=record.version
    )


def _event(request: HttpRequest, slug: str) -> Event:
    found = get_object_or_404(Event.objects.select_related("space"), slug=slug)
    if not allowed(request, found.space, Level.READER):
        raise Http404
    return found


def _of_division(
    request: HttpRequest,
    slug: str,
    position: int,
    answer: Callable[..., BaseModel],
    *asked: int | None,
) -> HttpResponse:
    division = get_object_or_404(_event(request, slug).main_divisions, position=position)

    def build() -> HttpResponse:
        return _json(answer(overview_of(division), *asked))

    return cached_page(request, division.event.space, build, vary=asked)


def _json(answer: BaseModel) -> HttpResponse:
    return HttpResponse(answer.model_dump_json(), content_type="application/json")
