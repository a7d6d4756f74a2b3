"""What an archive holds. `docs/archive.md` describes it; every release must read every version."""

from datetime import date
from functools import cache
from typing import Annotated, Any, Literal

from django.db import models
from django.db.models import Q, QuerySet
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, JsonValue, create_model

from games.models import Record
from games.rules.endings import FinalRacks
from games.rules.profiles import Profile
from games.rules.turns import Turn
from lexicon.models import Ruling
from rackside.base.changes import Columns
from rackside.base.models import Row, Space
from rackside.base.plain import limits
from rackside.base.plain.i18n import Phrase
from tournament.core.plan import Plan
from tournament.core.prize_list import PrizeList
from tournament.core.results import Result
from tournament.core.snapshot import Kind, Source, Start, Tags
from tournament.models import Division, Entry, Event, Pairing, Person, Report, Round, Seat

FORMAT = "rackside-event"
VERSION = 1

Count = Annotated[int, Field(ge=1, lt=2**31 - 1)]
Written = tuple[str, str, Columns | None, Columns | None]  # as in `Change.rows`

# Each table with the ways from a row to its event, in an order in which they can be created.
_WAYS: dict[type[Row], tuple[str, ...]] = {
    Space: ("event", "parent__event"),
    Event: ("pk",),
    Record: ("space__parent__event",),
    Ruling: ("space__event",),
    Division: ("event",),
    Person: ("event",),
    Entry: ("division__event",),
    Round: ("division__event",),
    Pairing: ("round__division__event",),
    Seat: ("round__division__event",),
    Report: ("entry__division__event",),
}
TABLES = {model._meta.label_lower: model for model in _WAYS}
LEFT_OUT = ("owner_id", "revision")  # which belong to the site, not to the event

# The columns that may hold less than their type in the database allows.
_KINDS: dict[type[Row], dict[str, Any]] = {
    Event: {"rules": Profile, "tags": Tags},
    Record: {
        "players": tuple[str, ...],
        "profile": Profile,
        "turns": tuple[Turn, ...],
        "set_aside": tuple[int, ...],
    },
    Ruling: {"words": tuple[str, ...]},
    Division: {"caps": tuple[Count, ...], "plan": Plan, "prize_list": PrizeList},
    Entry: {
        "rating": Annotated[int, Field(ge=0, le=limits.RATING)],
        "away": tuple[Count, ...],
        "tags": Tags,
    },
    Round: {"notes": tuple[Phrase, ...]},
    Pairing: {
        "kind": Kind,
        "assigned": Start,
        "started": Start,
        "source": Source,
        "racks": FinalRacks,
        "reasons": tuple[Phrase, ...],
    },
    Report: {"result": Result},
}
_BY_FIELD: dict[str, Any] = {
    "BooleanField": bool,
    "DateField": date,
    "DateTimeField": AwareDatetime,
    "IntegerField": Annotated[int, Field(gt=-(2**31), lt=2**31)],
    "JSONField": JsonValue,
    "PositiveIntegerField": Annotated[int, Field(ge=0, lt=2**31)],
    "PositiveSmallIntegerField": Annotated[int, Field(ge=0, lt=2**15)],
}


class PastChange(BaseModel):
    space_id: str
    number: Count
    at: AwareDatetime
    who: Annotated[str, Field(max_length=150)]
    summary: Phrase
    rows: list[Written]
    key: Annotated[str, Field(max_length=64)]
    undoes: Count | None


class NamedList(BaseModel):
    id: str
    name: str
    tiles: str
    fingerprint: str


class Archive(BaseModel):
    format: Literal["rackside-event"]
    version: Literal[1]
    word_lists: list[NamedList]
    tables: dict[str, list[Columns]]
    history: list[PastChange]


def rows_of(model: type[Row], event: Event) -> QuerySet[Any]:
    return model._default_manager.filter(
        Q(*((way, event.pk) for way in _WAYS[model]), _connector=Q.OR)
    )


def kept_columns(model: type[Row]) -> list["models.Field[Any, Any]"]:
    return [column for column in model._meta.concrete_fields if column.attname not in LEFT_OUT]


def checked(model: type[Row], columns: Columns) -> Columns:
    """`columns`, if each is one of the model's and holds what it may. None has to be there."""
    return _shape(model).model_validate(columns).model_dump(mode="json", include=set(columns))


@cache
def _shape(model: type[Row]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for column in kept_columns(model):
        text = Annotated[str, Field(max_length=column.max_length)]
        kind = _KINDS.get(model, {}).get(column.name) or _BY_FIELD.get(type(column).__name__, text)
        fields[column.attname] = (kind | None if column.null else kind, None)
    return create_model(model.__name__, __config__=ConfigDict(extra="forbid"), **fields)
