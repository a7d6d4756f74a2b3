"""The word graphs of Woogles, Macondo and MAGPIE.

A file is little-endian 32-bit nodes. Siblings lie side by side, and node 0 points to the words.
It holds tile numbers and no alphabet, so the tile set must be the one that it was made for.
"""

import codecs
from collections.abc import Iterator

import numpy as np

from lexicon.formats.reading import LONGEST_WORD, Reading, check_count
from lexicon.tiles import TileSet
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

CHILD = (1 << 22) - 1
LAST_SIBLING = 1 << 22
WORD_ENDS = 1 << 23
TILE_SHIFT = 24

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
    graph = _Graph(data, tiles)
    graph.count(graph.root)
    words = sorted(set(graph.words(graph.root)))
    notes = []
    if unused := [tile for tile in tiles.letters if tile not in graph.tiles_used]:
        notes.append(
            _("No word has any of these tiles: %(tiles)s. Is the file made for this tile set?")
            % {"tiles": " ".join(unused)}
        )
    return Reading(words, notes)


class _Graph:
    def __init__(self, data: bytes, tiles: TileSet) -> None:
        self.nodes = np.frombuffer(data, "<u4")
        self.letters = tiles.letters
        self.root = self.nodes.item(0) & CHILD
        self.branches: dict[int, list[Branch]] = {0: []}
        self.counts = {0: 0}
        self.tiles_used: set[str] = set()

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
        for node in self.nodes[first : first + len(self.letters) + 1].tolist():
            number = node >> TILE_SHIFT
            if number > len(self.letters):
                raise Refusal(
                    _("This .kwg file has more letters than the tile set. Choose its own.")
                )
            if not number or not node & (WORD_ENDS | CHILD):
                break
            self.tiles_used.add(self.letters[number - 1])
            yield self.letters[number - 1], bool(node & WORD_ENDS), node & CHILD
            if node & LAST_SIBLING:
                return
        raise _damaged()


def _damaged() -> Refusal:
    return Refusal(_("This .kwg file is damaged or cut short."))
