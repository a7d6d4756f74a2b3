"""Finding the place of the word in each line of a text, a table or a JSON file."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from lexicon.formats.reading import check_count
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold, lines

SAMPLE = 200
HEADINGS = {"word", "words", "palabra", "palabras", "mot", "mots", "wort", "paraula", "słowo"}
OTHER_HEADINGS = re.compile("defini(tions?|cion(es)?)|meaning|significado|length|score|points")

Cell = tuple[int, str]  # the number of a line, and the part of it that should begin with a word


def cells(text: str) -> list[Cell]:
    """Empty lines, comments and a table's headings are left out."""
    if re.match(r'\s*(\{|\[\s*["[])', text):
        return _from_json(text)
    check_count(max(text.count("\n"), text.count("\r")))
    rows = ["" if line.startswith("#") else line for line in map(str.strip, lines(text))]
    if len(rows) - rows.count("") == 1 and _is_run_of_words(row := max(rows)):
        return _from_one_line(rows.index(row) + 1, row)
    if separator := _separator(rows):
        return _from_table(rows, separator)
    return [(number, row) for number, row in enumerate(rows, 1) if row]


def _is_run_of_words(row: str) -> bool:
    """Is a file's only line a whole list, and not one entry or the headings?"""
    return (row.isupper() or row.islower()) and not re.match(r"(?i)(word|palabra)s?[,;\t]", row)


def _from_one_line(number: int, row: str) -> list[Cell]:
    words = re.split(r"[\s,;|]+", row, maxsplit=limits.WORDS)
    check_count(len(words))
    return [(number, word) for word in words if word]


def _from_json(text: str) -> list[Cell]:
    """NASPA's layout: `words` holds a list for each entry, which begins with the word."""
    try:
        document = json.loads(text)
        entries = document["words"] if isinstance(document, dict) else document
        words = [entry if isinstance(entry, str) else entry[0] + "" for entry in entries]
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise Refusal(_("This JSON file is damaged, or has no list of “words”.")) from error
    check_count(len(words))
    return [(number, word) for number, word in enumerate(map(str.strip, words), 1) if word]


def _separator(rows: Sequence[str]) -> str | None:
    """What follows the first word of most lines. A definition may hold any sign further on."""
    sample = list(islice(filter(None, rows), SAMPLE))
    signs = [found[1] for row in sample if (found := re.match(r"[^\s,;|]* ?([,;|\t])", row))]
    return max(",;|\t", key=signs.count) if len(signs) > len(sample) / 2 else None


def _from_table(rows: Sequence[str], separator: str) -> list[Cell]:
    try:
        return _word_column(rows, separator, quoted=True)
    except csv.Error:  # a stray quote must not swallow the lines after it
        return _word_column(rows, separator, quoted=False)


def _word_column(rows: Sequence[str], separator: str, quoted: bool) -> list[Cell]:
    column, heading = _find_words(list(islice(_table(rows, separator, quoted), SAMPLE)))
    return [
        (number, word)
        for number, row in _table(rows, separator, quoted)
        if number > heading and (word := row[min(column, len(row) - 1)].strip())
    ]


def _table(rows: Sequence[str], separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    if quoted:
        reader = csv.reader(rows, delimiter=separator, skipinitialspace=True, strict=True)
        return ((reader.line_num, row) for row in reader if any(row))
    return ((number, row.split(separator)) for number, row in enumerate(rows, 1) if row)


def _find_words(sample: Sequence[tuple[int, list[str]]]) -> tuple[int, int]:
    """The column of the words, and the line of the headings, or 0."""
    tops = [(number, row) for number, row in sample if sum(map(bool, row)) > 1][:3]
    for number, row in tops:
        names = [fold(cell.strip(' "')) for cell in row]
        column = next((place for place, name in enumerate(names) if name in HEADINGS), None)
        # WORD is a word too, so the line needs another sign of being the headings.
        odd_place = column and number == tops[0][0]
        below = [cells for at, cells in sample if at > number]
        over_figures = any(_heads_figures(name, place, below) for place, name in enumerate(names))
        known = any(map(OTHER_HEADINGS.fullmatch, names))
        if column is not None and (odd_place or over_figures or known):
            return column, number
    numbered = sum(not re.search(r"[^\d\s.]", row[0]) for _number, row in sample)
    return int(numbered > len(sample) / 2), 0


def _heads_figures(name: str, column: int, below: Sequence[list[str]]) -> bool:
    cells = [row[column].strip() for row in below if len(row) > column]
    return bool(cells) and name[:1].isalpha() and all(map(str.isdigit, cells))
