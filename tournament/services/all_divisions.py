"""Giving one division's schedule or prize list to the others, as one change."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest
from tournament.core.namesakes import names_in
from tournament.core.prizes.fitting import with_prizes_of
from tournament.core.snapshot import Snapshot
from tournament.mishaps.descriptions import (
    Difference,
    difference,
    prize_facts,
    schedule_facts,
    turn_facts,
)
from tournament.models import Division
from tournament.pairing.fitting import with_schedule_of
from tournament.pairing.schedule import schedule
from tournament.storage.load import load
from tournament.storage.save import save


@dataclass(frozen=True)
class Part:
    """What one division can give to another."""

    page: str  # the route where it is set
    title: Phrase
    lead: Phrase
    summary: Phrase
    fit: Callable[[Snapshot, Snapshot], tuple[Snapshot, list[str]]]
    value: Callable[[Snapshot], object]
    tell: Callable[[Snapshot, Snapshot], list[Difference]]


class Outcome(NamedTuple):
    """What would become of a division. With no `new` and no `refusal`, it has the same already."""

    division: Division
    old: Snapshot
    new: Snapshot | None = None
    differences: Sequence[Difference] = ()
    notes: Sequence[str] = ()
    refusal: str = ""


def _schedules(old: Snapshot, new: Snapshot) -> list[Difference]:
    return [Difference(_("Schedule"), schedule_facts(old), schedule_facts(new))]


def _prizes(old: Snapshot, new: Snapshot) -> list[Difference]:
    lists, names = (old.prize_list, new.prize_list), names_in(old)
    found = difference(_("Prize list"), *(prize_facts(each, names) for each in lists))
    return found or difference(_("Prize list"), *map(turn_facts, lists))


SCHEDULE = Part(
    "plan",
    phrase("Apply the schedule to all divisions"),
    phrase("Each division keeps its own wishes, tables and number of rounds."),
    phrase("Applied the schedule of division %(name)s to other divisions"),
    with_schedule_of,
    schedule,
    _schedules,
)
PRIZES = Part(
    "prize-list",
    phrase("Apply the prize list to all divisions"),
    phrase("Each division gets the whole amounts, and keeps its own classes and winners."),
    phrase("Applied the prize list of division %(name)s to other divisions"),
    with_prizes_of,
    lambda division: division.prize_list,
    _prizes,
)


def outcomes(source: Division, part: Part) -> list[Outcome]:
    """For each other main division. Nothing is stored."""
    given = load(source)

    def outcome(division: Division) -> Outcome:
        old = load(division)
        try:
            new, notes = part.fit(given, old)
        except Refusal as refusal:
            return Outcome(division, old, refusal=str(refusal))
        if new is old:
            return Outcome(division, old, notes=notes)
        return Outcome(division, old, new, part.tell(old, new), notes)

    return list(map(outcome, source.event.main_divisions.exclude(pk=source.pk)))


def version(shown: Sequence[Outcome], part: Part) -> str:
    """Of what would be replaced, and by what. Results that come in meanwhile do not alter it."""
    return digest([(o.division.pk, part.value(o.old), part.value(o.new)) for o in shown if o.new])


def apply_to(source: Division, actor: Actor, part: Part, chosen: Collection[str]) -> list[Outcome]:
    """`chosen` has the ids of divisions. Returns the outcomes for all, chosen or not."""
    summary = replace(part.summary, values={"name": source.name})
    with change(source.event.space, actor, summary) as log:
        found = outcomes(source, part)
        message = _(
            "Not saved: the event changed while you were looking. This is what would happen now."
        )
        actor.expect(version(found, part), message)
        for outcome in found:
            if outcome.new and outcome.division.pk in chosen:
                save(log, outcome.division, outcome.old, outcome.new)
        if not log.wrote:
            raise Refusal(_("Nothing was changed. Tick at least one division."))
    return found
