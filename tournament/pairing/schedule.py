"""Which system pairs which rounds."""

from dataclasses import replace

from rackside.base.plain.values import digest
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import PairingRow, Snapshot
from tournament.pairing.systems import system_named

CLOSING_ROUNDS = 4
USUAL = ScheduleEntry(1, "swiss")


def schedule(snapshot: Snapshot) -> tuple[ScheduleEntry, ...]:
    """The director's, else the proposal that is being held to, else today's."""
    return snapshot.plan.schedule or snapshot.plan.proposal or proposed(snapshot)


def version(snapshot: Snapshot) -> str:
    """What a writer must have seen to be allowed to replace the schedule."""
    return digest(schedule(snapshot), proposed(snapshot))


def held(old: Snapshot, new: Snapshot) -> Snapshot:
    """`new`, with the proposal held still from the publishing of round 1.

    A division that was stored under way with none held, as by an import, gets it with its next
    round, or with the first change of players or length that would move it.
    """
    proposal = new.plan.proposal
    if new.plan.schedule or not new.public.rounds:
        proposal = ()
    elif not proposal and (old.plan.schedule or not old.public.rounds):
        proposal = proposed(new)
    elif not proposal and (
        len(old.public.rounds) != len(new.public.rounds)
        or (_changed(old, new) and proposed(old) != proposed(new))
    ):
        proposal = proposed(old)
    if proposal == new.plan.proposal:
        return new
    return replace(new, plan=replace(new.plan, proposal=proposal))


def _changed(old: Snapshot, new: Snapshot) -> bool:
    return old.players is not new.players or old.length != new.length


def proposed_afresh(snapshot: Snapshot) -> Snapshot:
    """With today's proposal for its schedule."""
    proposal = proposed(snapshot) if snapshot.public.rounds else ()
    return replace(snapshot, plan=replace(snapshot.plan, schedule=(), proposal=proposal))


def with_length(snapshot: Snapshot, length: int | None) -> Snapshot:
    """With `length` rounds. A schedule that the site proposed is proposed again for them."""
    new = replace(snapshot, length=length)
    return new if length == snapshot.length or new.plan.schedule else proposed_afresh(new)


def on_offer(snapshot: Snapshot) -> Snapshot | None:
    """The division under today's proposal, if that would pair a round to come another way."""
    if snapshot.plan.schedule or not snapshot.plan.proposal:
        return None
    fresh, first = proposed_afresh(snapshot), len(snapshot.rounds) + 1
    to_come = range(first, (snapshot.length or first) + 1)
    differs = any(entry_of(snapshot, n).system != entry_of(fresh, n).system for n in to_come)
    return fresh if differs else None


def proposed(snapshot: Snapshot) -> tuple[ScheduleEntry, ...]:
    """Whole round robins if they fit; else quartiles in a long event, Swiss, then contenders."""
    length = snapshot.length
    if length is None:
        return (USUAL,)
    cycle = round_robin_length(snapshot)
    if cycle <= length:
        entries = [
            ScheduleEntry(1, "round-robin"),
            ScheduleEntry(length - length % cycle + 1, "contenders"),
        ]
    else:
        closing = ScheduleEntry(length - min(CLOSING_ROUNDS, length // 3) + 1, "contenders")
        opening = (
            [ScheduleEntry(1, "quartiles"), ScheduleEntry(4, "swiss")] if length >= 8 else [USUAL]
        )
        entries = [*opening, closing]
    return tuple(entry for entry in entries if entry.first <= length)


def round_robin_length(snapshot: Snapshot) -> int:
    """Those who played and left still count, or a withdrawal would upset a round robin."""
    gone = {player.number for player in snapshot.players if player.withdrawn}
    for round_ in snapshot.rounds:
        gone = {n for n in gone if n not in round_.by_player or round_.by_player[n].b is None}
    count = len(snapshot.players) - len(gone)
    return max(count - 1 + count % 2, 1)


def spans(snapshot: Snapshot) -> list[tuple[ScheduleEntry, int | None]]:
    """The schedule's stages in order, each with its last round if that is known."""
    entries = sorted(schedule(snapshot), key=lambda entry: entry.first)
    if entries[0].first > 1:
        entries.insert(0, USUAL)
    ends = [*(entry.first - 1 for entry in entries[1:]), snapshot.length]
    return list(zip(entries, ends, strict=True))


def entry_of(snapshot: Snapshot, number: int) -> ScheduleEntry:
    return [entry for entry, _last in spans(snapshot) if entry.first <= number][-1]


def entry_to_pair(snapshot: Snapshot, number: int, system: str = "") -> ScheduleEntry:
    """The stage that pairs a round again: the schedule's, unless another system is named.

    Swiss stands in where the schedule leaves the round to the director.
    """
    entry = entry_of(snapshot, number)
    if system and system != entry.system:
        return ScheduleEntry(number, system)
    return entry if system_named(entry.system).build_costs else USUAL


def unattended(snapshot: Snapshot) -> Snapshot:
    """With no stage by hand: the stage before goes on, and with no other the proposal applies."""
    stages = tuple(entry for entry in snapshot.plan.schedule if entry.system != "manual")
    return replace(snapshot, plan=replace(snapshot.plan, schedule=stages))


def next_entry(snapshot: Snapshot) -> ScheduleEntry:
    return entry_of(snapshot, len(snapshot.rounds) + 1)


def waiting_for(snapshot: Snapshot, entry: ScheduleEntry) -> list[PairingRow]:
    """The games that must be in before `entry` can pair the next round."""
    if not system_named(entry.system).needs_standings:
        return []
    source = snapshot.after(max(len(snapshot.rounds) - entry.lag, 0))
    return [game for round_ in source.rounds for game in round_.open_games]
