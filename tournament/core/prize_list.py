"""The prizes that a division offers. `prizes.py` allots them."""

from dataclasses import dataclass
from enum import StrEnum


class PrizeKind(StrEnum):
    PLACE = "place"
    CLASS = "class"
    TEAM = "team"
    HIGH_GAME = "high-game"
    HIGH_LOSS = "high-loss"
    UPSET = "upset"
    PERFORMANCE = "performance"
    OTHER = "other"


@dataclass(frozen=True)
class Prize:
    kind: PrizeKind
    place: int = 1
    group: str = ""  # the class that it is kept to
    cents: int = 0
    text: str = ""  # what it is, beyond or instead of money


@dataclass(frozen=True)
class PrizeList:
    prizes: tuple[Prize, ...] = ()  # in the order of allotting
    one_each: bool = False
