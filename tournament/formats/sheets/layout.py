"""Finding the header of a table, and what its columns hold where no header says."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold, search_words
from tournament.formats.columns import Column
from tournament.formats.sheets.details import read_grade
from tournament.formats.sheets.headers import (
    Columns,
    Sides,
    header_weight,
    heads_pairs,
    named_columns,
    named_sides,
    numbered_columns,
)
from tournament.formats.sheets.pairs import halves_of_names, pupils_columns
from tournament.formats.sheets.tables import Line, Table, whole_number

OPENING = 40  # lines in which a header is looked for
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
WENT_FIRST = {"first": True, "1st": True, "primero": True}
WENT_FIRST |= {"second": False, "2nd": False, "segundo": False}


@dataclass(frozen=True)
class Sheet:
    table: Table
    header: Line | None
    columns: Columns
    sides: Sides | None  # None for a roster
    lines: Iterable[Line]  # below the header
    pupils: tuple[Columns, ...] = ()  # in a roster of pairs, the columns of each of the two
    opening: Sequence[Line] = ()  # the first of `lines`, which can be read again


def laid_out(table: Table) -> Sheet:
    rest = iter(table.lines)
    opening = list(islice(rest, OPENING))
    header = max(opening, key=lambda line: header_weight(line.cells), default=None)
    if header is None or not _is_header(header, opening):
        sheet = _by_content(table, opening, rest)
        if not sheet.sides and opening and Column.ROUND in named_columns(opening[0].cells):
            raise _not_results(opening[0])
        return sheet
    above, below = opening[: opening.index(header)], opening[opening.index(header) + 1 :]
    if halves_of_names(header, below):
        return _by_content(table, opening, rest)
    if below and header_weight(below[0].cells) == header_weight(header.cells) == 1:
        header = below.pop(0)  # the other was a title
    columns, sides = named_columns(header.cells), named_sides(header.cells)
    pairs = sides is None and heads_pairs(header.cells)
    if sides is None and Column.RATING not in columns:
        if (unnamed := _by_content(table, below, rest)).sides:
            return unnamed
        if Column.ROUND in columns:
            raise _not_results(header)
    taken = {*columns.values(), *(sides.names + sides.scores if sides else ())}
    spare = [i for i in range(_width(below)) if i not in taken]
    columns = _told_by_cells(below, spare, header) | columns
    columns = columns if sides else _of_roster(columns, header, below, pairs)
    pupils = pupils_columns(header) if pairs else ()
    lines = (line for line in chain(below, rest) if _filled(line) != _filled(header))
    headings = [] if sides else [line for line in above if division_heading(line)]
    return Sheet(table, header, columns, sides, chain(headings, lines), pupils, below)


def _of_roster(columns: Columns, header: Line, lines: list[Line], pairs: bool) -> Columns:
    """A school is a team. `Year` may hold years of birth, and `Grade` letters."""
    columns = dict(columns)
    school = columns.pop(Column.SCHOOL, None)
    if school is not None and (pairs or Column.TEAM not in columns):
        columns[Column.TEAM] = school
    if pairs and Column.RATING in numbered_columns(header.cells)[1]:
        columns.pop(Column.RATING, None)  # one pupil's is not the pair's
    at = columns.get(Column.GRADE)
    if at is not None and _holding(lines, [at], lambda cell: read_grade(cell) is None):
        del columns[Column.GRADE]
    # Scripts rely on release 1.0's reading of a plain `Grade` as the class. It had no pairs.
    if not pairs or Column.GRADE not in columns:
        renamed = ["category" if search_words(h) == ("grade",) else h for h in header.cells]
        columns |= {c: at for c, at in named_columns(renamed).items() if c is Column.CLASS}
    return columns


def division_heading(line: Line) -> str:
    """The name in a line such as `Division B`, with which a roster may begin each division."""
    heading = re.fullmatch(r"(?i)div(?:isi[oó]n|\.)? (\w{1,20}):?", ",".join(_filled(line)))
    return heading[1] if heading else ""


def _not_results(header: Line) -> Refusal:
    return header.place.refusal(
        _("A sheet of results needs columns such as Round, Winner, Score, Opponent, Score.")
    )


def _is_header(line: Line, opening: list[Line]) -> bool:
    """One known word is enough only near the top: further down, it is more likely a name."""
    weight = header_weight(line.cells)
    numbers = any(whole_number(cell) is not None for cell in line.cells)
    return weight > 1 or (weight == 1 and opening.index(line) < 6 and not numbers)


def _told_by_cells(lines: list[Line], spare: list[int], header: Line | None) -> Columns:
    blank = [i for i in spare if header is None or not header.at(i)]
    found = {
        Column.CONTACT: _holding(lines, spare, EMAIL.fullmatch),
        Column.STARTED: _holding(lines, blank, lambda cell: fold(cell) in WENT_FIRST),
        Column.RATING: [i for i in _numeric(lines, blank) if 100 <= _highest(lines, i) <= 3000],
    }
    return {column: places[0] for column, places in found.items() if len(places) == 1}


def _by_content(table: Table, opening: list[Line], rest: Iterator[Line]) -> Sheet:
    """Two columns of names and two of scores make results. Anything else may be a roster."""
    everywhere = list(range(_width(opening)))
    columns = _told_by_cells(opening, everywhere, None)
    numeric = _numeric(opening, everywhere)
    words = _holding(opening, everywhere, re.compile(r"[^\W\d][^@:/]{2,}").fullmatch)
    varied = [i for i in words if len(opening) < 4 or len({line.at(i) for line in opening[1:]}) > 1]
    names = [i for i in varied if i != columns.get(Column.STARTED)]
    scores = [i for i in numeric if 100 < median(_numbers(opening, i)) < 800]
    if len(names) != 2 or len(scores) != 2:
        return Sheet(table, None, {}, None, chain(opening, rest))
    if rounds := [i for i in numeric if _highest(opening, i) <= 100]:
        columns[Column.ROUND] = min(rounds, key=lambda i: len(set(_numbers(opening, i))))
    sides = Sides((names[0], names[1]), (scores[0], scores[1]))
    first = next(i for i, line in enumerate(opening) if _numbers([line], scores[0]))
    return Sheet(table, None, columns, sides, chain(opening[first:], rest))


def _holding(lines: list[Line], columns: list[int], fits: Callable[[str], object]) -> list[int]:
    """Those of `columns` in which most cells fit."""

    def mostly(column: int) -> bool:
        cells = [cell for line in lines if (cell := line.at(column))]
        return sum(bool(fits(cell)) for cell in cells) > len(cells) * 0.6

    return list(filter(mostly, columns))


def _numeric(lines: list[Line], columns: list[int]) -> list[int]:
    return _holding(lines, columns, lambda cell: whole_number(cell) is not None)


def _numbers(lines: Sequence[Line], column: int) -> list[int]:
    return [number for line in lines if (number := whole_number(line.at(column))) is not None]


def _highest(lines: list[Line], column: int) -> int:
    return max(_numbers(lines, column))


def _width(lines: list[Line]) -> int:
    return max((len(line.cells) for line in lines), default=0)


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]
