"""The player numbers that a division's wishes and prizes hold."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tournament.core.plan import FixedPairing, Plan
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.snapshot import PairingRow, Snapshot

Seats = TypeVar("Seats", PairingRow, FixedPairing)


def numbers_in(plan: Plan, prize_list: PrizeList) -> set[int]:
    return {
        *(number for wish in plan.fixed for number in wish.players),
        *(number for group in plan.apart for number in group.players),
        *(number for prize in prize_list.prizes for number in prize.players),
    }


def references_to(snapshot: Snapshot, number: int) -> list[object]:
    """The wishes and prizes that name a player."""
    return [
        *(wish for wish in snapshot.plan.fixed if number in wish.players),
        *(group for group in snapshot.plan.apart if number in group.players),
        *(prize for prize in snapshot.prize_list.prizes if number in prize.players),
    ]


def without_strangers(snapshot: Snapshot) -> Snapshot:
    """Less the numbers of those who are not in the division, which a newcomer would inherit."""
    plan, prize_list, known = snapshot.plan, snapshot.prize_list, snapshot.by_number.keys()
    if numbers_in(plan, prize_list) <= known:
        return snapshot

    def listed(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(number for number in numbers if number in known)

    fixed = tuple(wish for wish in plan.fixed if listed(wish.players) == wish.players)
    apart = tuple(replace(group, players=listed(group.players)) for group in plan.apart)
    return replace(
        snapshot,
        plan=replace(plan, fixed=fixed, apart=apart),
        prize_list=_renumbered(prize_list, listed),
    )


def absorbed(snapshot: Snapshot, gone: int, kept: int) -> Snapshot:
    """Without player `gone`, whose rows, wishes and prizes pass to `kept`. No row changes sides."""

    def passed(number: int) -> int:
        return kept if number == gone else number

    def once_each(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(passed, numbers)))

    def reseated(row: Seats) -> Seats:
        return replace(row, a=passed(row.a), b=row.b and passed(row.b))

    plan, prize_list = snapshot.plan, snapshot.prize_list
    # One player has one fixed game a round, and none against themselves.
    taken = {wish.round for wish in plan.fixed if kept in wish.players}
    fixed = (reseated(w) for w in plan.fixed if gone not in w.players or w.round not in taken)
    apart = (replace(group, players=once_each(group.players)) for group in plan.apart)
    return replace(
        snapshot,
        players=tuple(player for player in snapshot.players if player.number != gone),
        rounds=tuple(replace(r, games=tuple(map(reseated, r.games))) for r in snapshot.rounds),
        plan=replace(plan, fixed=tuple(fixed), apart=tuple(apart)),
        prize_list=_renumbered(prize_list, once_each),
    )


def _renumbered(
    prize_list: PrizeList, change: Callable[[tuple[int, ...]], tuple[int, ...]]
) -> PrizeList:
    prizes = (
        replace(p, winners=change(p.winners), members=p.members and change(p.members))
        for p in prize_list.prizes
    )
    return replace(prize_list, prizes=tuple(prizes))
