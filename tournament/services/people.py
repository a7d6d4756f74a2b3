"""Who a phone belongs to, what it may speak for, and checking in."""

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.reports import game_key, is_code_of
from tournament.core.snapshot import Snapshot
from tournament.day import attendance
from tournament.models import Entry, Event, Person, Seat, new_token
from tournament.store import edit


def entry_of(event: Event, person_id: str) -> Entry | None:
    """Someone who moved has an entry in each division; the one they left is withdrawn."""
    entries = Entry.objects.filter(person=person_id, division__event=event)
    entry = entries.select_related("division", "person").order_by("withdrawn").first()
    if entry:
        entry.division.event = event
    return entry


def entry_with_key(event: Event, game_id: str, key: str) -> Entry | None:
    """The player of that game for whom `key` speaks."""
    seats = _seats(event).filter(pairing=game_id).select_related("entry__person", "entry__division")
    for entry in (seat.entry for seat in seats):
        if constant_time_compare(key, game_key(entry.person.token, game_id)):
            entry.division.event = event
            return entry
    return None


def key_for_code(event: Event, typed: str) -> tuple[str, str] | None:
    """The game that is out and the key, for a code from a slip."""
    seats = _seats(event).filter(pairing__score_a=None)
    rows = seats.values_list("pairing", "entry__person__token")
    keys = ((game_id, game_key(token, game_id)) for game_id, token in rows)
    return next((found for found in keys if is_code_of(typed, found[1])), None)


def key_for_token(event: Event, game_id: str, token: str) -> str | None:
    """The key to that game, if the private link is that of one of its players."""
    plays = _seats(event).filter(pairing=game_id, entry__person__token=token).exists()
    return game_key(token, game_id) if plays else None


def _seats(event: Event) -> QuerySet[Seat]:
    posted = Seat.objects.filter(round__division__event=event, round__published=True)
    return posted.exclude(pairing__b=None)


def renew_link(person: Person, actor: Actor) -> None:
    summary = phrase("Gave %(name)s a new private link", name=person.name)
    with change(person.event.space, actor, summary) as log:
        log.update(person, token=new_token())


def check_in(entry: Entry, actor: Actor) -> None:
    def tick(division: Snapshot) -> Snapshot:
        player = division.by_number.get(entry.number)
        if player is None or player.withdrawn:
            raise Refusal(_("You are not on the list of those playing. Please see the director."))
        return attendance.tick(division, player, here=True)

    edit(entry.division, actor, phrase("%(name)s checked in", name=entry.person.name), tick)
