"""A club night, and the season that it belongs to."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, DuplicateRequest, change, lock
from rackside.base.models import Role
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.club import night as club
from tournament.core.results import find_game
from tournament.core.snapshot import PairingRow, Player, Snapshot, Tournament
from tournament.formats.people import Known, people_in
from tournament.models import Division, Entry, Event
from tournament.pairing.system import System
from tournament.services.copying import at_home, carried_over, furnish, holding
from tournament.services.events import create_event
from tournament.services.self_reports import Pending, pending
from tournament.storage.load import load_event
from tournament.storage.save import edit

# Beyond what any copy takes: the judge's stations stay set up from one night to the next.
CARRIED_OVER = ("season", "judge_key", "station_key")


def pair_free(division: Division, actor: Actor, system: System) -> None:
    edit(division, actor, phrase("Paired those who were free"), lambda d: club.pair_free(d, system))


def pair_two(division: Division, actor: Actor, a: int, b: int) -> None:
    edit(division, actor, phrase("Paired two players by hand"), lambda d: club.pair_two(d, a, b))


def game_seen(game: PairingRow, reports: Iterable[Pending]) -> str:
    """What calling a game off takes away."""
    claims = [claim.id for one in reports if one.game_id == game.id for claim in one.claims]
    return digest(game.version, game.record, claims)


def call_off(division: Division, actor: Actor, game_id: str) -> None:
    def without_game(night: Snapshot) -> Snapshot:
        _number, game = find_game(night, game_id)
        actor.expect(
            game_seen(game, pending(division.event, pairing=game_id)),
            _("Not called off: that game has just been reported, recorded or changed. Look again."),
        )
        return club.call_off(night, game_id)

    edit(division, actor, phrase("Called off a game"), without_game)


def nights_of(event: Event) -> QuerySet[Event]:
    """Oldest first. The owner counts too, since anyone may import a copy of a night."""
    nights = Event.objects.filter(season=event.season, space__owner=event.space.owner)
    return nights.select_related("space").order_by(F("first_day").asc(nulls_first=True), "slug")


def night_name(night: Event) -> str:
    return f"{night.name} ({night.first_day})" if night.first_day else night.name


def known_people(event: Event) -> dict[str, Known]:
    """By person: the event's own, and at a club those of the season's other nights too."""
    return people_in(load_event(event).divisions) | of_other_nights(event)


def of_other_nights(event: Event) -> dict[str, Known]:
    """As their last night had them, less its directors' own: contact, note, age, grade."""
    people = {}
    nights = {night.pk: night for night in nights_of(event)} if event.club else {}
    entries = Entry.objects.filter(division__event__in=list(nights))
    entries = entries.exclude(person__identity__in=event.people.values("identity"))
    by_day = entries.order_by(F("division__event__first_day").asc(nulls_first=True), "-withdrawn")
    for e in by_day.select_related("person", "division"):
        details = e.person.name, e.rating, e.group, e.team, e.person.member
        player = Player(e.number, *details, career_games=e.career_games, person=e.person.identity)
        player = replace(player, deviation=e.deviation, last_played=e.last_played)
        player = replace(player, spelling=e.person.spelling)
        night = nights[e.division.event_id]
        people[player.person] = Known(e.division.name, player, str(night.first_day or night.name))
    return people


def lock_season(event: Event) -> None:
    """For a change that may write to a club's other nights: lock them all first, in one order."""
    if event.club:
        for night in nights_of(event).order_by("space"):
            lock(night.space)


def start_next_night(event: Event, actor: Actor, name: str, day: date) -> Event:
    """A night of the same season, with this one's people, staff and settings."""
    with holding(event):
        if taken := nights_of(event).filter(first_day=day).first():
            kind = DuplicateRequest if taken.name == name else Refusal
            raise kind(_("This season has a night on that day already."))
        night = create_event(
            Tournament(name, tuple(map(club.next_night, at_home(event))), day, day),
            actor,
            event.space.owner,
            public=event.space.public,
            **carried_over(event, day),
            **{setting: getattr(event, setting) for setting in CARRIED_OVER},
        )
        summary = phrase("Carried over the staff and word lists")
        with change(night.space, Actor(actor.name), summary) as log:
            furnish(log, event, night)
            staff = event.space.roles.all()
            log.create(*(Role(space=night.space, user_id=r.user_id, level=r.level) for r in staff))
    return night
