"""The shape of a playoff. `playoff.py` works out how it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _

SIZES = (2, 4, 8, 16)
LONGEST_SERIES = 15
_SUFFIX = " playoff"


@dataclass(frozen=True)
class Bracket:
    games: tuple[int, ...]  # the length of each stage's series, the final's last
    after: int  # the round of the main division whose standings seeded it
    third_place: int = 0  # the length of that series; 0 for none
    automatic: bool = False  # a result pairs the next game by itself
    rated: bool = True
    exported: bool = True
    declined: tuple[str, ...] = ()  # the people who gave up a place in it
    kept: tuple[str, ...] = ()  # those whom the standings seeded when the director chose otherwise

    def __post_init__(self) -> None:
        if not 0 < len(self.games) <= len(SIZES):
            raise Refusal(_("A playoff is for the top 2, 4, 8 or 16."))
        if not all(0 < games <= LONGEST_SERIES for games in (*self.games, self.third_place or 1)):
            raise Refusal(_("A series has 1 to %(limit)d games.") % {"limit": LONGEST_SERIES})
        if self.third_place and self.size == 2:
            raise Refusal(_("A match for third place needs semi-finals."))

    @classmethod
    def for_top(cls, top: int, games: Sequence[int], after: int) -> Self:
        """One length stands for every stage."""
        if top not in SIZES:
            raise Refusal(_("A playoff is for the top 2, 4, 8 or 16."))
        stages = SIZES.index(top) + 1
        if len(games) not in (1, stages):
            message = _(
                "Give one length for all stages, or one for each: a playoff of %(top)d has "
                "%(stages)d, and you gave %(count)d."
            )
            raise Refusal(message % {"top": top, "stages": stages, "count": len(games)})
        return cls(tuple(games) * (stages // len(games)), after)

    @property
    def size(self) -> int:
        return SIZES[len(self.games) - 1]

    @property
    def draw(self) -> list[int]:
        """The seeds from the top of the bracket down: 1, 8, 4, 5, 2, 7, 3, 6."""
        seeds = [1]
        for size in SIZES[: len(self.games)]:
            seeds = [each for seed in seeds for each in (seed, size + 1 - seed)]
        return seeds


def playoff_name(name: str) -> str:
    """What the playoff of a division is stored as, in any language. People read its title."""
    return name[: limits.NAME - len(_SUFFIX)] + _SUFFIX


def division_title(name: str, *, playoff: bool) -> Phrase:
    if playoff:
        return phrase("Playoff of division %(name)s", name=name.removesuffix(_SUFFIX))
    return phrase("Division %(name)s", name=name)
