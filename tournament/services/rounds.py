"""Pairing a round, changing its draft, and publishing it."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rackside.base.changes import Actor, Repeated
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.plan import Stage
from tournament.core.snapshot import Round, Snapshot
from tournament.loading import load
from tournament.models import Division
from tournament.pairing import engine, review, schedule
from tournament.store import edit


def stage_for(division: Snapshot, system: str | None) -> Stage:
    """The schedule's stage for the next round, unless another system is named."""
    scheduled = schedule.next_stage(division)
    if system is None or system == scheduled.system:
        return scheduled
    return Stage(len(division.rounds) + 1, system)


def check_ready(division: Snapshot, stage: Stage) -> None:
    """Refuse to pair from standings that still lack results."""
    if out := schedule.waiting_for(division, stage):
        message = ngettext(
            "Division %(name)s has %(count)d game still out, and this system needs standings.",
            "Division %(name)s has %(count)d games still out, and this system needs standings.",
            len(out),
        )
        raise Refusal(message % {"name": division.name, "count": len(out)})


def pair(
    division: Division,
    actor: Actor,
    number: int,
    system: str | None = None,
    *,
    wait: bool = True,
    progress: Callable[[float], None] | None = None,
) -> Snapshot:
    """Make round `number` as a draft. The pairing is worked out before the event is locked."""
    basis = load(division)
    _check_next(basis, number)
    stage = stage_for(basis, system)
    if wait:
        check_ready(basis, stage)
    return add_round(
        division, actor, basis, engine.pair_round(basis, stage, progress=progress).round(number)
    )


def add_round(division: Division, actor: Actor, basis: Snapshot, round_: Round) -> Snapshot:
    """Store a round that was paired from `basis`."""

    def add(now: Snapshot) -> Snapshot:
        _check_next(now, round_.number)
        if _playing(now, round_.number) != _playing(basis, round_.number):
            raise Refusal(
                _("The players changed while the round was paired. Please pair it again.")
            )
        return now.with_round(round_)

    summary = phrase("Paired round %(round)d of %(name)s", round=round_.number, name=division.name)
    return edit(division, actor, summary, add)


def publish(division: Division, actor: Actor, number: int) -> Snapshot:
    summary = phrase("Published round %(round)d of %(name)s", round=number, name=division.name)
    return edit(
        division, actor, summary, lambda d: d.with_round(replace(_draft(d, number), published=True))
    )


def discard(division: Division, actor: Actor, number: int) -> Snapshot:
    """Drop a draft, and any draft after it."""
    summary = phrase(
        "Discarded the draft of round %(round)d of %(name)s", round=number, name=division.name
    )
    return edit(division, actor, summary, lambda d: d.after(_draft(d, number).number - 1))


def swap(division: Division, actor: Actor, number: int, x: int, y: int) -> Snapshot:
    summary = phrase(
        "Swapped two players in round %(round)d of %(name)s", round=number, name=division.name
    )
    return edit(division, actor, summary, lambda d: review.swap(d, _draft(d, number).number, x, y))


def _check_next(division: Snapshot, number: int) -> None:
    if number <= len(division.rounds):
        raise Repeated(_("Round %(round)d is paired already.") % {"round": number})
    if number > len(division.rounds) + 1:
        raise Refusal(_("Round %(round)d needs the rounds before it.") % {"round": number})


def _draft(division: Snapshot, number: int) -> Round:
    if not 0 < number <= len(division.rounds):
        raise Refusal(_("Round %(round)d is not paired.") % {"round": number})
    if division.round(number).published:
        raise Repeated(_("Round %(round)d is published already.") % {"round": number})
    return division.round(number)


def _playing(division: Snapshot, number: int) -> dict[int, bool]:
    return {player.number: player.plays_in(number) for player in division.players}
