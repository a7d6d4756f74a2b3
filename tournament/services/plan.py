"""Changing a division's schedule and wishes."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.plain.i18n import phrase
from tournament.core.snapshot import Snapshot
from tournament.mishaps.descriptions import schedule_facts
from tournament.models import Division
from tournament.pairing import schedule
from tournament.storage.save import edit_in_room


class Offer(NamedTuple):
    """The schedule of the rounds to come, beside what the site would propose today."""

    held: list[str]
    proposed: list[str]
    seen: str


def proposal_offer(snapshot: Snapshot) -> Offer | None:
    fresh = schedule.on_offer(snapshot)
    if fresh is None:
        return None
    return Offer(schedule_facts(snapshot), schedule_facts(fresh), schedule.version(snapshot))


def update_plan(division: Division, actor: Actor, function: Callable[[Snapshot], Snapshot]) -> None:
    summary = phrase("Changed the schedule or wishes of %(name)s", name=division.name)
    edit_in_room(division, actor, summary, function)


def update_schedule(
    division: Division, actor: Actor, function: Callable[[Snapshot], Snapshot]
) -> None:
    """For a change that replaces stages, and so must have seen them."""

    def checked(snapshot: Snapshot) -> Snapshot:
        message = _("Not saved: the schedule has just changed. Look at it, and choose again.")
        actor.expect(schedule.version(snapshot), message)
        return function(snapshot)

    update_plan(division, actor, checked)
