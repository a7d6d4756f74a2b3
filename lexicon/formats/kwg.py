"""The word graphs of Woogles, Macondo and MAGPIE.

A file is little-endian 32-bit nodes. Siblings lie side by side, and node 0 points to the words.
It holds tile numbers and no alphabet, so its tiles are checked against those of each set.
"""

import codecs
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexicon import practice
from lexicon.formats.fit import WHOLE_LIST, likelihood
from lexicon.formats.reading import LONGEST_WORD, STAND_INS, Reading, check_count
from lexicon.packing import unpack
from lexicon.tiles import TILE_SETS, TileSet
from lexicon.tiles.sets import name_of
from lexicon.tiles.typed import MOST_LETTERS
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

CHILD = (1 << 22) - 1
LAST_SIBLING = 1 << 22
WORD_ENDS = 1 << 23
TILE_SHIFT = 24

SAMPLE = 5000  # words whose tiles are counted
# How much more likely another alphabet must be, as logarithms: in all, and for each tile.
PLAINLY, PER_TILE = 8, 0.1
# Some Spanish files are in the order of an alphabet that has Ç, K and W for the three long tiles.
_WITH_STAND_INS = tuple(STAND_INS[0].get(c, c) for c in "ABCÇDEFGHIJKLMNÑOPQRSTUVWXYZ")

Branch = tuple[str, bool, int]  # a tile, whether a word ends on it, and where the next tiles are


def is_kwg(data: bytes) -> bool:
    """Every fourth byte is a tile's number, but for the two nodes that only point."""
    numbers = data[11:4000:4]
    if not numbers or data[3] or data[7] or data.startswith(codecs.BOM_UTF16_LE):
        return False
    return max(numbers) < 64 and numbers.count(0) <= len(numbers) / 2


def read(data: bytes, tiles: TileSet) -> Reading:
    if len(data) % 4:
        raise _damaged()
    graph = _Graph(data)
    graph.count(graph.root)
    if not (numbered := list(graph.words(graph.root))):
        return Reading([], [])
    sample = numbered[:: len(numbered) // SAMPLE + 1]
    order = _order_of(sample, tiles)
    if max(graph.numbers) > len(order):
        raise Refusal(_("This .kwg file has more letters than the tile set. Choose its own."))
    spelling = dict(enumerate(order, 1))
    words = sorted({word.translate(spelling) for word in numbered})
    notes = []
    if order != tiles.letters:
        notes.append(_("Its alphabet has Ç, K and W for CH, LL and RR, and is read so."))
    used = {order[number - 1] for number in graph.numbers}
    unused = [tile for tile in tiles.letters if tile not in used and tiles.counts[tile]]
    if unused and len(words) < WHOLE_LIST:  # in a whole list, it is a doubt
        notes.append(
            _("No word has any of these tiles: %(tiles)s. Is the file made for this tile set?")
            % {"tiles": " ".join(unused)}
        )
    return Reading(words, notes, list(_doubts(Counter(map(ord, "".join(sample))), order, tiles)))


def _orders(tiles: TileSet) -> list[tuple[str, ...]]:
    return [tiles.letters, *([_WITH_STAND_INS] if tiles.key == "spanish" else [])]


def _order_of(sample: list[str], tiles: TileSet) -> tuple[str, ...]:
    """Where there are two, the one that gives more words of the practice list."""
    if len(orders := _orders(tiles)) == 1:
        return tiles.letters
    known = unpack(practice.words_file(practice.FOR_TILES[tiles.key]).read_bytes())

    def hits(order: tuple[str, ...]) -> int:
        spelling = dict(enumerate(order, 1))
        return sum(word.translate(spelling) in known for word in sample)

    return max(orders, key=hits)


def _doubts(numbers: Counter[int], order: tuple[str, ...], tiles: TileSet) -> Iterator[str]:
    rivals = {
        rival: max(likelihood(numbers, letters, rival.counts) for letters in _orders(rival))
        for rival in TILE_SETS.values()
    }
    best = max(rivals, key=rivals.__getitem__)
    if (
        rivals[best]
        > likelihood(numbers, order, tiles.counts) + PLAINLY + PER_TILE * numbers.total()
    ):
        text = _(
            "A .kwg file has no alphabet, and this one’s tiles fit the set “%(other)s” better."
        )
        yield text % {"other": name_of(best)}


class _Graph:
    """Until the alphabet is known, a tile is the character of its number."""

    def __init__(self, data: bytes) -> None:
        self.nodes = np.frombuffer(data, "<u4")
        self.root = self.nodes.item(0) & CHILD
        self.branches: dict[int, list[Branch]] = {0: []}
        self.counts = {0: 0}
        self.numbers: set[int] = set()

    def count(self, first: int, depth: int = 0) -> int:
        """Check the graph before spelling it out: a tiny one can loop, or hold billions."""
        if first not in self.counts:
            if depth >= LONGEST_WORD:
                raise _damaged()
            branches = self.branches[first] = list(self._siblings(first))
            count = sum(ends + self.count(child, depth + 1) for _tile, ends, child in branches)
            check_count(count)
            self.counts[first] = count
        return self.counts[first]

    def words(self, first: int, start: str = "") -> Iterator[str]:
        if len(start) > LONGEST_WORD:
            raise _damaged()
        for tile, ends, child in self.branches[first]:
            if ends:
                yield start + tile
            if child:
                yield from self.words(child, start + tile)

    def _siblings(self, first: int) -> Iterator[Branch]:
        for node in self.nodes[first : first + MOST_LETTERS + 1].tolist():
            number = node >> TILE_SHIFT
            if not number or not node & (WORD_ENDS | CHILD):
                break
            self.numbers.add(number)
            yield chr(number), bool(node & WORD_ENDS), node & CHILD
            if node & LAST_SIBLING:
                return
        raise _damaged()


def _damaged() -> Refusal:
    return Refusal(_("This .kwg file is damaged or cut short."))
