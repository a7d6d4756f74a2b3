"""Word lists as text: plain or quoted words, Zyzzyva's with definitions, CSV and JSON."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from lexicon.formats.layouts import HEADINGS, SAMPLE, Cell, cells
from lexicon.formats.reading import LONGEST_WORD, STAND_INS, Reading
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
_TOTAL = re.compile(r"(sub)?total(es|s)?|suma?|count|end|fin", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x19]")

HEADING = phrase("Skipped as a heading")
FOOTER = phrase("Skipped as a footer")
STOOD_IN = phrase("Read with CH, LL and RR for the signs that stand for them")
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
    reader = _Reader(tiles, found[:SAMPLE], _stand_ins(found, tiles))
    if _is_heading(found[:SAMPLE]):
        reader.note(HEADING, found.pop(0))
    has_figures = bool(re.search(r"\d[^\n\r]*$", text.rstrip()[-200:]))
    if footer := _is_footer(found[-SAMPLE:], has_figures):
        reader.note(FOOTER, found.pop())
    doubts = []
    if footer is None:
        doubts.append(_("Its last line may be a footer, not a word.") + " " + _example(found[-1]))
    for done, cell in enumerate(found):
        reader.add(cell)
        if done % 20_000 == 0:
            progress(done / len(found))
    if (skipped := reader.counts[NO_TILE]) > max(len(found) / 20, 20):
        text = _("%(count)d of its %(lines)d words have letters that the tile set lacks.")
        doubts.append(text % {"count": skipped, "lines": len(found)})
    return Reading(sorted(reader.words), reader.notes(), doubts)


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
    same_case = _in_case_of(first, rest)
    if fold(first) in HEADINGS:
        return not same_case or (rest == sorted(rest) and rest[0] < first)
    return " " in sample[0][1] and first.istitle() and not same_case


def _is_footer(sample: Sequence[Cell], has_figures: bool) -> bool | None:
    """Is the last line a total? It must stand out from the rest. None if that cannot be told."""
    if len(sample) < 3:
        return False
    *rest, last = (text.split()[0].strip('"') for _number, text in sample)
    named = bool(_TOTAL.fullmatch(last))
    if not _in_case_of(last, rest) and last.istitle():
        return named or has_figures
    if named and rest == sorted(rest) and last < rest[-1]:
        return True
    return None if named and has_figures else False


def _in_case_of(word: str, others: Sequence[str]) -> bool:
    return any((w.isupper(), w.islower()) == (word.isupper(), word.islower()) for w in others)


def _stand_ins(found: Sequence[Cell], tiles: TileSet) -> dict[int, str]:
    """The signs of a Spanish list that has two or more for CH, LL and RR, and hardly those."""
    if not tiles.counts.keys() >= {"LL", "Ñ", "RR"}:
        return {}
    text = " ".join(text.split()[0] for _number, text in found).upper()
    spelt_out = sum(map(text.count, ("CH", "LL", "RR")))  # in a title, or a word added later
    for signs in STAND_INS:
        seen = Counter(re.findall(f"[{''.join(signs)}](?=[AEIOU])", text))
        # K and W may be just themselves.
        if len(seen) > 1 and seen.keys() != {"K", "W"} and seen.total() > 100 * spelt_out:
            return {ord(form): signs[sign] for sign in signs for form in (sign, sign.lower())}
    return {}


class _Reader:
    def __init__(self, tiles: TileSet, sample: Sequence[Cell], stand_ins: dict[int, str]) -> None:
        self.tiles, self.stand_ins = tiles, stand_ins
        self.has_definitions = sum(len(text.split()) > 1 for _n, text in sample) > len(sample) / 2
        self.words: dict[str, None] = {}  # keeps the file's order, which is quick to sort
        self.counts: Counter[Phrase] = Counter()
        self.examples: dict[Phrase, list[Cell]] = defaultdict(list)

    def add(self, cell: Cell) -> None:
        typed = cell[1] if cell[1].isalpha() else self._first_word(cell)
        if typed is None:
            return
        if self.stand_ins and typed != (typed := typed.translate(self.stand_ins)):
            self.note(STOOD_IN, (cell[0], f"{cell[1].split()[0]} → {typed.upper()}"))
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
