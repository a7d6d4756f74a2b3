"""Telling the columns of a roster."""

import re
from collections.abc import Sequence

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import search_words
from tournament.formats.columns import Column
from tournament.formats.sheets.columns.contents import EMAIL, NASPA_ID, Guess, Values
from tournament.formats.sheets.columns.headers import (
    NAMES,
    PHRASED,
    heads_pairs,
    meanings,
    mentions,
    named_columns,
)
from tournament.formats.sheets.columns.name_columns import doubt_other_names, take_half, take_name
from tournament.formats.sheets.columns.pairs import halves_of_names, take_pairs
from tournament.formats.sheets.players.details import read_grade

_BIRTH_YEARS = range(1930, 2030)
_OLDEST_PUPIL = 20  # lower numbers are ages or grades
_OF_GAMES = {Column.ROUND, Column.TABLE, Column.STARTED, Column.KIND}


def guess_roster(values: Sequence[Values], size: int) -> Guess:
    """`size` is about how many lines there are."""
    guess = Guess(values)
    _by_headers(guess, size)
    if halves_of_names(guess):
        guess.columns.pop(Column.NAME, None)
    elif heads_pairs(guess.headers):
        take_pairs(guess)
    named = bool(guess.columns.keys() & NAMES)
    guess.take(Column.CONTACT, [v for v in guess.spare if v.mostly(EMAIL.fullmatch)])
    unknown = [v for v in guess.spare if not (v.header and (named or mentions(v.header)))]
    guess.take(Column.MEMBER, [v for v in unknown if v.mostly(NASPA_ID.fullmatch)])
    if named:
        guess.take(Column.RATING, [v for v in unknown if v.ratings and not v.counts_lines(size)])
        take_half(guess)
    else:
        take_name(guess)
        _take_rest(guess, [v for v in unknown if v in guess.spare], size)
    doubt_other_names(guess)
    _offer(guess, size)
    _settle_school(guess)
    at = named_columns(guess.headers).get(Column.ROUND)
    if at is not None and Column.RATING not in guess.columns:
        guess.doubts.setdefault(at, needs_results())
    return guess


def needs_results() -> str:
    return _("A sheet of results needs columns such as Round, Winner, Score, Opponent, Score.")


def _by_headers(guess: Guess, size: int) -> None:
    """Of the headers for one kind of column, the best whose cells do not belie it."""
    known = [found for found in meanings(guess.headers) if found[2] not in _OF_GAMES]
    for rank, at, column in known:
        if _fits(column, rank, guess.values[at], size):
            guess.columns.setdefault(column, at)
    for rank, at, column in known:
        lone_name = column is Column.NAME and not any(v.words for v in guess.spare)
        lone_rating = column is Column.RATING and (rank == 0 or guess.values[at].words)
        if lone_name or lone_rating:  # what is amiss is said line by line
            guess.columns.setdefault(column, at)


def _fits(column: Column, rank: int, values: Values, size: int) -> bool:
    if not values.cells:  # Microsoft Forms has an empty `Name` beside the form's own question
        return column is not Column.NAME
    if column is Column.NAME:
        return not values.numbers and not (values.yes_or_no and values.cells[1:])
    if column is Column.RATING:
        places = rank > 0 and values.counts_lines(size) and any(values.numbers)
        return any(re.search(r"\d", cell) for cell in values.cells) and not places
    if column is Column.MEMBER:
        said = any(re.search(r"\d", cell) for cell in values.cells) or _are_codes(values.cells)
        return said and not (values.yes_or_no or (rank % PHRASED and values.counts_lines(size)))
    if column is Column.GRADE:  # `Year` may hold years of birth, and `Grade` letters
        return not values.mostly(lambda cell: read_grade(cell) is None)
    return not (values.yes_or_no and (rank >= PHRASED or values.header.endswith("?")))


def _offer(guess: Guess, size: int) -> None:
    """Fees and seats look like ratings too, and a sheet may have two kinds of rating."""
    for values in guess.spare:
        about = mentions(values.header)
        if values.header and values.ratings and not values.counts_lines(size):
            unused = Column.RATING not in guess.columns
            second = Column.RATING in named_columns([values.header])
            if second or (unused and not (values.repeats or _are_years(values))):
                guess.offers.setdefault(Column.RATING, values.at)
        elif Column.DIVISION in about - guess.columns.keys() and not values.yes_or_no:
            guess.offers.setdefault(Column.DIVISION, values.at)


def _are_codes(cells: Sequence[str]) -> bool:
    """Some lists know each player by a few capitals."""
    return len(set(cells)) == len(cells) > 1 and all(map(str.isupper, cells))


def _take_rest(guess: Guess, unknown: Sequence[Values], size: int) -> None:
    """With no plain header for the name, the others may be missing or in words not known."""
    last = max((at for column, at in guess.columns.items() if column in NAMES), default=0)
    guess.take(Column.DIVISION, [v for v in unknown if v.letters and v.at > last])
    numbers = [v for v in unknown if v.numbers and not (v.counts_lines(size) and v.at < last)]
    ratings = [values for values in numbers if values.ratings]
    if len(numbers) == 1 and not 0 < max(numbers[0].numbers) <= _OLDEST_PUPIL:
        ratings = numbers
    if Column.RATING not in guess.columns and ratings:
        best = ratings[0]
        guess.columns[Column.RATING] = best.at
        split = any(v.at == best.at - 1 and set(v.numbers) <= {1, 2} for v in numbers)  # `1,840`
        odd = split or _are_years(best) or (best.header and not best.ratings)
        if odd or any(max(v.numbers) >= 100 for v in numbers if v is not best):
            text = _("Are these ratings? A row of headers that says “Rating” would settle it.")
            guess.doubts[best.at] = text


def _are_years(values: Values) -> bool:
    return len(values.numbers) > 3 and all(number in _BIRTH_YEARS for number in values.numbers)


def _settle_school(guess: Guess) -> None:
    """A school is a team."""
    columns, pairs = guess.columns, heads_pairs(guess.headers)
    school = columns.pop(Column.SCHOOL, None)
    if school is not None and (pairs or Column.TEAM not in columns):
        columns[Column.TEAM] = school
    # Scripts rely on release 1.0's reading of a plain `Grade` as the class. It had no pairs.
    if not pairs or Column.GRADE not in columns:
        renamed = ["category" if search_words(h) == ("grade",) else h for h in guess.headers]
        at = named_columns(renamed).get(Column.CLASS)
        if at is not None and at == columns.get(Column.GRADE):
            columns[Column.GRADE_AND_CLASS] = columns.pop(Column.GRADE)
            columns.pop(Column.CLASS, None)
        elif at is not None and renamed[at] != guess.headers[at]:
            columns[Column.CLASS] = at
