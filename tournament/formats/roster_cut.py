"""Cutting a field by rating."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from tournament.core.snapshot import Player


def in_classes(players: Sequence[Player], count: int) -> tuple[Player, ...]:
    """The players in their own order, with classes from A down of nearly equal size."""
    count = max(1, min(count, len(ascii_uppercase)))
    seeds = {p.number: seed for seed, p in enumerate(sorted(players, key=lambda p: -p.rating))}
    return tuple(
        replace(p, group=ascii_uppercase[seeds[p.number] * count // len(players)]) for p in players
    )
