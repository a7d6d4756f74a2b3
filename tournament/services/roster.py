"""Adding a roster's players to an event, and updating those who are in it."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.plan import Plan
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.snapshot import Snapshot
from tournament.formats.enrolment import Choices, Placing, basis, enrolled, placings
from tournament.formats.names import in_division_order
from tournament.formats.sheets.players.roster import Entrant
from tournament.models import Event
from tournament.services.club import of_other_nights
from tournament.services.events import add_division
from tournament.storage.load import load
from tournament.storage.save import save


def enrol(
    event: Event, actor: Actor, entrants: Sequence[Entrant], choices: Choices
) -> list[Placing]:
    with change(event.space, actor, phrase("Entered a roster")) as log:
        stored = {division: load(division) for division in event.main_divisions}
        divisions, others = list(stored.values()), of_other_nights(event).values()
        message = _(
            "Not saved: the event changed while you were looking. This is what would happen now."
        )
        actor.expect(basis(divisions, entrants, others), message)
        placed = [p for p in placings(divisions, entrants, choices, others) if not p.dropped]
        if asked := next((placing for placing in placed if placing.unanswered), None):
            message = _("Not saved. Say below who %(name)s is.")
            raise Refusal(message % {"name": asked.entrant.name})
        wanted = in_division_order(placing.division for placing in placed)
        missing = [name for name in wanted if name not in {old.name for old in stored.values()}]
        fresh = not any(old.players for old in stored.values())
        for division, old in stored.items():
            # A new event's empty divisions take the roster's names, and are not left beside them.
            name = missing.pop(0) if fresh and missing and old.name not in wanted else old.name
            save(log, division, old, enrolled(replace(old, name=name), placed, club=event.club))
        last, model = next(reversed(stored.items()))
        for name in missing:
            add_division(event, actor, enrolled(_like(model, name), placed), last.word_list)
    return placed


def _like(snapshot: Snapshot, name: str) -> Snapshot:
    plan = Plan(seed=snapshot.plan.seed)
    return replace(snapshot, name=name, players=(), rounds=(), plan=plan, prize_list=PrizeList())
