"""What a rating system is given, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rackside.base.plain.i18n import Phrase
from tournament.core.ratings.results import Figures, Results
from tournament.core.snapshot import Player, Snapshot


class Outcome(NamedTuple):
    ratings: Figures
    deviations: Figures | None = None


@dataclass(frozen=True)
class System(ABC):
    label: Phrase
    checked: Phrase | None = None  # the real figures that the tests hold it to
    caution: Phrase | None = None  # what its figures must not be taken for

    gives_new_rating = True  # else its figure rates the event alone, and is no change of rating
    has_deviation = False  # whether it needs each player's, and the day that they last played

    @abstractmethod
    def rate(self, snapshot: Snapshot, results: Results) -> Outcome:
        """The figures after the rounds of `snapshot`, whose played games are `results`."""

    def by_round(self, snapshot: Snapshot, results: Results) -> Iterator[Figures]:
        """The ratings after each round."""
        for number in range(1, len(snapshot.rounds) + 1):
            yield self.rate(snapshot.after(number), results.in_rounds(1, number)).ratings

    def against_curve(self, snapshot: Snapshot, results: Results) -> tuple[Figures, Figures] | None:
        """Expected wins and performance ratings, if the system has a curve to give them."""
        return None

    def is_rough(self, snapshot: Snapshot, player: Player) -> bool:
        """Whether something that the player's figure depends on is unknown."""
        return False


def old_ratings(snapshot: Snapshot) -> Figures:
    return np.array([p.rating if p.rating > 0 else np.nan for p in snapshot.players], float)
