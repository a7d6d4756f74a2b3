"""Allotting a division's prizes: those given by hand first, then the list from the top."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count, groupby, islice
from typing import NamedTuple

from tournament.core.contests import Contest, Entrant, entrants
from tournament.core.prize_list import Prize, PrizeKind
from tournament.core.snapshot import Snapshot


class Share(NamedTuple):
    winner: Entrant
    cents: int


@dataclass(frozen=True)
class Award:
    """A prize and its winner, or the prizes that a tie pools and those who split them."""

    prizes: dict[int, Prize]  # by position in the list, the best place first
    shares: tuple[Share, ...]

    @property
    def title(self) -> str:
        prizes = list(self.prizes.values())
        return prizes[0].title_down_to(prizes[-1].place)

    @property
    def gifts(self) -> str:
        return ", ".join(prize.gift for prize in self.prizes.values() if prize.gift)

    @property
    def notes(self) -> str:
        return " ".join(prize.note for prize in self.prizes.values() if prize.note)

    @property
    def cents(self) -> int:
        return sum(prize.cents for prize in self.prizes.values())


def awards(division: Snapshot) -> list[Award]:
    """Every prize as the published results now stand, in the order of announcing."""
    prize_list, allotter = division.prize_list, _Allotter(division.public)
    listed = dict(enumerate(prize_list.prizes))
    made = [allotter.by_hand(at, prize) for at, prize in listed.items() if prize.winners]
    waiting = {at: prize for at, prize in listed.items() if not prize.winners}
    while waiting:
        made.append(allotter.next_of(waiting))
        waiting = {at: prize for at, prize in waiting.items() if at not in made[-1].prizes}
    turns = {position: turn for turn, position in enumerate(prize_list.ceremony)}
    return sorted(made, key=lambda award: max(turns[position] for position in award.prizes))


def split(cents: int, ways: int) -> list[int]:
    """Parts that add up to `cents`; the first get the odd ones."""
    return [cents // ways + (way < cents % ways) for way in range(ways)]


@dataclass
class _Allotter:
    division: Snapshot
    rankings: dict[Contest, list[Entrant]] = field(default_factory=dict)
    places_given: dict[Contest, set[int]] = field(default_factory=lambda: defaultdict(set))
    placed: dict[Contest, set[int]] = field(default_factory=lambda: defaultdict(set))
    paid: set[int] = field(default_factory=set)  # players who have had their one prize

    def by_hand(self, position: int, prize: Prize) -> Award:
        contest = Contest.of(prize)
        known = {
            number: entrant for entrant in self._ranking(contest) for number in entrant.numbers
        }
        winners = [
            known.get(player.number) or Entrant(player.name, (player,))
            for player in self.division.players
            if player.number in prize.winners
        ]
        self.places_given[contest].add(prize.place)
        return self._give({position: prize}, list(dict.fromkeys(winners)))

    def next_of(self, waiting: dict[int, Prize]) -> Award:
        """Allot the first of `waiting`, along with the others that its winners are tied for."""
        position, prize = next(iter(waiting.items()))
        contest = Contest.of(prize)
        places, winners = self._holders(prize)
        if not winners:
            return Award({position: prize}, ())
        self.places_given[contest].update(places)
        pool = [
            (at, p) for at, p in waiting.items() if p.place in places and Contest.of(p) == contest
        ]
        return self._give(dict(sorted(pool, key=lambda item: item[1].place)), winners)

    def _holders(self, prize: Prize) -> tuple[list[int], list[Entrant]]:
        """Those who hold the place of `prize`, with every place that they are tied for."""
        contest = Contest.of(prize)
        out = self.placed[contest] | (self.paid if self._one_only(prize) else set())
        left = (entrant for entrant in self._ranking(contest) if not entrant.numbers & out)
        free = (p for p in count(1) if p == prize.place or p not in self.places_given[contest])
        for _merit, level in groupby(left, lambda entrant: entrant.merit):
            tied = list(level)
            if prize.place in (places := list(islice(free, len(tied)))):
                return places, tied
        return [], []

    def _give(self, prizes: dict[int, Prize], winners: list[Entrant]) -> Award:
        numbers = {number for winner in winners for number in winner.numbers}
        for prize in prizes.values():
            self.placed[Contest.of(prize)] |= numbers
            if self._one_only(prize):
                self.paid |= numbers
        parts = split(sum(prize.cents for prize in prizes.values()), len(winners))
        return Award(prizes, tuple(map(Share, winners, parts)))

    def _one_only(self, prize: Prize) -> bool:
        apart = prize.on_top or prize.kind in (PrizeKind.TEAM, PrizeKind.OTHER)
        return self.division.prize_list.one_each and not apart

    def _ranking(self, contest: Contest) -> list[Entrant]:
        if contest not in self.rankings:
            self.rankings[contest] = entrants(self.division, contest)
        return self.rankings[contest]
