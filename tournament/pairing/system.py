"""What a pairing system is: named costs for a field, and words for the games that result."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from rackside.base.plain.i18n import Phrase
from tournament.core.snapshot import Round
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost


@dataclass(frozen=True)
class Advice:
    costs: Sequence[Cost]
    why: Callable[[int, int | None], Phrase | None] = lambda i, j: None  # of a game or a bye
    starts: Collection[tuple[int, int]] = ()  # places, starter first, where a schedule fixes it


@dataclass(frozen=True)
class System:
    key: str
    label: Phrase
    description: Phrase
    advise: Callable[[Field], Advice] | None  # None leaves the pairing to the director
    needs_standings: bool = True
    slow: bool = False  # worth a background task
    warn: Callable[[Field, Round], Iterable[Phrase]] = lambda field, round_: ()
