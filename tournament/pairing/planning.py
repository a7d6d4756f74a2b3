"""Changes to a division's schedule and wishes."""

from dataclasses import replace
from typing import Any

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.values import digest
from tournament.core.plan import Apart, Fixed, Stage
from tournament.core.snapshot import Snapshot
from tournament.pairing.schedule import schedule
from tournament.pairing.systems import SYSTEMS
from tournament.pairing.wishes import fixed_games


def with_stage(division: Snapshot, stage: Stage) -> Snapshot:
    """In place of any stage that begins in the same round. A proposed schedule is taken over."""
    _check_round(division, stage.first)
    system = SYSTEMS[stage.system]
    if stage.lag and not system.needs_standings:
        raise Refusal(
            _("%(system)s needs no standings, so it cannot lag.") % {"system": system.label}
        )
    if stage.size and stage.system not in ("factor", "round-robin"):
        raise Refusal(_("Only factor pairing and round robin take a factor or a size."))
    stages = {other.first: other for other in (*schedule(division), stage)}
    return _with(division, schedule=tuple(stages[first] for first in sorted(stages)))


def with_fixed(division: Snapshot, wish: Fixed) -> Snapshot:
    _check_round(division, wish.round)
    if wish.round <= len(division.rounds):
        raise Refusal(
            _("Round %(round)d is paired already. Swap players there, or unpair it first.")
            % {"round": wish.round}
        )
    wishes = sorted(dict.fromkeys([*division.plan.fixed, wish]), key=lambda each: each.round)
    division = _with(division, fixed=tuple(wishes))
    fixed_games(division, wish.round)
    return division


def with_apart(division: Snapshot, group: Apart) -> Snapshot:
    _check_round(division, group.first)
    if len(group.players) < 2:
        raise Refusal(_("Tick at least two players to keep apart."))
    if group.last is not None and group.last < group.first:
        raise Refusal(_("The last round is before the first."))
    return _with(division, apart=tuple(dict.fromkeys([*division.plan.apart, group])))


def without(division: Snapshot, key: str) -> Snapshot:
    """Less the stage or wish whose digest is `key`. Without a stage, the site proposes again."""
    kept = {
        name: tuple(item for item in getattr(division.plan, name) if digest(item) != key)
        for name in ("schedule", "fixed", "apart")
    }
    return _with(division, **kept)


def with_proposed_schedule(division: Snapshot) -> Snapshot:
    return _with(division, schedule=())


def _with(division: Snapshot, **changes: Any) -> Snapshot:
    return replace(division, plan=replace(division.plan, **changes))


def _check_round(division: Snapshot, number: int) -> None:
    if division.length and number > division.length:
        raise Refusal(
            _("Division %(name)s has %(length)d rounds, so it cannot have a round %(round)d.")
            % {"name": division.name, "length": division.length, "round": number}
        )
