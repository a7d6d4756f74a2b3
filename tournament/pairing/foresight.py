"""The part of a ranking that can be foreseen, and records as integers that sort by it.

A game adds a known amount to wins, losses and spread. What it does to any other key depends on
games that are not paired yet, or on scores that nothing bounds.
"""

from dataclasses import dataclass
from typing import Self

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.ranking import Key, Ranking

# The lowest bits of a record are left for a place.
POINT, HALF_GAME, HALF_WIN = 1 << 14, 1 << 37, 1 << 48
WIN = 2 * HALF_WIN  # what a win is worth more than a loss


@dataclass(frozen=True)
class Foresight:
    keys: tuple[Key, ...]  # the ranking's first few; none unless it begins with wins or losses
    blind: bool  # a key that cannot be foreseen comes before any spread

    @classmethod
    def of(cls, ranking: Ranking) -> Self:
        keys = ranking.foreseen
        if Key.SPREAD not in keys:
            return cls(keys, blind=keys != ranking.keys)
        before = keys[: keys.index(Key.SPREAD)]
        return cls((*before, Key.SPREAD) if before else (), blind=not before)

    @property
    def point(self) -> int:
        """What a point of spread is worth."""
        return POINT if Key.SPREAD in self.keys else 0

    def half_wins(self, wins: float, losses: float) -> int:
        """What makes a win group. Where losses come first, each counts as a win less."""
        return int(-2 * losses if self.keys[:1] == (Key.LOSSES,) else 2 * wins)

    def record(self, wins: float, losses: float, spread: int) -> int:
        """More is better. Level on wins, more games mean more losses; level on losses, more wins.

        So the second key is settled by the number of games, which is known in advance.
        """
        sign = (Key.WINS in self.keys[1:]) - (Key.LOSSES in self.keys[1:])
        games = sign * int(2 * (wins + losses))
        return self.half_wins(wins, losses) * HALF_WIN + games * HALF_GAME + spread * self.point

    @property
    def reason(self) -> Phrase | None:
        """To follow a clinch."""
        if not self.blind:
            return None
        if self.keys == (Key.WINS,):
            return phrase("clinched on wins alone")
        return phrase("clinched on wins and losses alone")

    @property
    def note(self) -> Phrase | None:
        """For a page that may speak of clinching."""
        if not (self.blind and self.keys):
            return None
        if self.keys == (Key.WINS,):
            return phrase(
                "The tie-breaks of this division cannot be foreseen, "
                "so a place is clinched on wins alone."
            )
        return phrase(
            "The tie-breaks of this division cannot be foreseen, "
            "so a place is clinched on wins and losses alone."
        )
