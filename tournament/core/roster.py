"""Players joining and leaving a division's list."""

from collections.abc import Iterable
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Player, Snapshot


def add_players(division: Snapshot, players: Iterable[Player]) -> Snapshot:
    """With `players` last, under the next free numbers. They miss the rounds already paired."""
    first = max(division.by_number, default=0) + 1
    new = [replace(player, number=number) for number, player in enumerate(players, first)]
    rounds = tuple(round_.swapping([], map(division.missed, new)) for round_ in division.rounds)
    return replace(division.with_players(*new), rounds=rounds) if new else division


def add_player(division: Snapshot, player: Player) -> Snapshot:
    return add_players(division, [player])


def remove_player(division: Snapshot, number: int) -> Snapshot:
    """Without a player who has no games, or any missed round, wish or prize of theirs."""
    if any(game.b is not None and number in game.players for _round, game in division.games()):
        raise Refusal(
            _("%(name)s has games, and so can be withdrawn but not removed.")
            % {"name": division.by_number[number].name}
        )

    def others(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in numbers if other != number)

    plan, prize_list = division.plan, division.prize_list
    fixed = tuple(wish for wish in plan.fixed if number not in wish.players)
    apart = tuple(replace(group, players=others(group.players)) for group in plan.apart)
    prizes = tuple(replace(prize, winners=others(prize.winners)) for prize in prize_list.prizes)
    return replace(
        division,
        players=tuple(player for player in division.players if player.number != number),
        rounds=tuple(
            replace(round_, games=tuple(game for game in round_.games if game.a != number))
            for round_ in division.rounds
        ),
        plan=replace(plan, fixed=fixed, apart=apart),
        prize_list=replace(prize_list, prizes=prizes),
    )
