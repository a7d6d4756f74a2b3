"""Word lists as text: plain or quoted words, Zyzzyva's with definitions, CSV and JSON."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from lexicon.formats.layouts import HEADINGS, SAMPLE, Cell, cells
from lexicon.formats.reading import LONGEST_WORD, Reading
from lexicon.tiles import TileSet
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode, fold, tidy

EXAMPLES = 5
CODE_PAGES = ("cp1252", "cp1250", "iso8859-2", "mac-roman", "cp850")
_QUOTED = re.compile(r"""^["“'‘](\S+?)["”'’](?=\s|$)""")
# Zyzzyva marks some words with a sign, and a tile of two letters may be in brackets.
_MARKS = re.compile(r"[#$+]+$|[,;]+$|[][]")
_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x19]")

HEADING = phrase("Skipped as a heading")
SEVERAL_WORDS = phrase("Skipped for having more than one word")
NOT_LETTERS = phrase("Skipped for having more than letters")
NO_TILE = phrase("Skipped for a letter that the tile set lacks")
TOO_LONG = phrase("Skipped for being too long")
REPEATED = phrase("Repeated, and counted once")
ACCENTED = phrase("Kept without the accents that the tile set lacks")
DEFINED = phrase("Kept without what follows the first word")


def read(data: bytes, tiles: TileSet, progress: Callable[[float], object]) -> Reading:
    text = decode(data, _code_page(data[: limits.MB], tiles))
    if data.startswith((b"PK\3\4", b"\x1f\x8b")) or _NOT_TEXT.search(text, 0, 4000):
        raise Refusal(
            _(
                "This file is neither text nor a .kwg. Unpack an archive, or save a spreadsheet "
                "as CSV. An encrypted lexicon cannot be read."
            )
        )
    found = cells(text.rstrip("\x1a"))
    reader = _Reader(tiles, found[:SAMPLE])
    if _is_heading(found[:SAMPLE]):
        reader.note(HEADING, found.pop(0))
    for done, cell in enumerate(found):
        reader.add(cell)
        if done % 20_000 == 0:
            progress(done / len(found))
    return Reading(sorted(reader.words), reader.notes())


def _code_page(sample: bytes, tiles: TileSet) -> str:
    """Should the file not be Unicode: the page that shows most of the set's own letters, if any."""
    own = {letter for letter in "".join(tiles.letters) if not letter.isascii()}
    found = {
        page: sum(map(sample.decode(page, "replace").upper().count, own)) for page in CODE_PAGES
    }
    return max(found, key=found.__getitem__) if any(found.values()) else ""


def _is_heading(sample: Sequence[Cell]) -> bool:
    """Is the first line a title or a column's name? It must stand out from the rest."""
    if len(sample) < 2:
        return False
    first, *rest = (text.split()[0].strip('"') for _number, text in sample)
    same_case = any((w.isupper(), w.islower()) == (first.isupper(), first.islower()) for w in rest)
    if fold(first) in HEADINGS:
        return not same_case or (rest == sorted(rest) and rest[0] < first)
    return " " in sample[0][1] and first.istitle() and not same_case


class _Reader:
    def __init__(self, tiles: TileSet, sample: Sequence[Cell]) -> None:
        self.tiles = tiles
        self.has_definitions = sum(len(text.split()) > 1 for _n, text in sample) > len(sample) / 2
        self.words: dict[str, None] = {}  # keeps the file's order, which is quick to sort
        self.counts: Counter[Phrase] = Counter()
        self.examples: dict[Phrase, list[Cell]] = defaultdict(list)

    def add(self, cell: Cell) -> None:
        typed = cell[1] if cell[1].isalpha() else self._first_word(cell)
        if typed is None:
            return
        word = self.tiles.capitals(typed)
        if len(word) > LONGEST_WORD:
            self.note(TOO_LONG, cell)
        elif not self.tiles.spells(word):
            self.note(NO_TILE if word.isalpha() else NOT_LETTERS, cell)
        elif word in self.words:
            self.note(REPEATED, cell)
        else:
            self.words[word] = None
            if not typed.isascii() and word != typed.upper():
                self.note(ACCENTED, cell)

    def _first_word(self, cell: Cell) -> str | None:
        first, _space, rest = _QUOTED.sub(r"\1", tidy(cell[1][:1000])).partition(" ")
        # Among lines of one word, “ice cream” is no entry for ICE, but “ICE frozen water” is.
        if rest and not (self.has_definitions or (first.isupper() and not rest.isupper())):
            self.note(SEVERAL_WORDS, cell)
            return None
        if rest:
            self.note(DEFINED, cell)
        return first if first.isalpha() else _MARKS.sub("", first)

    def note(self, reason: Phrase, cell: Cell) -> None:
        self.counts[reason] += 1
        if len(examples := self.examples[reason]) < EXAMPLES:
            examples.append(cell)

    def notes(self) -> list[str]:
        return [
            _("%(reason)s: %(count)s. %(examples)s")
            % {
                "reason": reason,
                "count": count,
                "examples": " ".join(map(_example, self.examples[reason])),
            }
            for reason, count in self.counts.items()
        ]


def _example(cell: Cell) -> str:
    number, text = cell
    shown = tidy(text[:30]) + "…" * (len(text) > 30)
    return _("Line %(number)d: “%(text)s”.") % {"number": number, "text": shown}
