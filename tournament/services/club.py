"""A club night, and the season that it belongs to."""

from datetime import date

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Repeated, change
from rackside.base.models import Role
from rackside.base.plain.i18n import phrase
from tournament.core.snapshot import Tournament
from tournament.day import club
from tournament.loading import load
from tournament.models import Division, Event
from tournament.pairing.system import System
from tournament.services.events import create_event
from tournament.store import edit

CARRIED_OVER = (
    "club",
    "season",
    "players_report",
    "players_check_in",
    "show_chances",
    "judge_key",
    "round_minutes",
)


def pair_free(division: Division, actor: Actor, system: System) -> None:
    edit(division, actor, phrase("Paired those who were free"), lambda d: club.pair_free(d, system))


def pair_two(division: Division, actor: Actor, a: int, b: int) -> None:
    edit(division, actor, phrase("Paired two players by hand"), lambda d: club.pair_two(d, a, b))


def call_off(division: Division, actor: Actor, game_id: str) -> None:
    edit(division, actor, phrase("Called off a game"), lambda d: club.call_off(d, game_id))


def nights_of(event: Event) -> QuerySet[Event]:
    """Oldest first. The owner counts too, since anyone may import a copy of a night."""
    nights = Event.objects.filter(season=event.season, space__owner=event.space.owner)
    return nights.select_related("space").order_by(F("first_day").asc(nulls_first=True), "slug")


def start_next_night(event: Event, actor: Actor, name: str, day: date) -> Event:
    """A night of the same season, with this one's people, staff and settings."""
    with change(event.space, actor, phrase("Started the next night")):  # only for its lock
        if nights_of(event).filter(first_day=day).exists():
            raise Repeated(_("This season has a night on that day already."))
        divisions = list(event.divisions.all())
        fresh = tuple(club.next_night(load(division)) for division in divisions)
        night = create_event(
            Tournament(name, fresh, day, day),
            actor,
            event.space.owner,
            public=event.space.public,
            **{setting: getattr(event, setting) for setting in CARRIED_OVER},
        )
        with change(
            night.space, Actor(actor.name), phrase("Carried over the staff and word lists")
        ) as log:
            for old, new in zip(divisions, night.divisions.all(), strict=True):
                log.update(new, word_list_id=old.word_list_id)
            staff = event.space.roles.all()
            log.create(*(Role(space=night.space, user_id=r.user_id, level=r.level) for r in staff))
    return night
