"""Changing a division's prize list."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core.prize_list import PrizeList
from tournament.core.snapshot import Snapshot
from tournament.models import Division
from tournament.store import edit


def save_prizes(division: Division, actor: Actor, version: str, prize_list: PrizeList) -> None:
    """Store `prize_list` in place of the list whose digest is `version`."""

    def swap(old: Snapshot) -> Snapshot:
        if digest(old.prize_list) != version:
            raise Refusal(_("Not saved: somebody has just changed the prizes. Here they are now."))
        if len(prize_list.prizes) > limits.PRIZES:
            raise Refusal(_("A division has at most %(limit)d prizes.") % {"limit": limits.PRIZES})
        return replace(old, prize_list=prize_list)

    summary = phrase("Changed the prizes of division %(name)s", name=division.name)
    edit(division, actor, summary, swap)
