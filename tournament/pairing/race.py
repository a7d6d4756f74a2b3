"""Who can still win what, by the catch test. Nothing here depends on chance."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tournament.core.prize_list import PrizeKind
from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing, counted, standings
from tournament.pairing.field import Bools, Ints

# A record is one integer that sorts as the standings do. The lowest bits are left for a place.
POINT, GAME, HALF_WIN = 1 << 14, 1 << 39, 1 << 48
WIN = 2 * HALF_WIN


def places_paid(division: Snapshot) -> int:
    """The director's number, else the prize list's, else the top quarter but at most four."""
    usual = min(max(len(division.players) // 4, 1), 4)
    return division.plan.places or _listed_places(division).get("", usual)


def _listed_places(division: Snapshot) -> dict[str, int]:
    """The last place of the final standings that the prize list pays, overall and by class."""
    kinds = (PrizeKind.PLACE, PrizeKind.CLASS)
    prizes = [p for p in division.prize_list.prizes if p.kind in kinds and p.rounds is None]
    return {prize.group: prize.place for prize in sorted(prizes, key=lambda prize: prize.place)}


def catchable_spread(division: Snapshot, left: int) -> int:
    """The most spread that one player can make up on another in the last `left` rounds."""
    spreads = (0, *division.plan.gibson_spreads)
    further = max(left - len(spreads) + 1, 0) * (spreads[-1] - spreads[-2])
    spread = spreads[min(left, len(spreads) - 1)] + further
    if not division.caps or not division.length:
        return spread
    return min(spread, 2 * sum(division.cap(division.length - n) or 0 for n in range(left)))


@dataclass(frozen=True)
class Contest:
    """The prizes of one class."""

    group: str
    members: Ints  # places in the race
    paid: int


@dataclass(frozen=True)
class Race:
    """A division of known length. A player's index in the arrays is their place, from 0."""

    division: Snapshot
    playing: Collection[int] = ()  # in the race even if they have withdrawn since

    @cached_property
    def rows(self) -> list[Standing]:
        playing = set(self.playing)
        rows = standings(self.division)
        return [row for row in rows if row.player.number in playing or not row.player.withdrawn]

    @cached_property
    def place(self) -> dict[int, int]:
        """By player number."""
        return {row.player.number: place for place, row in enumerate(self.rows)}

    @cached_property
    def paid(self) -> int:
        return min(places_paid(self.division), len(self.rows))

    @cached_property
    def classes(self) -> list[Contest]:
        paid = _listed_places(self.division)
        groups = np.array([row.player.group for row in self.rows])
        contests = [Contest(g, np.flatnonzero(groups == g), count) for g, count in paid.items()]
        return [contest for contest in contests if contest.group and len(contest.members)]

    @cached_property
    def left(self) -> Ints:
        """Each player's games to come, those that are out now included."""
        done = counted(self.division).rounds
        out = Counter(p for round_ in done for game in round_.open_games for p in game.players)
        later = (self.division.length or len(done)) - len(done)
        return np.array([later + out[row.player.number] for row in self.rows], dtype=np.int64)

    @cached_property
    def records(self) -> Ints:
        """Of two who end level on wins, the one with fewer games has fewer losses."""
        rows = [(2 * row.wins, row.wins + row.losses, row.spread) for row in self.rows]
        half_wins, games, spread = np.array(rows, dtype=np.int64).reshape(-1, 3).T
        records: Ints = half_wins * HALF_WIN - (games + self.left) * GAME + spread * POINT
        return records

    @cached_property
    def worst(self) -> Ints:
        return self.records - self._swing

    @cached_property
    def best(self) -> Ints:
        return self.records + self._swing + self.left * WIN

    @cached_property
    def _swing(self) -> Ints:
        """Each of two players answers for half of the spread that can change hands."""
        spreads = {n: catchable_spread(self.division, n) for n in set(self.left.tolist())}
        return np.array([spreads[n] * POINT // 2 for n in self.left.tolist()], dtype=np.int64)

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
            if self.division.prize_list.one_each:  # a place prize may take a rival out of the way
                rivals = rivals[self.best_place[rivals] >= self.paid]
            ahead = self._sure_to_lead(self.worst[rivals])
            found[contest.members] = ahead[contest.members] < contest.paid
        return found & ~self.clinched

    def catches(self, chaser: Ints | int, leader: Ints | int) -> Bools:
        return np.greater_equal(self.best[chaser], self.worst[leader])

    def _sure_to_lead(self, worst: Ints) -> Ints:
        """For each player, how many of those whose worst records these are cannot be caught."""
        return len(worst) - np.searchsorted(np.sort(worst), self.best, side="right")
