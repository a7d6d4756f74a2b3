"""The keys beyond wins, losses and spread. `docs/ranking.md` defines each."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from tournament.core.ranking import Key
from tournament.core.records import Rows, credit
from tournament.core.snapshot import Round, Snapshot

Floats = NDArray[np.float64]
Wins = dict[int, tuple[Fraction, ...]]  # by player; empty where head to head is skipped


class TieBreaks:
    """The figures after every round of `snapshot`. Matrices are by round, then by player."""

    def __init__(self, snapshot: Snapshot, rows: Rows) -> None:
        self.snapshot = snapshot
        self.at = {player.number: at for at, player in enumerate(snapshot.players)}
        shape = len(snapshot.rounds), len(self.at)
        self.opponent = np.full(shape, -1)  # of a played game
        self.out = np.zeros(shape, bool)  # the game has no result yet
        self.won, self.score = np.zeros(shape), np.zeros(shape)
        for round_ in snapshot.rounds:
            self._fill(round_)
        self.played = self.opponent >= 0
        present = self.played | self.out | (self.won > 0)
        # Nobody is due at a club, or in the rounds that a prize for some of them has emptied.
        due = np.array([bool(r.games) and not snapshot.club for r in snapshot.rounds], bool)
        self.missed = ~present & due[:, np.newaxis]
        wins = np.array([rows[number].wins if number in rows else 0 for number in self.at], float)
        # Half a win for each round since they left, so that a withdrawal sinks no past opponent.
        worth = wins + self.missed[::-1].cumprod(axis=0).sum(axis=0) / 2
        self.value = np.where(self.played, worth[self.opponent], wins)
        self.counts = (present & ~self.out) | self.missed

    def _fill(self, round_: Round) -> None:
        index, at = round_.number - 1, self.at
        games = [game for game in round_.games if game.played]
        sides = np.array([[at[g.a] for g in games], [at[g.b or 0] for g in games]], int)
        scores = np.array([[g.score_a for g in games], [g.score_b for g in games]], int)
        self.opponent[index, sides], self.score[index, sides] = sides[::-1], scores
        self.won[index, sides] = (np.sign(scores - scores[::-1]) + 1) / 2
        self.out[index, [at[p] for game in round_.open_games for p in game.players]] = True
        for row in (game for game in round_.games if game.b is None):
            self.won[index, at[row.a]] = credit(self.snapshot, round_.number, row, row.a)[0]
            self.score[index, at[row.a]] = row.score_a

    def figures(self, key: Key) -> dict[int, float]:
        """By player, of any key but head to head, which depends on who else is level."""
        return dict(zip(self.at, _FIGURES[key](self).tolist(), strict=True))

    def buchholz(self, lowest: int = 0, median: bool = False) -> Floats:
        turn = np.where(self.missed, -np.inf, np.where(self.counts, self.value, np.inf))
        kept = self.counts.copy()
        np.put_along_axis(kept, turn.argsort(axis=0)[:lowest], False, axis=0)
        highest = self.value.max(axis=0, where=kept, initial=-np.inf)
        total: Floats = self.value.sum(axis=0, where=kept)
        return np.where(kept.any(axis=0), total - highest, 0) if median else total

    def sonneborn_berger(self) -> Floats:
        total: Floats = (self.value * self.won).sum(axis=0)
        return total

    def progressive(self) -> Floats:
        gained = self.won.copy()
        for player in self.snapshot.adjusted:
            for each in player.adjustments:
                if (number := max(each.round, 1)) <= len(gained):
                    gained[number - 1, self.at[player.number]] += each.wins
        total: Floats = gained.cumsum(axis=0).sum(axis=0, where=self.counts | self.out)
        return total

    def points(self) -> Floats:
        total: Floats = self.score.sum(axis=0, where=self.played | self.snapshot.ranking.bye_points)
        for player in self.snapshot.adjusted:
            due = (each for each in player.adjustments if each.round <= len(self.score))
            total[self.at[player.number]] += sum(each.points for each in due)
        return total

    def average(self) -> Floats:
        # One division of whole numbers: equal averages give the same float, and no others do.
        games = np.maximum(self.played.sum(axis=0), 1)
        mean: Floats = self.score.sum(axis=0, where=self.played) / games
        return mean

    def head_to_head(self, marks: Mapping[int, Hashable]) -> Wins:
        """Each one's wins among those of the same mark, then among those who are still level."""
        level = defaultdict(set)
        for player, mark in marks.items():
            level[mark].add(player)
        return {n: wins for group in level.values() for n, wins in self._among(group).items()}

    def _among(self, group: set[int]) -> Wins:
        wins, members = {}, {self.at[player] for player in group}
        for player in group:
            at, against = self.at[player], defaultdict(list)
            games = zip(self.opponent[:, at].tolist(), self.won[:, at].tolist(), strict=True)
            for other, result in games:
                if other in members:
                    against[other].append(result)
            if not 0 < len(against) == len(group) - 1:
                return dict.fromkeys(group, ())
            wins[player] = sum((Fraction(sum(r)) / len(r) for r in against.values()), Fraction())
        again = self.head_to_head(wins) if len(set(wins.values())) > 1 else {}
        return {player: (wins[player], *again.get(player, ())) for player in group}


_FIGURES: dict[Key, Callable[[TieBreaks], Floats]] = {
    Key.BUCHHOLZ: TieBreaks.buchholz,
    Key.BUCHHOLZ_CUT1: lambda figures: figures.buchholz(lowest=1),
    Key.BUCHHOLZ_CUT2: lambda figures: figures.buchholz(lowest=2),
    Key.MEDIAN: lambda figures: figures.buchholz(lowest=1, median=True),
    Key.SONNEBORN_BERGER: TieBreaks.sonneborn_berger,
    Key.PROGRESSIVE: TieBreaks.progressive,
    Key.POINTS: TieBreaks.points,
    Key.AVERAGE: TieBreaks.average,
}
