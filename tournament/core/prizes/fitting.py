"""Fitting one division's prize list to another, which has its own players, classes and length."""

from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.copying import unawarded
from tournament.core.prizes.contests import Contest
from tournament.core.prizes.members import members_of
from tournament.core.prizes.prize_list import Prize
from tournament.core.prizes.titles import title
from tournament.core.snapshot import Snapshot


def with_prizes_of(source: Snapshot, target: Snapshot) -> tuple[Snapshot, list[str]]:
    """`target` with the prizes that it can take, and why it cannot take the others.

    It keeps its own prizes for all divisions, and its own winners of prizes that stay.
    """
    own = target.prize_list
    by_hand = [prize for prize in own.prizes if prize.winners]
    prizes, notes = [], []
    for prize in map(unawarded, source.prize_list.prizes):
        if prize.members is not None:
            prize = replace(prize, members=members_of(own, prize.among) if prize.among else ())
        if reason := _misfit(prize, source, target):
            notes.append(reason % {"prize": title(prize)})
            continue
        if given := next((each for each in by_hand if _same(each, prize)), None):
            by_hand.remove(given)
            prize = replace(prize, winners=given.winners, note=given.note)
        prizes.append(prize)
    if not prizes:
        raise Refusal(" ".join([_("There is no prize that it can take."), *notes]))
    prizes += (prize for prize in own.prizes if prize.across)
    if len(prizes) > limits.PRIZES:
        raise Refusal(_("A division has at most %(limit)d prizes.") % {"limit": limits.PRIZES})
    new = replace(source.prize_list, prizes=tuple(prizes))
    return target if new == own else replace(target, prize_list=new), list(dict.fromkeys(notes))


def _same(one: Prize, other: Prize) -> bool:
    return (Contest.of(one), one.place) == (Contest.of(other), other.place)


def _misfit(prize: Prize, source: Snapshot, target: Snapshot) -> str:
    if prize.across:
        return _("“%(prize)s” is left out: it is given once, for the whole event.")
    if prize.members == ():
        return _("“%(prize)s” is left out: this division has no such list of players.")
    if prize.rounds and target.length and prize.rounds[1] > target.length:
        return _("“%(prize)s” is left out: this division ends before that.")
    # Classes that are still to be cut, and players still to be entered, are no obstacle.
    if target.players and _has(source, prize.group) and not _has(target, prize.group):
        return _("“%(prize)s” is left out: nobody here is in that class.")
    return ""


def _has(division: Snapshot, group: str) -> bool:
    return not group or any(fold(player.group) == fold(group) for player in division.players)
