"""Who can still win what, by the catch test. Nothing here depends on chance."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rackside.base.plain import limits
from rackside.base.plain.text import fold
from tournament.core.placings import placings
from tournament.core.playoff import is_over
from tournament.core.ranking import Cap
from tournament.core.snapshot import PairingRow, Snapshot
from tournament.core.standings import Standing, credit
from tournament.pairing import to_come
from tournament.pairing.field import Bools, Ints
from tournament.pairing.foresight import WIN, Foresight


def has_race(snapshot: Snapshot) -> bool:
    """Without a known length, or wins or losses to rank first, nothing is sure until the end."""
    return snapshot.length is not None and bool(Foresight.of(snapshot.ranking).keys)


def places_paid(snapshot: Snapshot) -> int:
    """The director's number, else the prize list's, else the top quarter but at most four.

    Whoever makes the cut of a playoff that is to follow may win any of them.
    """
    usual = min(max(len(snapshot.players) // 4, 1), 4)
    paid = snapshot.plan.places or listed_places(snapshot).get("", usual)
    return max(paid, snapshot.playoff_to_come)


def listed_places(snapshot: Snapshot) -> dict[str, int]:
    """The last place of the final standings that the prize list pays, overall and by class."""
    prizes = [prize for prize in snapshot.prize_list.prizes if prize.for_final_place]
    return {prize.group: prize.place for prize in sorted(prizes, key=lambda prize: prize.place)}


def catchable_spread(snapshot: Snapshot, left: int) -> int:
    """The most spread that one player can make up on another in the last `left` rounds."""
    spreads = (0, *snapshot.plan.gibson_spreads)
    further = max(left - len(spreads) + 1, 0) * (spreads[-1] - spreads[-2])
    return spreads[min(left, len(spreads) - 1)] + further


@dataclass(frozen=True)
class Contest:
    """The prizes of one class."""

    group: str
    members: Ints  # places in the race
    paid: int


@dataclass(frozen=True)
class Race:
    """A division that `has_race`. A player's index in the arrays is their place, from 0.

    Whoever has withdrawn or has rounds off stays in the race, with what those rounds will score.
    A playoff's seeds come first, out of everyone's reach, and the rest race for what is left.
    """

    snapshot: Snapshot
    playing: Collection[int] = ()  # taken to play on, even if they have withdrawn since

    @cached_property
    def foresight(self) -> Foresight:
        return Foresight.of(self.snapshot.ranking)

    @property
    def seeds(self) -> int:
        return len(self.snapshot.playoff.players) if self.snapshot.playoff else 0

    @cached_property
    def rows(self) -> list[Standing]:
        """Without those who left before they had a game, since they can win no prize."""
        gone = {p.number for p in self.snapshot.players if p.withdrawn}.difference(self.playing)
        for round_ in self.snapshot.rounds:
            gone = {p for p in gone if p not in round_.by_player or not round_.by_player[p].b}
        kept = (
            p for p in placings(self.snapshot) if p.seed or p.standing.player.number not in gone
        )
        return [replace(p.standing, rank=p.place) if self.seeds else p.standing for p in kept]

    @cached_property
    def place(self) -> dict[int, int]:
        """By player number."""
        return {row.player.number: place for place, row in enumerate(self.rows)}

    @cached_property
    def paid(self) -> int:
        return min(places_paid(self.snapshot), len(self.rows))

    @cached_property
    def classes(self) -> list[Contest]:
        paid = listed_places(self.snapshot)
        groups = np.array([fold(row.player.group) for row in self.rows])
        # Of two spellings of one class, the one that pays more places comes last.
        named = {fold(group): group for group in sorted(paid, key=paid.__getitem__)}
        contests = [Contest(g, np.flatnonzero(groups == key), paid[g]) for key, g in named.items()]
        return [contest for contest in contests if fold(contest.group) and len(contest.members)]

    @cached_property
    def rounds_left(self) -> list[to_come.RoundLeft]:
        return to_come.rounds_left(self.snapshot, self.place, set(self.playing))

    @cached_property
    def left(self) -> Ints:
        """Each player's games to come, those that are out now included."""
        left = np.zeros(len(self.rows), dtype=np.int64)
        for round_ in self.rounds_left:
            left[round_.players] += 1
        return left

    @cached_property
    def records(self) -> Ints:
        """Each player's final record if every game to come were lost by nothing."""
        settled, record = to_come.settled(self.snapshot, self.rounds_left), self.foresight.record
        ends = (settled[row.player.number] for row in self.rows)
        records: Ints = np.array(
            [record(e.wins, e.losses, e.ranked_spread) for e in ends], np.int64
        )
        records += self.left * record(0, 1, 0)
        if playoff := self.snapshot.playoff:  # its seeds are level until it is over
            steps = 1 + np.arange(self.seeds)[::-1] * is_over(playoff)
            records[: self.seeds] = records.max() + steps * (self.left.max() + 2) * WIN
        return records

    def bye(self, number: int) -> int:
        """What a bye in round `number` adds to one of `records`."""
        row = PairingRow.alone(self.rows[-1].player.number, self.snapshot.profile.bye_spread)
        record = self.foresight.record
        return record(*credit(self.snapshot, number, row, row.a)) - record(0, 1, 0)

    @cached_property
    def worst(self) -> Ints:
        return self.records - self.swing

    @cached_property
    def best(self) -> Ints:
        return self.records + self.swing + self.left * WIN

    @cached_property
    def swing(self) -> Ints:
        """Each of two players answers for half of the spread that can change hands."""
        point, left = self.foresight.point, self.left.tolist()
        spreads = {n: catchable_spread(self.snapshot, n) for n in set(left)}
        swing = np.array([spreads[n] * point // 2 for n in left], dtype=np.int64)
        capped = self.doubt.copy()
        for round_ in self.rounds_left:
            capped[round_.players] += (self.snapshot.cap(round_.number) or limits.SCORE) * point
        return np.minimum(swing, capped)

    @cached_property
    def doubt(self) -> Ints:
        """Adjustments of spread that are capped together with a margin which is still to come."""
        doubt = np.zeros_like(self.left)
        if self.snapshot.caps and self.snapshot.ranking.cap is Cap.RANK_ONLY:
            for round_ in self.rounds_left:
                for place in round_.players:
                    own = self.rows[place].player.adjustments
                    doubt[place] += sum(abs(a.spread) for a in own if a.round == round_.number)
        return doubt * self.foresight.point

    @cached_property
    def best_place(self) -> Ints:
        return self._sure_to_lead(self.worst)

    @cached_property
    def worst_place(self) -> Ints:
        return len(self.rows) - 1 - np.searchsorted(np.sort(self.best), self.worst)

    @cached_property
    def clinched(self) -> Bools:
        """The Gibsons: in a paid place, and able neither to rise from it nor to fall."""
        return np.equal(self.best_place, self.worst_place) & (self.best_place < self.paid)

    @cached_property
    def contending(self) -> Bools:
        """Those whose games still bear on a place prize."""
        return (self.best_place < self.paid) & ~self.clinched

    @cached_property
    def contending_in_class(self) -> Bools:
        found = np.zeros(len(self.rows), dtype=np.bool_)
        for contest in self.classes:
            rivals = contest.members
            if self.snapshot.prize_list.place_bars_class:  # it may take a rival out of the way
                rivals = rivals[self.best_place[rivals] >= self.paid]
            ahead = self._sure_to_lead(self.worst[rivals])
            found[contest.members] = ahead[contest.members] < contest.paid
        return found & ~self.clinched

    @cached_property
    def sure_of_a_prize(self) -> Bools:
        """Those who cannot fall out of the paid places, of the division or of their class."""
        sure: Bools = self.worst_place < self.paid
        for contest in self.classes:
            best, worst = np.sort(self.best[contest.members]), self.worst[contest.members]
            sure[contest.members] |= len(best) - np.searchsorted(best, worst) <= contest.paid
        return sure

    @cached_property
    def holding(self) -> Bools:
        """Those who would take a place or class prize if the event ended now."""
        holding = np.arange(len(self.rows)) < self.paid
        for contest in self.classes:
            passed_over = self.paid * self.snapshot.prize_list.place_bars_class
            holding[contest.members[contest.members >= passed_over][: contest.paid]] = True
        return holding

    def catches(self, chaser: Ints | int, leader: Ints | int) -> Bools:
        return np.greater_equal(self.best[chaser], self.worst[leader])

    def _sure_to_lead(self, worst: Ints) -> Ints:
        """For each player, how many of those whose worst records these are cannot be caught."""
        return len(worst) - np.searchsorted(np.sort(worst), self.best, side="right")
