"""Telling apart players who have the same name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rackside.base.plain.text import fold
from tournament.core.memo import memoize_by_identity
from tournament.core.pairs import name_key
from tournament.core.snapshot import Player, Snapshot


def told_apart(players: Sequence[Player], places: Sequence[str] = ()) -> list[str]:
    """The names, in order. Namesakes get their team, their rating or else their number as well.

    Players of several lists can share a number too, and then `places` says where each is listed.
    """
    names, groups = [player.name for player in players], defaultdict(list)
    for index, name in enumerate(names):
        groups[name_key(name, fold)].append(index)
    for group in (group for group in groups.values() if len(group) > 1):
        ways: list[Sequence[object]] = [
            [players[i].team for i in group],
            [players[i].rating for i in group],
            [f"#{players[i].number}" for i in group],
        ]
        fitting = (way for way in ways if all(way) and len(set(way)) == len(group))
        details = next(fitting, None) or [f"#{players[i].number} · {places[i]}" for i in group]
        for index, detail in zip(group, details, strict=True):
            names[index] += f" ({detail})"
    return names


def distinct_names(players: Iterable[Player]) -> dict[int, str]:
    """The names of one division's players, by number."""
    by_number = {player.number: player for player in players}
    return dict(zip(by_number, told_apart(list(by_number.values())), strict=True))


def names_in(snapshot: Snapshot) -> dict[int, str]:
    """As `distinct_names`, worked out once for as long as the list stays. Do not change it."""
    return _remembered(snapshot.after(0))


@memoize_by_identity
def _remembered(snapshot: Snapshot) -> dict[int, str]:
    return distinct_names(snapshot.players)
