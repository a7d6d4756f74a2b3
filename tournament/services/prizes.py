"""Changing a division's prize list."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Stale
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core.namesakes import names_in
from tournament.core.prizes.classes import CutBy, with_classes
from tournament.core.prizes.contests import without_prize
from tournament.core.prizes.kinds import misfits
from tournament.core.prizes.members import check_lists, with_prize
from tournament.core.prizes.prize_list import Prize, PrizeList
from tournament.core.snapshot import Snapshot
from tournament.models import Division
from tournament.storage.save import edit


def expect_list(actor: Actor, stored: PrizeList) -> None:
    actor.expect(digest(stored), _changed())


def reorder_prizes(division: Division, actor: Actor, prize_list: PrizeList) -> None:
    def reorder(old: PrizeList) -> PrizeList:
        expect_list(actor, old)
        return prize_list

    edit_prizes(division, actor, reorder)


def change_prize(
    division: Division, actor: Actor, position: int, function: Callable[[Prize], Prize]
) -> None:
    edit_prizes(
        division, actor, lambda old: with_prize(old, position, function(_at(old, position)))
    )


def remove_prize(division: Division, actor: Actor, position: int) -> None:
    def remove(old: PrizeList) -> PrizeList:
        actor.expect(digest(_at(old, position)), _changed())
        return without_prize(old, position)

    edit_prizes(division, actor, remove)


def classes_seen(snapshot: Snapshot) -> str:
    return digest([(player.number, player.group) for player in snapshot.players if player.group])


def cut_classes(division: Division, actor: Actor, floors: Sequence[int], by: CutBy) -> list[str]:
    """Returns the names of those who are left with no class, for want of an age or a grade."""

    def cut(old: Snapshot) -> Snapshot:
        message = _(
            "Not saved: somebody has just changed the classes. Look at them, and cut again to "
            "replace them."
        )
        actor.expect(classes_seen(old), message)
        return with_classes(old, floors, by)

    summary = phrase("Cut division %(name)s into classes", name=division.name)
    new = edit(division, actor, summary, cut)
    return [names_in(new)[player.number] for player in new.players if not player.group]


def edit_prizes(
    division: Division, actor: Actor, function: Callable[[PrizeList], PrizeList]
) -> None:
    def apply(old: Snapshot) -> Snapshot:
        prize_list = function(old.prize_list)
        if len(prize_list.prizes) > limits.PRIZES:
            raise Refusal(_("A division has at most %(limit)d prizes.") % {"limit": limits.PRIZES})
        for prize in prize_list.prizes:
            if prize not in old.prize_list.prizes and (reasons := misfits(prize)):
                raise Refusal(" ".join(reasons.values()))
        check_lists(old.prize_list, prize_list)
        return replace(old, prize_list=prize_list)

    summary = phrase("Changed the prizes of division %(name)s", name=division.name)
    edit(division, actor, summary, apply)


def _at(prize_list: PrizeList, position: int) -> Prize:
    if position >= len(prize_list.prizes):
        raise Stale(_changed())
    return prize_list.prizes[position]


def _changed() -> str:
    return _("Not saved: somebody has just changed the prizes. Here they are now.")
