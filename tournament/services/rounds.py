"""Pairing a round, changing its draft, and publishing it."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rackside.base.changes import Actor, DuplicateRequest, Stale
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Round, Snapshot
from tournament.models import Division
from tournament.pairing import basis, engine, review, schedule
from tournament.storage.load import load_in_room
from tournament.storage.save import edit, edit_in_room


def entry_for(snapshot: Snapshot, system: str | None) -> ScheduleEntry:
    """The schedule's stage for the next round, unless another system is named."""
    scheduled = schedule.next_entry(snapshot)
    if system is None or system == scheduled.system:
        return scheduled
    return ScheduleEntry(len(snapshot.rounds) + 1, system)


def check_ready(snapshot: Snapshot, entry: ScheduleEntry) -> None:
    """Refuse to pair from standings that still lack results."""
    if out := schedule.waiting_for(snapshot, entry):
        message = ngettext(
            "Division %(name)s has %(count)d game still out, and this system needs standings.",
            "Division %(name)s has %(count)d games still out, and this system needs standings.",
            len(out),
        )
        raise Refusal(message % {"name": snapshot.name, "count": len(out)})


def pair(
    division: Division,
    actor: Actor,
    number: int,
    system: str | None = None,
    *,
    wait: bool = True,
    again: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Snapshot:
    """Make round `number` as a draft; `again` replaces its draft, and drops any after it.

    The pairing is worked out before the event is locked.
    """
    loaded = load_in_room(division)
    before = _before(loaded, actor, number, again)
    entry = entry_for(before, system)
    if wait:
        check_ready(before, entry)
    round_ = engine.pair_round(before, entry, progress=progress).round(number)
    actor = replace(actor, seen=basis.version(loaded, number))
    return add_round(division, actor, round_, again=again)


def settings_again(snapshot: Snapshot, actor: Actor, number: int) -> tuple[str, bool]:
    """The system that pairs a draft again, and whether it waits for the games that are out."""
    draft, scheduled = _draft(snapshot, actor, number), schedule.entry_of(snapshot, number).system
    if was := basis.basis_of(draft):
        return scheduled if was.scheduled else draft.system, not was.out
    return scheduled, True


def add_round(division: Division, actor: Actor, round_: Round, *, again: bool = False) -> Snapshot:
    """Store a round, unless what it was paired from changed while it was worked out."""

    def add(now: Snapshot) -> Snapshot:
        before = _before(now, actor, round_.number, again)
        if basis.changes(before, round_):
            raise Stale(_("The division changed while the round was paired. Please pair it again."))
        return before.with_round(round_)

    summary = phrase("Paired round %(round)d of %(name)s", round=round_.number, name=division.name)
    return edit(division, actor, summary, add)


def publish(division: Division, actor: Actor, number: int) -> Snapshot:
    def show(now: Snapshot) -> Snapshot:
        return now.with_round(replace(_draft(now, actor, number), published=True))

    summary = phrase("Published round %(round)d of %(name)s", round=number, name=division.name)
    return edit(division, actor, summary, show)


def discard(division: Division, actor: Actor, number: int) -> Snapshot:
    """Drop a draft, and any draft after it."""
    summary = phrase(
        "Discarded the draft of round %(round)d of %(name)s", round=number, name=division.name
    )
    return edit(division, actor, summary, lambda now: _before(now, actor, number, again=True))


def swap(division: Division, actor: Actor, number: int, x: int, y: int) -> Snapshot:
    def trade(now: Snapshot) -> Snapshot:
        return review.swap(now, _draft(now, actor, number).number, x, y)

    summary = phrase(
        "Swapped two players in round %(round)d of %(name)s", round=number, name=division.name
    )
    return edit_in_room(division, actor, summary, trade)


def _before(snapshot: Snapshot, actor: Actor, number: int, again: bool) -> Snapshot:
    """The division as round `number` is to be paired from it."""
    if again:
        return snapshot.after(_draft(snapshot, actor, number).number - 1)
    if number <= len(snapshot.rounds):
        raise DuplicateRequest(_("Round %(round)d is paired already.") % {"round": number})
    if number > len(snapshot.rounds) + 1:
        raise Refusal(_("Round %(round)d needs the rounds before it.") % {"round": number})
    message = _("Not paired: the schedule for round %(round)d has just changed. Look at it first.")
    actor.expect(basis.version(snapshot, number), message % {"round": number})
    return snapshot


def _draft(snapshot: Snapshot, actor: Actor, number: int) -> Round:
    """The draft of round `number`, provided that it is the one that `actor` was shown."""
    if not 0 < number <= len(snapshot.rounds):
        raise Refusal(_("Round %(round)d is not paired.") % {"round": number})
    if snapshot.round(number).published:
        raise DuplicateRequest(_("Round %(round)d is published already.") % {"round": number})
    message = _(
        "Nothing was done: the draft of round %(round)d, or what it was paired from, has changed "
        "since you opened it. Look it over first."
    )
    actor.expect(basis.version(snapshot, number), message % {"round": number})
    return snapshot.round(number)
