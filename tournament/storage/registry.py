"""Every table that an event has, declared once for archives, restores, undo and the snapshot cache.

A test fails on any model that a `Space` reaches and that is not declared here.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, Literal

from django.db.models import Model, Q, QuerySet
from pydantic import AfterValidator, Field

from games.models import Record
from games.rules.endings import FinalRacks
from games.rules.profiles import Profile
from games.rules.turns import Headers, Turn
from lexicon.models import Ruling, WordList
from rackside.base.models import Change, Invitation, RandomIdModel, Role, Space
from rackside.base.plain import limits
from rackside.base.plain.i18n import Phrase
from tournament.core.automatic import AutomaticRounds
from tournament.core.bracket import SIZES, Bracket
from tournament.core.plan import Plan
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.ranking import Adjustment, Ranking
from tournament.core.results import Result
from tournament.core.snapshot import Kind, Source, Start, Tags
from tournament.core.team_rules import TeamRules
from tournament.core.timetable import Timetable, sound
from tournament.core.words import NotableWord
from tournament.formats.pictures import check_content
from tournament.models import (
    Countdown,
    DeliveryKey,
    Destination,
    Dismissal,
    Division,
    Entry,
    Event,
    Notice,
    Pairing,
    Person,
    Picture,
    Report,
    Round,
    Seat,
    StreamLink,
)

Count = Annotated[int, Field(ge=1, lt=2**31 - 1)]


class Effect(Enum):
    """What a logged write to a table does to a cached snapshot."""

    NONE = auto()
    PATCH = auto()  # the log has enough to bring it up to date
    REREAD = auto()


@dataclass(frozen=True)
class Table:
    model: type[RandomIdModel]
    lookups: tuple[str, ...]  # ORM lookups from the model to its event
    # By column: what a JSON column holds, and any other that holds less than its type allows.
    types: Mapping[str, Any] = field(default_factory=dict)
    logged: bool = True  # else it only grows, and neither undo nor a restore takes a row back
    effect: Effect = Effect.REREAD

    @property
    def public(self) -> list[str]:
        return PUBLIC.get(self.model, "").split()


# The columns, beside the id, that a delivery to another site may have. Any other is private, and so
# is any other table. `archive/public.py` leaves out drafts, and the private parts of these.
PUBLIC: dict[type[RandomIdModel], str] = {
    Space: "parent_id public",
    Event: """space_id uid name first_day last_day rules club season show_chances round_minutes
        clock_started clock_minutes team_rules venue description times initials""",
    Record: "space_id players first_side profile turns headers recounted begun",
    Division: """event_id name position length caps rating_system plan prize_list ranking source_id
        bracket playoff_size""",
    Person: "event_id identity name",
    Entry: """division_id person_id number rating group team career_games withdrawn out_from away
        left_out missed_score tags half_byes adjustments deviation last_played""",
    Round: "division_id number published system",
    Pairing: """round_id a_id b_id score_a score_b kind table assigned started drawn source
        record_id words first_id""",
    Seat: "pairing_id round_id entry_id",
    Notice: "event_id text posted",
    Picture: "event_id person_id content",
}

# In an order in which they can be created.
_DECLARED = (
    Table(Space, ("event", "parent__event"), effect=Effect.NONE),
    Table(
        Event,
        ("pk",),
        {
            "rules": Profile,
            "tags": Tags,
            "team_rules": TeamRules,
            "times": Annotated[Timetable, AfterValidator(sound)],
            "automatic": AutomaticRounds,
        },
    ),
    Table(
        Record,
        ("space__parent__event",),
        {
            "players": tuple[str, ...],
            "profile": Profile,
            "turns": tuple[Turn, ...],
            "headers": Headers,
            "first_side": Literal["", "a", "b"],
            "set_aside": tuple[int, ...],
        },
        effect=Effect.NONE,
    ),
    Table(Ruling, ("space__event",), {"words": tuple[str, ...]}, logged=False, effect=Effect.NONE),
    Table(
        Division,
        ("event",),
        {
            "caps": tuple[Count, ...],
            "plan": Plan,
            "prize_list": PrizeList,
            "ranking": Ranking,
            "bracket": Bracket,
            "playoff_size": Literal[SIZES],
        },
    ),
    Table(Person, ("event",)),
    Table(
        Entry,
        ("division__event",),
        {
            "rating": Annotated[int, Field(ge=0, le=limits.RATING)],
            "away": tuple[Count, ...],
            "tags": Tags,
            "half_byes": tuple[Count, ...],
            "adjustments": tuple[Adjustment, ...],
        },
    ),
    Table(Round, ("division__event",), {"notes": tuple[Phrase, ...]}),
    Table(
        Pairing,
        ("round__division__event",),
        {
            "kind": Kind,
            "assigned": Start,
            "started": Start,
            "source": Source,
            "racks": FinalRacks,
            "reasons": tuple[Phrase, ...],
            "words": tuple[NotableWord, ...],
        },
        effect=Effect.PATCH,
    ),
    Table(Seat, ("round__division__event",), effect=Effect.NONE),
    Table(Report, ("entry__division__event",), {"result": Result}, effect=Effect.NONE),
    Table(Countdown, ("round__division__event",), effect=Effect.NONE),
    Table(Dismissal, ("division__event",), effect=Effect.NONE),
    Table(Notice, ("event",), effect=Effect.NONE),
    Table(
        Picture,
        ("event",),
        {"content": Annotated[str, AfterValidator(check_content)]},
        effect=Effect.NONE,
    ),
)
TABLES = {table.model._meta.label_lower: table for table in _DECLARED}

# A space has these too, but they are not among an event's tables. An archive has the log as its
# history, access and publishing stay with the site, and a word list has a space of its own.
NOT_TABLES: tuple[type[Model], ...] = (
    Change,
    Role,
    Invitation,
    WordList,
    Destination,
    DeliveryKey,
    StreamLink,
)


def rows_of(model: type[RandomIdModel], event: Event) -> QuerySet[Any]:
    lookups = TABLES[model._meta.label_lower].lookups
    return model._default_manager.filter(Q(*((way, event.pk) for way in lookups), _connector=Q.OR))


def effect_of(label: str) -> Effect:
    """In doubt, everything is read again."""
    return TABLES[label].effect if label in TABLES else Effect.REREAD
