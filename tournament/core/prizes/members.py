"""Lists of members. Each prize has a copy of its list, and those of one name are kept alike."""

from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.prizes.prize_list import Prize, PrizeList


def members_of(prize_list: PrizeList, name: str) -> tuple[int, ...]:
    named = (prize for prize in prize_list.prizes if fold(prize.among) == fold(name))
    return next((prize.members for prize in named if prize.members), ())


def with_prize(prize_list: PrizeList, position: int, new: Prize) -> PrizeList:
    """The prizes that share its list follow new members or a new name. Both make another list."""
    prizes, old = list(prize_list.prizes), prize_list.prizes[position]
    if old.among and (new.among == old.among or new.members == old.members):
        for at, prize in enumerate(prizes):
            if _list(prize) == _list(old):
                prizes[at] = replace(prize, among=new.among, members=new.members)
    prizes[position] = new
    return replace(prize_list, prizes=tuple(prizes))


def check_lists(old: PrizeList, new: PrizeList) -> None:
    """A file may have given two lists one name, so only those that have changed are checked."""
    before, lists = set(map(_list, old.prizes)), set(map(_list, new.prizes))
    for prize in new.prizes:
        namesakes = sum(name == fold(prize.among) for name, _members in lists)
        if prize.among and namesakes > 1 and _list(prize) not in before:
            message = _(
                "The list “%(name)s” has other members. Tick nobody to use it as it is, or give "
                "this list another name."
            )
            raise Refusal(message % {"name": prize.among})


def _list(prize: Prize) -> tuple[str, frozenset[int]]:
    return fold(prize.among), frozenset(prize.members or ())
