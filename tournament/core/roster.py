"""Players joining and leaving a division's list."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from tournament.core.references import without_strangers
from tournament.core.snapshot import Player, Snapshot

# The details of a player that are None until they are given.
FIGURES = ("age", "grade", "deviation", "career_games", "last_played")


def add_players(snapshot: Snapshot, players: Iterable[Player]) -> Snapshot:
    """With `players` last, under the next free numbers. They miss the rounds already paired."""
    first = max(snapshot.by_number, default=0) + 1
    new = [replace(player, number=number) for number, player in enumerate(players, first)]
    rounds = tuple(
        r.swapping([], (snapshot.missed(player, r.number) for player in new))
        for r in snapshot.rounds
    )
    return replace(snapshot.with_players(*new), rounds=rounds) if new else snapshot


def add_player(snapshot: Snapshot, player: Player) -> Snapshot:
    return add_players(snapshot, [player])


def remove_player(snapshot: Snapshot, number: int) -> Snapshot:
    """Without a player who has no games, or any missed round, wish or prize of theirs."""
    if any(game.b is not None and number in game.players for _round, game in snapshot.games()):
        raise Refusal(
            _("%(name)s has games, and so can be withdrawn but not removed.")
            % {"name": snapshot.by_number[number].name}
        )
    players = tuple(player for player in snapshot.players if player.number != number)
    rounds = tuple(
        replace(round_, games=tuple(game for game in round_.games if game.a != number))
        for round_ in snapshot.rounds
    )
    return without_strangers(replace(snapshot, players=players, rounds=rounds))


def with_withdrawals_dated(snapshot: Snapshot) -> Snapshot:
    """A withdrawal that names no round, as in an import, begins after the last game or bye."""
    dated = [
        replace(player, out_from=last + 1)
        for player in snapshot.players
        if player.withdrawn and not player.out_from and (last := _last_present(snapshot, player))
    ]
    return snapshot.with_players(*dated) if dated else snapshot


def _last_present(snapshot: Snapshot, player: Player) -> int:
    for round_ in reversed(snapshot.rounds):
        row = round_.by_player.get(player.number)
        # A bye may be what they get for each round that they miss.
        if row and (row.b or (row.score_a or 0) > max(snapshot.missed(player).score_a or 0, 0)):
            return round_.number
    return 0


def completed(player: Player, other: Player) -> Player:
    """With the details that `player` lacks taken from `other`, and the notes of both."""
    return replace(
        player,
        rating=player.rating or other.rating,
        group=player.group or other.group,
        team=player.team or other.team,
        member=player.member or other.member,
        contact=player.contact or other.contact,
        note="\n".join(dict.fromkeys(player.note.splitlines() + other.note.splitlines())),
        spelling=player.spelling or other.spelling,
        table=player.table or other.table,
        tags=tuple((dict(other.tags) | dict(player.tags)).items()),
        **figures(other) | figures(player),
    )


def figures(player: Player) -> dict[str, Any]:
    """Those of `FIGURES` that are known."""
    return {name: value for name in FIGURES if (value := getattr(player, name)) is not None}


def missed_rounds(snapshot: Snapshot, count: int) -> str:
    """What it costs a newcomer to miss the first `count` rounds, in words."""
    spread = snapshot.missed(Player(0, "")).score_a
    if not count:
        return ""
    if spread:
        text = ngettext(
            "A new player loses round %(count)d by forfeit (−%(spread)d).",
            "A new player loses rounds 1 to %(count)d by forfeit (−%(spread)d each).",
            count,
        )
    else:
        text = ngettext(
            "For a new player, round %(count)d is neither a win nor a loss.",
            "For a new player, rounds 1 to %(count)d are neither wins nor losses.",
            count,
        )
    return text % {"count": count, "spread": abs(spread or 0)}
