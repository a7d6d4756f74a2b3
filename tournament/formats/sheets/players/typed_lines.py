"""What one line of a typed list says, as far as it can be told without the others."""

import re
from dataclasses import dataclass, field

from rackside.base.plain.text import fold
from tournament.formats.columns import Column
from tournament.formats.sheets.columns.contents import EMAIL, NASPA_ID, NO_NUMBER
from tournament.formats.sheets.tables import Line, whole_number

Cells = dict[Column, str]

_MISTYPED = r"\d[\dOoIl]{2,3}"  # a rating, perhaps with a letter for a digit
_UNRATED = r"(?i:un-?rated|unr|n/?r|s/r|no rating|not rated|sin (?:rating|elo|puntuaci[oó]n))"
_NEW = r"(?:(?<=\()|(?<=[-–:] ))(?i:new|nuev[oa]|none|u)|(?<=[a-z] )(?:new|nuev[oa])"
_NUMBERING = re.compile(r"^[> ]*(\d{1,4}[.)]\s*|\d\d?\s+|[-*•]\s+)?(?=[^\W\d])")
_ADDRESSED = re.compile(r"([^<>:]+?) ?<([^<>\s]+@[^<>\s]+)>")
_AT_END = r"(.*?[^\d\s:(–-])[\s:–-]*[\s(]\(?"
_RATING_AT_END = re.compile(
    rf"(.*?\D)[\s:–-]*[\s(]\(?(?:([12][.,'’]\d{{3}}|{_MISTYPED}|0)|{_UNRATED}|{_NEW})\)?"
)
_LOW_AT_END = re.compile(rf"{_AT_END}([1-9]\d)\)?")
_THOUSAND_AT_END = re.compile(rf"{_AT_END}([12])")


@dataclass
class Typed:
    line: Line
    words: list[str] = field(default_factory=list)  # a name, perhaps in two parts, and the rest
    cells: Cells = field(default_factory=dict)
    # Another way to read it: the name without the number at its end, and the rating that gives.
    otherwise: tuple[str, str] | None = None

    @property
    def name(self) -> str:
        return self.words[0] if self.words else ""


def rating_at_end(text: str) -> tuple[str, str] | None:
    """From `Ada Alder 1,840`, `Ada Alder (1840)` or `Ada Alder unrated`."""
    found = _RATING_AT_END.fullmatch(text[:200])
    return (found[1].rstrip(", "), found[2] or "0") if found else None


def read_line(line: Line, position: int, commas: bool) -> Typed:
    """With `commas` between its cells, one of them may be that of `1,840`."""
    pieces = [cell for cell in line.cells if cell]
    pieces[0] = _NUMBERING.sub("", pieces[0])
    if len(pieces) > 1 and pieces[0].rstrip(".") in (str(position), str(position - 1)):
        del pieces[0]
    typed = Typed(line)
    for piece in _rejoined(pieces) if commas else pieces:
        _sort(piece, typed)
    words, rating = typed.words, typed.cells.get(Column.RATING)
    if len(words) > 1 and re.fullmatch(r"(?i)(div\w* )?[A-Z]\d?", words[-1]):
        typed.cells[Column.DIVISION] = words.pop().split()[-1].upper()
    last = words[-1][:200] if words else ""
    if rating is None and (low := _LOW_AT_END.fullmatch(last)):
        typed.otherwise = low[1], low[2]
    elif rating and re.fullmatch(r"\d{3}", rating) and (high := _THOUSAND_AT_END.fullmatch(last)):
        apart = rating in pieces and not commas
        typed.otherwise = None if apart else (high[1], high[2] + rating)
    return typed


def _rejoined(pieces: list[str]) -> list[str]:
    """`Ada Alder, 1,840` and `Ada Alder (1,840)` cannot be meant otherwise."""
    text = "\t".join(pieces)
    return re.sub(r"((?<=\t)[12]|\([12])\t(?=\d{3}\b)", r"\1", text).split("\t")


def _sort(piece: str, typed: Typed) -> None:
    cells, words = typed.cells, typed.words
    if addressed := _ADDRESSED.fullmatch(piece[:200]):
        words.append(addressed[1])
        cells[Column.CONTACT] = addressed[2]
    elif EMAIL.fullmatch(piece):
        cells[Column.CONTACT] = piece
    elif NASPA_ID.fullmatch(piece):
        cells[Column.MEMBER] = piece
    elif Column.RATING in cells:
        words.append(piece)
    elif whole_number(piece) is not None or (words and _stands_for_rating(piece)):
        cells[Column.RATING] = piece
    elif rated := rating_at_end(piece):
        words.append(rated[0])
        cells[Column.RATING] = rated[1]
    elif numbered := re.fullmatch(r"(\D+ \d{1,4}) (\d{3,4})", piece[:200]):  # `Player 2 900`
        words.append(numbered[1])
        cells[Column.RATING] = numbered[2]
    else:
        words.append(piece)


def _stands_for_rating(piece: str) -> bool:
    return bool(NO_NUMBER.fullmatch(fold(piece)) or re.fullmatch(_MISTYPED, piece))
