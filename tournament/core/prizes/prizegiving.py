"""One division's prizes, as its pages show them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rackside.base.plain.values import digest
from tournament.core.prizes.allocation import Award, Share, awards, event_awards, split
from tournament.core.prizes.contests import Contest
from tournament.core.prizes.reasons import not_final
from tournament.core.snapshot import Snapshot

MOST_ON_A_SLIDE = 12


class Slide(NamedTuple):
    key: str  # the same after a correction or a change to other prizes, to keep the show's place
    award: Award
    shares: Sequence[Share]


@dataclass(frozen=True)
class Prizegiving:
    event: Sequence[Snapshot]  # its main divisions
    at: int

    @property
    def division(self) -> Snapshot:
        return self.event[self.at]

    @property
    def currency(self) -> str:
        return self.division.prize_list.currency

    @property
    def awards(self) -> list[Award]:
        """In the order of announcing."""
        return self._made[self.at]

    @property
    def open_to_it(self) -> list[tuple[Award, str]]:
        """Its own from the top, then those across divisions on other lists, with their currency."""
        return [(award, self.currency) for award in reversed(self.awards)] + [
            (award, other.prize_list.currency)
            for other, made in zip(self.event, self._made, strict=True)
            for award in reversed(made)
            if award.prize.across and other is not self.division
        ]

    @property
    def warning(self) -> str:
        return not_final(self.event if self._any_across else [self.division])

    @property
    def offered(self) -> int:
        return sum(award.cents for award in self.awards)

    @cached_property
    def payouts(self) -> list[Share]:
        """All the money of each winner, the most first."""
        totals: dict[tuple[str, frozenset[str]], Share] = {}
        for winner, cents in (s for award in self.awards for s in award.shares if s.cents):
            key = winner.name, winner.people
            totals[key] = Share(winner, cents + (totals[key].cents if key in totals else 0))
        return sorted(totals.values(), key=lambda share: -share.cents)

    @property
    def paid(self) -> int:
        return sum(share.cents for share in self.payouts)

    def slides(self) -> Iterator[Slide]:
        """One a prize. More winners than can be read from the back go on to further slides."""
        parts = Counter[str]()
        for award in self.awards:
            left, prize = award.shares, digest(Contest.of(award.prize), award.prize.place)
            sizes = split(len(left), -(-len(left) // MOST_ON_A_SLIDE) or 1)
            for size in sizes:
                parts[prize] += 1
                yield Slide(f"{prize}-{parts[prize]}", award, left[-size:])
                left = left[:-size]

    @property
    def _any_across(self) -> bool:
        return any(prize.across for each in self.event for prize in each.prize_list.prizes)

    @cached_property
    def _made(self) -> list[list[Award]]:
        if self._any_across:
            return event_awards(self.event)
        return [awards(each) if each is self.division else [] for each in self.event]
