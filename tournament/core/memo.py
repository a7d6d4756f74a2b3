"""Remembering what is worked out from the rounds that are over, which a new result leaves alone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from tournament.core.snapshot import Snapshot

T = TypeVar("T")


@dataclass(frozen=True)
class _Key:
    """Snapshots are frozen and share their parts, so the same objects mean the same facts."""

    parts: tuple[int, ...]
    division: Snapshot = field(compare=False)  # keeps those objects, and so their ids, in use


def settled(division: Snapshot) -> int:
    """How many rounds come before the first that has a game out."""
    rounds = division.rounds
    return next((done for done, round_ in enumerate(rounds) if round_.open_games), len(rounds))


def remembered(function: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """Callers share the value, and must not change it."""
    by_key = lru_cache(maxsize=16)(lambda key: function(key.division))

    def recall(division: Snapshot) -> T:
        parts = (division.players, division.profile, division.plan, division.caps, *division.rounds)
        return by_key(_Key(tuple(map(id, parts)), division))

    return recall
