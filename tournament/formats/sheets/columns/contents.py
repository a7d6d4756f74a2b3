"""What the cells of a column look like, whatever its header says."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from rackside.base.plain.text import fold
from tournament.formats.columns import Column
from tournament.formats.reading import HIGHEST_USUAL_RATING
from tournament.formats.sheets.columns.headers import Columns
from tournament.formats.sheets.columns.sides import BOTH_SCORES
from tournament.formats.sheets.tables import Line, whole_number

MOST = 0.6  # of the cells that are filled
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
NASPA_ID = re.compile(r"[A-Z]{2}\d{6}")
WENT_FIRST = {"first": True, "1st": True, "primero": True}
WENT_FIRST |= {"second": False, "2nd": False, "segundo": False}
UNRATED = re.compile(r"n/?r|u|unr(ated)?|new|none|nuev[oa]|s/?r|sin .*")
NO_NUMBER = re.compile(rf"{UNRATED.pattern}|[-–—?]+|#?n/?a|null|nan")
_YES_OR_NO = re.compile(r"y(es)?|no?|si|true|false|verdadero|falso|[x✓✔]")
_WORDS = re.compile(r"[^\W\d](?:[^@:/]{2,}|(?<![ -~])[^@:/]|(?<=[A-Z])[a-z])")  # `Li`, not `NR`
_DIVISION = re.compile(r"(?i)div\w*\.? \w{1,20}|[A-Z]\d?")
_DIVISION_HEADING = re.compile(
    r"(?i)(?:div(?:isi[oó]n|\.)? (\w{1,20})|(\w{1,20}) divisi[oó]n)(?: \([^()]*\))?:?"
)
_MARKS = ({"m", "f"}, {"w", "l", "t", "d"}, {"y", "n", "x"})  # letters that are no divisions


@dataclass(frozen=True)
class Values:
    """The top of one column."""

    at: int
    header: str
    by_line: Sequence[str]

    @cached_property
    def cells(self) -> list[str]:
        """Those that say something."""
        return [cell for cell in self.by_line if cell and not NO_NUMBER.fullmatch(fold(cell))]

    @cached_property
    def numbers(self) -> list[int]:
        """None, unless it is a column of numbers."""
        found = [n for cell in self.cells if (n := whole_number(cell)) is not None]
        return found if len(found) > len(self.cells) * MOST else []

    def mostly(self, fits: Callable[[str], object]) -> bool:
        return sum(bool(fits(cell)) for cell in self.cells) > len(self.cells) * MOST

    @property
    def yes_or_no(self) -> bool:
        return self.mostly(lambda cell: _YES_OR_NO.fullmatch(fold(cell)))

    @property
    def starts(self) -> bool:
        return self.mostly(lambda cell: fold(cell) in WENT_FIRST)

    @property
    def words(self) -> bool:
        """Names, of people or of anything else."""
        return self.mostly(_WORDS.fullmatch) and not (self.yes_or_no or self.starts or self.letters)

    @property
    def whole_names(self) -> bool:
        return self.mostly(lambda cell: " " in cell)

    @property
    def caseless(self) -> bool:
        """In a script such as Thai or Chinese, where one word may be a whole name."""
        return self.mostly(lambda cell: cell.lower() == cell.upper())

    @property
    def letters(self) -> bool:
        """Such as divisions have."""
        found = set(map(fold, self.cells))
        marks = found != {"d"} and any(found <= marks for marks in _MARKS)
        return self.mostly(_DIVISION.fullmatch) and not marks

    @property
    def sparse(self) -> bool:
        return len(self.cells) < len(self.by_line) * 0.8

    @property
    def repeats(self) -> bool:
        """As teams and towns do, and people's names do not."""
        return len(self.cells) > 3 and len(set(self.cells)) <= len(self.cells) / 2

    @property
    def sameness(self) -> float:
        """The share of its cells that have its commonest word, such as `School`."""
        uses = Counter(word for cell in self.cells for word in set(fold(cell).split()))
        return (max(uses.values(), default=1) - 1) / max(len(self.cells), 1)

    def counts_lines(self, size: int = 0) -> bool:
        """Whether it numbers the lines, of which there are `size`, in any order."""
        numbers, most = self.numbers, max(size, len(self.by_line))
        return len(set(numbers)) == len(numbers) > 0 and all(0 <= n <= most for n in numbers)

    @property
    def ratings(self) -> bool:
        return 100 <= max(self.numbers, default=0) <= HIGHEST_USUAL_RATING

    @property
    def scores(self) -> bool:
        return bool(self.numbers) and 100 < median(self.numbers) < 800

    @property
    def both_scores(self) -> bool:
        """`410-380`, but not a record such as `3-1`, a time or a telephone number."""
        longest = (max(map(len, re.findall(r"\d+", cell)), default=0) for cell in self.cells)
        return self.mostly(BOTH_SCORES.fullmatch) and median(longest) == 3


@dataclass
class Guess:
    """What the columns of a sheet are taken for, so far."""

    values: Sequence[Values]
    columns: Columns = field(default_factory=dict)
    doubts: dict[int, str] = field(default_factory=dict)  # by position
    offers: Columns = field(default_factory=dict)  # not used, unless the director says so
    joined: bool = False  # two columns with no known header are halves of a name

    @property
    def headers(self) -> list[str]:
        return [values.header for values in self.values]

    @property
    def spare(self) -> list[Values]:
        taken = set(self.columns.values())
        return [values for values in self.values if values.at not in taken and values.cells]

    def take(self, column: Column, fitting: Sequence[Values]) -> None:
        """Only where just one fits."""
        if len(fitting) == 1:
            self.columns.setdefault(column, fitting[0].at)


def filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]


def division_in(text: str) -> str:
    """The name in `Division B`, `Division C (under 400)` or `Novice Division`."""
    found = _DIVISION_HEADING.fullmatch(text)
    return (found[1] or found[2]) if found else ""


def division_heading(line: Line) -> str:
    """A roster may begin each division with a line of its own."""
    return division_in(",".join(filled(line)))


def body(lines: Sequence[Line]) -> Sequence[Line]:
    """Without titles and headings, where there is a table to tell them from."""
    rows = [line for line in lines if filled(line)[1:]]
    return rows if len(rows) * 3 >= len(lines) else lines


def values_of(header: Line | None, lines: Sequence[Line]) -> list[Values]:
    every = [header, *lines] if header else lines
    width = max((i + 1 for line in every for i, cell in enumerate(line.cells) if cell), default=0)
    rows = [line for line in body(lines) if not header or filled(line) != filled(header)]
    return [
        Values(i, header.at(i) if header else "", [line.at(i) for line in rows])
        for i in range(width)
    ]
