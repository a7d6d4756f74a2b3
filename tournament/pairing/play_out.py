"""Play the rest of a division, once for each row of an array.

Tie-breaks other than spread are not played out: those who end level draw lots, which shares their
places equally.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tournament.pairing import luck
from tournament.pairing.field import Bools, Ints
from tournament.pairing.foresight import POINT, WIN
from tournament.pairing.race import Race

LEADING_GAMES = 4  # those that a winner or a chaser can be in


class Runs(NamedTuple):
    """A row for each run. Records are negated, so that a plain sort orders them."""

    ends: Ints  # the final records, best first, each with its player's place
    games: list[tuple[Ints, Ints]]  # the places of the two sides of each round's leading games


def place_of(records: Ints) -> Ints:
    return records & (POINT - 1)


@dataclass(frozen=True)
class PlayOut:
    race: Race
    pack: int  # how many of the leaders are paired by rank; sorting is most of the work
    bits: np.random.PCG64

    def runs(self, count: int) -> Runs:
        race, length = self.race, self.race.snapshot.length or 0
        by_player = self._play_unranked(count)
        records = by_player[self._ranked].T.copy()
        records.sort()
        games, unpaired = [], length - len(race.snapshot.rounds)
        playing = records[:, int(self._ranked[: self._sitting_out].sum()) :]
        for left in range(unpaired, 0, -1):
            number = length - left + 1
            if left == unpaired > 1:
                # This is the round to be chosen, so it must not favour any one set of opponents.
                playing -= luck.one_game(self.bits, self._cap(number), *playing.shape)
            else:
                for upper, lower in _likely_games(playing, left):
                    a, b = (place_of(side[:, :LEADING_GAMES]) for side in (upper, lower))
                    games.append((a, b))
                    gain = luck.one_game(self.bits, self._cap(number), *upper.shape)
                    upper -= gain
                    lower -= WIN - gain
                playing[:, playing.shape[1] // 2 * 2 :] -= race.bye(number)
            records.sort()
        return Runs(self._final(records, by_player[~self._ranked].T), games)

    def _final(self, ranked: Ints, others: Ints) -> Ints:
        records = np.empty((len(ranked), len(self.race.rows)), dtype=np.int64)
        np.concatenate([ranked, others], axis=1, out=records).sort()
        if level := (self.race.seeds if self.race.foresight.point else len(self.race.rows)):
            records[:, :level] -= luck.lots(self.bits, len(ranked), level).astype(np.int64) * POINT
            records.sort()
        return records

    def _play_unranked(self, count: int) -> Ints:
        """A row for each player: after the games that are out, and any not paired by rank."""
        race, places = self.race, np.arange(len(self.race.rows))
        above = np.maximum(self._sitting_out - np.maximum(places, race.seeds - 1), 0)
        start = places - race.records - above * WIN * (race.left.max() + 1)
        records = np.repeat(start[:, None], count, axis=1)
        for round_ in race.rounds_left:
            a, b = round_.games.T
            if len(a):
                gain = luck.one_game(self.bits, self._cap(round_.number), len(a), count)
                records[a] -= gain
                records[b] -= WIN - gain
        for caps, alone in self._alone.items():
            records[alone] -= luck.several_games(self.bits, caps, len(alone), count)
        return records

    def _cap(self, number: int) -> int | None:
        return self.race.snapshot.cap(number) if self.race.foresight.point else 0

    @cached_property
    def _sitting_out(self) -> int:
        """Seeds and Gibsons at the top, who are given enough wins to stay where they are."""
        race, places = self.race, np.arange(len(self.race.rows))
        settled = (places < race.seeds) | (race.clinched & (race.best_place == places))
        return int(np.argmin(np.append(settled, False)))

    @cached_property
    def _ranked(self) -> Bools:
        """The first `pack` of those who play in all the rounds still to be paired."""
        ranked = np.ones(len(self.race.rows), dtype=np.bool_)
        for round_ in self.race.rounds_left:
            ranked[list(round_.missed)] &= round_.number <= len(self.race.snapshot.rounds)
        ranked[np.flatnonzero(ranked)[self.pack :]] = False
        return ranked

    @cached_property
    def _alone(self) -> dict[luck.Caps, list[int]]:
        """Those with games against nobody in particular, by the caps of those games."""
        caps, found = defaultdict(list), defaultdict(list)
        for round_ in self.race.rounds_left:
            begun = round_.number <= len(self.race.snapshot.rounds)
            for place in round_.unpaired[begun | ~self._ranked[round_.unpaired]].tolist():
                caps[place].append(self._cap(round_.number))
        for place, own in caps.items():
            found[tuple(own)].append(place)
        return found


def _likely_games(records: Ints, left: int) -> Iterator[tuple[Ints, Ints]]:
    """Views of the two sides: the leaders by a factor of the rounds left, then neighbours."""
    end = records.shape[1] // 2 * 2
    factor = min(left, end // 2)
    yield records[:, :factor], records[:, factor : 2 * factor]
    yield records[:, 2 * factor : end : 2], records[:, 2 * factor + 1 : end : 2]
