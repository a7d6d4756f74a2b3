"""What a pairing system is: named costs for a field, and words for the games that result."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from rackside.base.plain.i18n import Phrase
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost


@dataclass(frozen=True)
class CostModel:
    costs: Sequence[Cost]
    why: Callable[[int, int | None], Phrase | None] = lambda i, j: None  # one of `reasons.py`
    starts: Collection[tuple[int, int]] = ()  # places, starter first, where a schedule fixes it


@dataclass(frozen=True)
class System:
    key: str
    label: Phrase
    description: Phrase
    build_costs: Callable[[Field], CostModel] | None  # None leaves the pairing to the director
    needs_standings: bool = True
    slow: bool = False  # worth a background task
    closing: bool = False  # pairs by the race for the prizes
    # In place of the records of two players, by their places in the order of their names.
    describe: Callable[[Field, int, int], Phrase | None] = lambda field, i, j: None
