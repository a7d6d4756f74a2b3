"""One kind for each column, from a guess and from what the director says."""

from collections.abc import Iterator, Mapping, Sequence

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold, tidy
from tournament.formats.columns import Column
from tournament.formats.sheets.columns.contents import Guess
from tournament.formats.sheets.columns.headers import NAMES
from tournament.formats.sheets.columns.roster_columns import needs_results
from tournament.formats.sheets.columns.sides import BY_WINNER, OF_A_GAME, SCORES, sides_of

Kinds = Mapping[int, Column]  # by position

ANY_NUMBER = {Column.IGNORE, Column.NOTE}
# No sheet has two columns that would fill the same thing.
_FILLS = {
    Column.STARTER: {Column.NAME},
    Column.GRADE_AND_CLASS: {Column.GRADE, Column.CLASS},
    Column.SCORES: {Column.SCORE, Column.OPPONENT_SCORE},
    Column.WINNER_SCORES: {Column.SCORE, Column.OPPONENT_SCORE},
    Column.WINNER_SCORE: {Column.SCORE},
    Column.LOSER_SCORE: {Column.OPPONENT_SCORE},
}


def position(key: str, headers: Sequence[str]) -> int | None:
    """Of the column that has this number, from 1, or else this header."""
    numbers, key = [str(at + 1) for at in range(len(headers))], fold(tidy(key))
    found = (keys.index(key) for keys in (numbers, list(map(fold, headers))) if key in keys)
    return next(found, None)


def settled(guess: Guess, *said: Kinds) -> tuple[tuple[Column, ...], dict[int, str]]:
    """The kinds, and the doubts that remain by column from 1. What is said later counts more."""
    kinds = {at: column for column, at in guess.columns.items()}
    doubts = dict(guess.doubts)
    for told in said:
        told = {at: Column.TEAM if c is Column.SCHOOL else c for at, c in told.items()}
        moved = {at for at, old in kinds.items() if any(_clash(old, c) for c in told.values())}
        kinds = {at: column for at, column in kinds.items() if at not in moved} | told
        doubts = {at: text for at, text in doubts.items() if at not in moved and at not in told}
    row = tuple(kinds.get(at, Column.IGNORE) for at in range(len(guess.values)))
    doubts = doubts or dict(_faults(row))
    return row, {at + 1: text for at, text in sorted(doubts.items())}


def _clash(a: Column, b: Column) -> bool:
    return a not in ANY_NUMBER and not _FILLS.get(a, {a}).isdisjoint(_FILLS.get(b, {b}))


def _faults(row: Sequence[Column]) -> Iterator[tuple[int, str]]:
    """Why no sheet could be read so."""
    for at, column in enumerate(row):
        if earlier := [i for i in range(at) if _clash(row[i], column)]:
            text = _("Column %(number)d is taken for “%(kind)s” already.")
            yield at, text % {"number": earlier[0] + 1, "kind": row[earlier[0]].label}
            return
    columns = {column: at for at, column in enumerate(row)}
    if not row or sides_of(columns):
        return
    by_winner = sorted(columns[column] for column in columns.keys() & BY_WINNER)
    if by_winner and not columns.keys() & {Column.WINNER, Column.LOSER}:
        yield by_winner[0], _("No column names the winner. Whose score is this?")
    elif game := (columns.keys() & SCORES or columns.keys() & OF_A_GAME):
        yield min(columns[column] for column in game), needs_results()
    elif not columns.keys() & NAMES:
        yield columns.get(Column.IGNORE, 0), _("Which column has the players’ names?")
