"""Rows of text from a CSV file, a TSV file or pasted lines, however they were saved."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PureWindowsPath
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.rounding import whole
from rackside.base.plain.text import decode, lines, tidy
from tournament.formats.reading import File, Place, check_line, check_lines, unreadable
from tournament.formats.sheets.columns.headers import header_weight
from tournament.formats.written import FORMULA

SEPARATORS = "\t;|,"  # the less often one is found in a name, the earlier
_CONTROLS = re.compile(r"\x1a|\x1b\[[\d;]*m")  # the end of a DOS file, and a terminal's colours
_LINE = re.compile(rf"[^\r\n]{{0,{limits.LINE + 1}}}(?:\r\n|\r|\n)?")
_SIDE = r"([^\W\d][^\d\r\n]{0,80}) (-?\d{1,3})"
_TYPED_GAME = re.compile(rf"(?m)^(?:(\d\d?)\.? )?{_SIDE} (?:vs?\.? |- )?{_SIDE} ?(?=\r|$)")


class Line(NamedTuple):
    place: Place
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass(frozen=True)
class Table:
    place: Place
    title: str
    lines: Iterable[Line]  # those that are not empty; they can be gone through once
    count: Callable[[], int]  # not before it is needed, since a long sheet must be unpacked for it
    in_workbook: bool = False
    commas: bool = False  # they are what separates its cells
    typed: bool = False  # its commas have spaces after them

    @cached_property
    def size(self) -> int:
        """About how many of its lines hold figures."""
        return self.count()


def text_table(file: File) -> Table:
    text = _CONTROLS.sub("", decode(file.data)).rstrip("\0")
    check_lines(file.name, text)
    if re.search(r"[\x00-\x08\x0e-\x19]|\A(%PDF|\{\\rtf|\s*<[!?a-zA-Z])", text[:10_000]):
        raise unreadable(file.name)
    stated = re.match(r'"?sep=([^\s\w"]|\t)"?', text, re.IGNORECASE)
    body = text[stated.end() :] if stated else text
    separator = stated[1] if stated else _separator(body[:20_000])
    rows = _split(file.name, body, separator)
    return Table(
        Place(file.name),
        PureWindowsPath(file.name).stem,
        table_lines(file.name, rows),
        count=lambda: len(re.findall(r"\d[^\r\n]*()", body)),
        commas=separator == ",",
        typed=separator == "," and ", " in body,
    )


def table_lines(name: str, rows: Iterable[tuple[int, list[str]]]) -> Iterator[Line]:
    for number, row in rows:
        cells = list(map(tidy, row))
        filled = list(filter(None, cells))
        remark = len(filled) == 1 and re.match(r"#\s(?!(?i:round|ronda) \d)|//|```", filled[0])
        if not remark and "".join(filled).strip("-=_#:"):
            yield Line(Place(name, number), cells)


def _cell(text: str) -> str:
    """Without what keeps a cell from being taken for a formula or a number."""
    if text.startswith("'") and (FORMULA.match(text, 1) or text[1:].isdecimal()):
        return text[1:]
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _separator(sample: str) -> str:
    """The one that makes the best header, or else splits the most lines alike."""

    def merit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(csv.reader(lines(sample)[:60], delimiter=separator, skipinitialspace=True))
        split = [row for row in rows if len(row) > 1]
        alike = max(Counter(map(len, split)).values(), default=0)
        return max(map(header_weight, split), default=0), alike

    best = max(SEPARATORS, key=merit)
    rows = [line for line in lines(sample) if line.strip()]
    lone_name = any(header_weight([row]) for row in rows[:5]) and not merit(best)[0]
    # Under a header of one column, a comma is part of a name. Above a table, that is a title.
    tight = rf"{re.escape(best)}(?! ).*{re.escape(best)}"
    lone_name &= sum(bool(re.search(tight, row[:200])) for row in rows) * 2 <= len(rows)
    return "\t" if lone_name or merit(best) == (0, 0) else best


def _split(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t" and "\t" not in text and re.search(r"\S {2,}\S", _header_line(text)):
        text = re.sub(" {2,}", "\t", text)  # columns that were lined up with spaces
    elif separator == "\t" and "\t" not in text and _are_typed_games(text):
        text = _TYPED_GAME.sub(lambda game: "\t".join(filter(None, game.groups())), text)
    reader = csv.reader(_short_lines(name, text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            if reader.line_num > number and _swallowed_rows(row, separator):
                raise csv.Error
            yield number, list(map(_cell, row[: limits.COLUMNS]))
            number = reader.line_num + 1
    except csv.Error as error:
        raise Place(name, number).refusal(_("A quotation mark is never closed.")) from error


def _are_typed_games(text: str) -> bool:
    """Such as `Ada Alder 410 Bram Birch 380`, which would pass for a name and a rating."""
    typed = [line for line in lines(text[:5000]) if re.search(r"\d{3}", line)]
    return sum(bool(_TYPED_GAME.match(line)) for line in typed) * 2 > len(typed)


def _header_line(text: str) -> str:
    spaced = (line for line in lines(text[:5000]) if header_weight(re.split(" {2,}", line)) > 1)
    return next(spaced, "")


def _swallowed_rows(row: list[str], separator: str) -> bool:
    """A cell may run over lines, but not over lines that look like rows."""
    rows = rf"[\r\n].*{re.escape(separator)}.*\d|\d[\r\n]+\Z"
    return any(re.search(rows, cell[:1000]) for cell in row)


def _short_lines(name: str, text: str) -> Iterator[str]:
    for number, found in enumerate(_LINE.finditer(text), 1):
        check_line(Place(name, number), found[0])
        yield found[0]


def whole_number(text: str) -> int | None:
    """From `1790`, `1,790`, `1.790`, `1 790`, `1790.0` or `−6`. A fraction is rounded."""
    if len(text) < 16 and text.isdecimal():
        return int(text)
    text = re.sub("^[−–] ?", "-", text)
    if grouped := re.fullmatch(r"([-+]?[1-9])[ ,.'’](\d{3})([.,]\d\d?)?", text):
        text = "".join(grouped.groups(""))
    if not re.fullmatch(r"[-+]?\d{1,15}([.,]\d+)?|\d[.,]\d+[eE]\+?0?\d", text):
        return None
    return whole(float(text.replace(",", ".")))
