"""Where a line of results has its two players and their scores."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournament.core.pairs import name_key
from tournament.formats.columns import Column

BOTH_SCORES = re.compile(r"(?i)([-−]?\d{1,4}) ?(?:[-–—:/x]|to|a|vs?\.?) ?([-−]?\d{1,4})")
FIRST_SIDE = (Column.STARTER, Column.NAME, Column.WINNER)
SECOND_SIDE = (Column.OPPONENT, Column.LOSER)
SCORINGS = (
    (Column.SCORE, Column.OPPONENT_SCORE),
    (Column.WINNER_SCORE, Column.LOSER_SCORE),
    (Column.SCORES,),
    (Column.WINNER_SCORES,),
)
SCORES = {column for scoring in SCORINGS for column in scoring}
BY_WINNER = {Column.WINNER_SCORE, Column.LOSER_SCORE, Column.WINNER_SCORES}
OF_A_GAME = {Column.STARTER, Column.WINNER, *SECOND_SIDE, *SCORES}


@dataclass(frozen=True)
class Sides:
    """The columns of a game."""

    names: tuple[int, int]
    scores: tuple[int, ...]  # one, if it holds both
    by_winner: bool = False  # the winner's score comes first, rather than the first player's
    winner: int | None = None
    loser: int | None = None
    starter_first: bool = False

    def winner_in(self, cells: Sequence[str]) -> int | None:
        """Which of the two, from 0, a line names as its winner."""
        for column, winner_at in ((self.winner, (0, 1)), (self.loser, (1, 0))):
            if column in self.names:
                return winner_at[self.names.index(column)]
            if named := _at(cells, column):
                names = [name_key(_at(cells, i)) for i in self.names]
                if name_key(named) in names:
                    return winner_at[names.index(name_key(named))]
        return None

    def scores_in(self, cells: Sequence[str]) -> tuple[str, str]:
        """As they are written, in the order of the names."""
        own, other, *_rest = *(_at(cells, i) for i in self.scores), ""
        if len(self.scores) == 1 and (both := BOTH_SCORES.fullmatch(own)):
            own, other = both.groups()
        return (other, own) if self.by_winner and self.winner_in(cells) == 1 else (own, other)


def sides_of(columns: Mapping[Column, int]) -> Sides | None:
    """None unless there are two players, and one whole way to tell their scores."""
    first, second = (
        [columns[c] for c in side if c in columns] for side in (FIRST_SIDE, SECOND_SIDE)
    )
    scoring = next((s for s in SCORINGS if set(s) == columns.keys() & SCORES), None)
    winner, loser = columns.get(Column.WINNER), columns.get(Column.LOSER)
    if not (first and second and scoring):
        return None
    by_winner = scoring[0] in BY_WINNER
    if by_winner and winner is None and loser is None:
        return None
    scores = tuple(columns[column] for column in scoring)
    return Sides((first[0], second[0]), scores, by_winner, winner, loser, Column.STARTER in columns)


def _at(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""
