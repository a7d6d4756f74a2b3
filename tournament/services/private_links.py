"""Authenticate players by private link or slip code, and let them check in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core.self_reports import game_key, is_code_of
from tournament.core.snapshot import Snapshot
from tournament.mishaps import attendance
from tournament.models import Entry, Event, Pairing, Person, Seat, new_token
from tournament.storage.save import edit


class GameKey(NamedTuple):
    game_id: str
    key: str
    person_id: str


@dataclass
class DeadLink(Exception):
    """Why a link, a code or a page that was left open speaks for nobody."""

    title: str
    text: str


def entry_of(event: Event, person_id: str) -> Entry | None:
    """Someone who moved has an entry in each division; the one they left is withdrawn."""
    entries = Entry.objects.filter(person=person_id, division__event=event, division__source=None)
    entry = entries.select_related("division", "person").order_by("withdrawn").first()
    if entry:
        entry.division.event = event
    return entry


def entry_with_key(event: Event, game_id: str, key: str) -> tuple[Entry, str]:
    """The player for whom `key` speaks, and the id that their game has on this site."""
    seats = _seats_at(event, game_id).select_related("entry__person", "entry__division")
    for seat in seats:
        if constant_time_compare(key, game_key(seat.entry.person.token, game_id)):
            seat.entry.division.event = event
            return seat.entry, seat.pairing_id
    tokens = event.people.values_list("token", flat=True)
    if not seats or any(constant_time_compare(key, game_key(one, game_id)) for one in tokens):
        raise game_gone()
    raise DeadLink(
        _("This code no longer works"),
        _(
            "The director has replaced the private link behind this page, or the address is not "
            "whole. Open your new link, or ask the director for a new slip."
        ),
    )


def game_gone() -> DeadLink:
    return DeadLink(
        _("That game is no longer in the pairings."),
        _(
            "This game was paired again or called off, so it takes no result. See who you play "
            "now; a new game has a new slip."
        ),
    )


def person_with_token(event: Event, token: str) -> Person | None:
    return event.people.filter(token=token).first() if token and token.isprintable() else None


def is_posted(event: Event, game_id: str) -> bool:
    return _seats_at(event, game_id).exists()


def key_for_code(event: Event, typed: str, game_id: str = "") -> GameKey | None:
    """For a code from the slip of a game that is out, or of the game that is named."""
    keys = _keys(_seats(event).filter(Q(pairing__score_a=None) | Q(pairing=game_id)))
    return next((found for found in keys if is_code_of(typed, found.key)), None)


def key_of(person: Person, game_id: str) -> GameKey | None:
    """If they are one of that game's players."""
    return next(_keys(_seats_at(person.event, game_id).filter(entry__person=person)), None)


def _keys(seats: QuerySet[Seat]) -> Iterator[GameKey]:
    """Made from the id that a game had first, so that a slip outlasts a move to another site."""
    columns = "pairing", "pairing__first_id", "entry__person", "entry__person__token"
    for pk, first_id, person_id, token in seats.values_list(*columns):
        yield GameKey(first_id or pk, game_key(token, first_id or pk), person_id)


def _seats_at(event: Event, game_id: str) -> QuerySet[Seat]:
    games = Pairing.objects.filter(round__division__event=event)
    return _seats(event).filter(pairing__in=games.filter(Q(pk=game_id) | Q(first_id=game_id)))


def _seats(event: Event) -> QuerySet[Seat]:
    posted = Seat.objects.filter(round__division__event=event, round__published=True)
    return posted.exclude(pairing__b=None)


def renew_link(person: Person, actor: Actor) -> None:
    summary = phrase("Gave %(name)s a new private link", name=person.name)
    with change(person.event.space, actor, summary) as log:
        person.refresh_from_db(fields=["token"])
        message = _("Nothing was done: somebody has just replaced this link. Here is the new one.")
        actor.expect(digest(person.token), message)
        log.update(person, token=new_token())


def check_in(entry: Entry, actor: Actor) -> None:
    def tick(snapshot: Snapshot) -> Snapshot:
        message = _("Nobody was checked in: another name has been picked on this phone since.")
        actor.expect(entry.person_id, message)
        player = snapshot.by_number.get(entry.number)
        if player is None or player.withdrawn:
            raise Refusal(_("You are not on the list of those playing. Please see the director."))
        return attendance.tick(snapshot, player, here=True)

    edit(entry.division, actor, phrase("%(name)s checked in", name=entry.person.name), tick)
