"""Keeping the list of players, and who of them is here."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core import roster
from tournament.core.snapshot import Player, Snapshot
from tournament.day import attendance
from tournament.loading import load
from tournament.models import Division, Entry, Event
from tournament.store import edit, save


def check_in(entry: Entry, actor: Actor, here: bool) -> None:
    """Someone who was left out of a round that is not yet published is put back into it."""
    name = entry.person.name
    summary = (
        phrase("%(name)s is here", name=name) if here else phrase("%(name)s is not here", name=name)
    )
    edit(entry.division, actor, summary, lambda d: attendance.tick(d, _listed(d, entry), here))


def leave_out_unticked(event: Event, actor: Actor) -> int:
    """Returns how many were left out."""
    left_out = 0
    with change(event.space, actor, phrase("Left out those who are not here")) as log:
        for division in event.divisions.all():
            old = load(division)
            left_out += len(attendance.unticked(old))
            save(log, division, old, attendance.leave_out_unticked(old))
    if not left_out:
        raise Refusal(_("Nobody was left out. Tick those who are here first."))
    return left_out


def clear_ticks(event: Event, actor: Actor) -> None:
    """To check in afresh, on a new day."""
    with change(event.space, actor, phrase("Cleared the ticks")) as log:
        entries = list(Entry.objects.filter(division__event=event, checked_in=True))
        for entry in entries:
            entry.checked_in = False
        log.replace(*entries)


def add_player(division: Division, actor: Actor, player: Player) -> None:
    def add(snapshot: Snapshot) -> Snapshot:
        join = roster.add_player if division.event.club else attendance.arrive
        return join(snapshot, player)

    edit(division, actor, phrase("Added %(name)s", name=player.name), add)


def update_player(entry: Entry, actor: Actor, function: Callable[[Player], Player]) -> None:
    summary = phrase("Changed the details of %(name)s", name=entry.person.name)
    edit(entry.division, actor, summary, lambda d: d.with_players(function(_listed(d, entry))))


def remove_player(entry: Entry, actor: Actor) -> None:
    summary = phrase("Removed %(name)s", name=entry.person.name)
    edit(
        entry.division, actor, summary, lambda d: roster.remove_player(d, _listed(d, entry).number)
    )


def _listed(division: Snapshot, entry: Entry) -> Player:
    player = division.by_number.get(entry.number)
    if player is None or player.person != entry.person.identity:
        raise Refusal(_("%(name)s is no longer on the list.") % {"name": entry.person.name})
    return player
