"""Reading a list of players that has no header."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.pairs import partners
from tournament.formats.columns import Column
from tournament.formats.reading import Notes, quoted
from tournament.formats.sheets.layout import EMAIL, Sheet, division_heading
from tournament.formats.sheets.tables import Line, whole_number

Cells = dict[Column, str]

UNRATED = re.compile(r"n/?r|u|unr(ated)?|new|none|nuev[oa]|s/?r|sin .*")
NO_NUMBER = re.compile(rf"{UNRATED.pattern}|[-–—?]+|#?n/?a|null|nan")
_MISTYPED = r"\d[\dOoIl]{2,3}"  # a rating, perhaps with a letter for a digit
_MEMBER = re.compile(r"[A-Z]{2}\d{6}")
RATING_AT_END = re.compile(rf"(.*?\D)[\s:–-]*[\s(]\(?({_MISTYPED}|0)\)?")
NAME = re.compile(r"[^\W\d_][^\s<>{}=#/\\|;:!?$%]*( [^\s<>{}=\\|;:!?$%]+){0,6}")


def plain_list(sheet: Sheet, notes: Notes) -> Iterator[tuple[Line, Cells]]:
    """Each line is read by itself, since people do not type them all alike."""
    for position, line in enumerate(_below_the_top(sheet, notes), 1):
        if division_heading(line):
            yield line, {}
            continue
        pieces = [cell for cell in line.cells if cell]
        pieces[0] = re.sub(r"^(\d{1,4}[.)]\s*|\d\d?\s+|[-*•]\s+)(?=[^\W\d])", "", pieces[0])
        if len(pieces) > 1 and pieces[0].rstrip(".") in (str(position), str(position - 1)):
            del pieces[0]
        cells, words = _sorted_pieces(pieces)
        # `Alder, Ann` is one name. After a whole name, a letter or two is the division.
        if len(words) > 1 and re.fullmatch(r"(?i)(div\w* )?[A-Z]\d?", words[-1]):
            cells[Column.DIVISION] = words.pop().split()[-1].upper()
        stray_number = any(whole_number(word) is not None for word in words)
        if len(words) > 1 and not all(" " in word for word in words[:2]):
            words[:2] = [(", " if sheet.table.typed else " ").join(words[:2])]
        if not words or stray_number or not all(map(NAME.fullmatch, partners(words[0]))):
            raise line.place.refusal(
                _(
                    "“%(text)s” is not a name and a rating. If the file has other columns, put a "
                    "row of headers above them, such as Name, Rating, Division."
                )
                % {"text": quoted(" ".join(pieces))}
            )
        if words[1:]:
            text = _("“%(text)s” is not used. A row of headers would say what it is.")
            notes.warn(line.place, text % {"text": quoted(", ".join(words[1:]))})
        yield line, cells | {Column.NAME: words[0]}


def _below_the_top(sheet: Sheet, notes: Notes) -> Iterator[Line]:
    """Without a title, or a header in words that are not known, above rows of a table."""
    lines = iter(sheet.lines)
    opening = list(islice(lines, 4))
    rated = [any(whole_number(cell) is not None for cell in line.cells) for line in opening]
    if len(opening) > 2 and all(rated[1:]) and not rated[0] and not division_heading(opening[0]):
        top, second = opening[:2]
        words = [cell for cell in top.cells if cell]
        set_apart = (second.place.line or 0) - (top.place.line or 0) > 1
        if (len(words) == 1 and set_apart) or len(words) == sum(map(bool, second.cells)):
            text = _("“%(text)s” is taken for a heading, not a player.")
            notes.warn(opening.pop(0).place, text % {"text": quoted(", ".join(words))})
    return chain(opening, lines)


def _sorted_pieces(pieces: list[str]) -> tuple[Cells, list[str]]:
    """What can be told from its looks, and the rest."""
    cells: Cells = {}
    words = []
    for piece in pieces:
        if EMAIL.fullmatch(piece):
            cells[Column.CONTACT] = piece
        elif _MEMBER.fullmatch(piece):
            cells[Column.MEMBER] = piece
        elif Column.RATING in cells:
            words.append(piece)
        elif whole_number(piece) is not None or (words and _stands_for_rating(piece)):
            cells[Column.RATING] = piece
        elif rated := RATING_AT_END.fullmatch(piece[:200]):
            words.append(rated[1].rstrip(", "))
            cells[Column.RATING] = rated[2]
        else:
            words.append(piece)
    return cells, words


def _stands_for_rating(piece: str) -> bool:
    return bool(NO_NUMBER.fullmatch(fold(piece)) or re.fullmatch(_MISTYPED, piece))
