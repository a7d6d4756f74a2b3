"""Changes to a division's schedule and wishes."""

from dataclasses import replace
from typing import Any

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.values import digest
from tournament.core.plan import FixedPairing, KeepApartGroup, ScheduleEntry
from tournament.core.snapshot import Snapshot
from tournament.pairing.constraints import fixed_games
from tournament.pairing.schedule import schedule
from tournament.pairing.systems import SYSTEMS


def with_entry(snapshot: Snapshot, entry: ScheduleEntry) -> Snapshot:
    """In place of any stage that begins in the same round. A proposed schedule is taken over."""
    _check_round(snapshot, entry.first)
    system = SYSTEMS[entry.system]
    if entry.lag and not system.needs_standings:
        raise Refusal(
            _("%(system)s needs no standings, so it cannot lag.") % {"system": system.label}
        )
    if entry.size and entry.system not in ("factor", "round-robin"):
        raise Refusal(_("Only factor pairing and round robin take a factor or a size."))
    entries = {other.first: other for other in (*schedule(snapshot), entry)}
    return with_options(snapshot, schedule=tuple(entries[first] for first in sorted(entries)))


def with_fixed(snapshot: Snapshot, wish: FixedPairing) -> Snapshot:
    _check_round(snapshot, wish.round)
    if wish.round <= len(snapshot.rounds):
        raise Refusal(
            _("Round %(round)d is paired already. Swap players there, or unpair it first.")
            % {"round": wish.round}
        )
    wishes = sorted(dict.fromkeys([*snapshot.plan.fixed, wish]), key=lambda each: each.round)
    snapshot = with_options(snapshot, fixed=tuple(wishes))
    fixed_games(snapshot, wish.round)
    return snapshot


def with_apart(snapshot: Snapshot, group: KeepApartGroup) -> Snapshot:
    _check_round(snapshot, group.first)
    if len(group.players) < 2:
        raise Refusal(_("Tick at least two players to keep apart."))
    if group.last is not None and group.last < group.first:
        raise Refusal(_("The last round is before the first."))
    return with_options(snapshot, apart=tuple(dict.fromkeys([*snapshot.plan.apart, group])))


def without(snapshot: Snapshot, key: str) -> Snapshot:
    """Less the stage or wish whose digest is `key`. Without a stage, the site proposes again."""
    lists = {name: getattr(snapshot.plan, name) for name in ("schedule", "fixed", "apart")}
    kept = {name: tuple(i for i in items if digest(i) != key) for name, items in lists.items()}
    if kept == lists:
        raise Refusal(_("Nothing was removed: somebody has just changed or removed that."))
    return with_options(snapshot, **kept)


def with_schedule_kept(snapshot: Snapshot) -> Snapshot:
    """The schedule in force becomes the director's own, so that the site proposes no other."""
    return with_options(snapshot, schedule=schedule(snapshot))


def with_options(snapshot: Snapshot, **options: Any) -> Snapshot:
    return replace(snapshot, plan=replace(snapshot.plan, **options))


def _check_round(snapshot: Snapshot, number: int) -> None:
    if snapshot.length and number > snapshot.length:
        raise Refusal(
            _("Division %(name)s has %(length)d rounds, so it cannot have a round %(round)d.")
            % {"name": snapshot.name, "length": snapshot.length, "round": number}
        )
