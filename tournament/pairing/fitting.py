"""Fitting one division's schedule to another, which may be shorter, larger or under way."""

from collections.abc import Iterator
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Snapshot
from tournament.pairing.planning import with_options
from tournament.pairing.schedule import entry_of, round_robin_length, spans

CLOSING = ("contenders", "koth", "factor", "chew")  # as last stages, these count from the end


def with_schedule_of(source: Snapshot, target: Snapshot) -> tuple[Snapshot, list[str]]:
    """`target` with those stages for the rounds that it has not paired, and how they differ."""
    begins = len(target.rounds) + 1
    if begins > (target.length or limits.ROUNDS):
        raise Refusal(_("All its rounds are paired."))
    stages, notes = _to_length(source, target)
    past = [stage for stage in _stages(target) if stage.first < begins]
    opening = replace([stage for stage in stages if stage.first <= begins][-1], first=begins)
    # A stage that only goes on is not begun again: a round robin counts from its first round.
    goes_on = past and replace(past[-1], first=begins) == opening
    later = (stage for stage in stages if stage.first > begins)
    new = with_options(target, schedule=(*past, *([] if goes_on else [opening]), *later))
    if _stages(new) == _stages(target):
        return target, []
    _check_round_robins(source, target, new)
    if past:
        text = _("It is paired up to round %(round)d, and those rounds stay as they are.")
        notes.append(text % {"round": begins - 1})
    return new, notes


def _stages(division: Snapshot) -> list[ScheduleEntry]:
    last = division.length or limits.ROUNDS
    return [stage for stage, _last in spans(division) if stage.first <= last]


def _to_length(source: Snapshot, target: Snapshot) -> tuple[list[ScheduleEntry], list[str]]:
    stages, closing, notes = _stages(source), list[ScheduleEntry](), []
    while (
        source.length not in (None, target.length) and stages[1:] and stages[-1].system in CLOSING
    ):
        closing.insert(0, stages.pop())
    end = target.length or limits.ROUNDS
    if closing and source.length:
        if target.length is None:
            raise Refusal(_("Set its number of rounds first, so that its last rounds are known."))
        shift = target.length - source.length
        end = closing[0].first + shift - 1
        if end < 1:
            raise Refusal(_("It has too few rounds for the last stages of this schedule."))
        closing = [replace(stage, first=stage.first + shift) for stage in closing]
        text = _("It ends with round %(round)d, so the last stages are counted back from there.")
        notes.append(text % {"round": target.length})
    for stage in stages:
        if stage.first > end:
            text = _("It has no room for the stage from round %(round)d, which is left out.")
            notes.append(text % {"round": stage.first})
    return [*(stage for stage in stages if stage.first <= end), *closing], notes


def _round_robins(division: Snapshot) -> Iterator[tuple[ScheduleEntry, int, int]]:
    """Each that has an end, with the rounds that it has, and those that it takes to meet once."""
    for stage, last in spans(division):
        ends = min(filter(None, (last, division.length)), default=0)
        if stage.system == "round-robin" and ends >= stage.first:
            whole = round_robin_length(division)
            cycle = min(whole, stage.size - 1 + stage.size % 2) if stage.size else whole
            yield stage, ends - stage.first + 1, cycle


def _check_round_robins(source: Snapshot, old: Snapshot, new: Snapshot) -> None:
    """None is left half played, unless one of the two divisions has it just so already."""
    paired = len(old.rounds)
    own = {(stage.first, rounds, cycle) for stage, rounds, cycle in _round_robins(old)}
    meant = {(rounds, cycle) for _stage, rounds, cycle in _round_robins(source)}
    for stage, rounds, cycle in _round_robins(new):
        if rounds % cycle == 0 or (stage.first, rounds, cycle) in own:
            continue
        values = {"cycle": cycle, "rounds": rounds}
        if stage.first <= paired and stage == entry_of(old, paired):
            text = _(
                "Its round robin is under way and takes %(cycle)d rounds. This schedule would end "
                "it after %(rounds)d."
            )
            raise Refusal(text % values)
        if stage.first > paired and (rounds, cycle) not in meant:
            text = _(
                "A round robin of its players takes %(cycle)d rounds, and this schedule leaves "
                "%(rounds)d for it."
            )
            raise Refusal(text % values)
