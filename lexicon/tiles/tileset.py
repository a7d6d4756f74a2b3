"""A tile set. A tile is its letters in capitals ("A", "CH"); small letters are a played blank."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

BLANK = "?"
RACK_SIZE = 7
# Letters that are played as two tiles, and the dots that keyboards offer for Catalan's L·L.
_WRITTEN_OUT = {"ẞ": "SS", "Æ": "AE", "Œ": "OE", "Ŀ": "L·", "•": "·", "∙": "·", "‧": "·"}


class TileError(Refusal):
    """Text that the tile set cannot spell, or tiles that it does not hold."""


@dataclass(frozen=True)
class TileSet:
    key: str
    table: str  # "letter:count:value" for each tile, in the order of the alphabet

    @property
    def name(self) -> str:
        """A director's own set has a digest of its table after its name."""
        return self.key.partition("~")[0]

    @cached_property
    def counts(self) -> dict[str, int]:
        return {tile: int(count) for tile, count, _value in self._rows}

    @cached_property
    def values(self) -> dict[str, int]:
        return {tile: int(value) for tile, _count, value in self._rows}

    @cached_property
    def letters(self) -> tuple[str, ...]:
        return tuple(tile for tile in self.counts if tile != BLANK)

    @cached_property
    def long_tiles(self) -> tuple[str, ...]:
        """Those of several letters, as CH; the longest first."""
        return tuple(sorted((t for t in self.letters if len(t) > 1), key=len, reverse=True))

    @property
    def bag(self) -> tuple[str, ...]:
        return tuple(Counter(self.counts).elements())

    def value(self, tiles: Iterable[str]) -> int:
        """What `tiles` are worth; a blank is worth nothing, played or not."""
        return sum(self.values.get(tile, 0) for tile in tiles)

    def split(self, text: str, extra: str = "") -> tuple[str, ...]:
        """The tiles of `text`, keeping their case, and any of the `extra` signs as they are.

        CH is one tile where the set has it; a space or brackets keep tiles apart (`R R`,
        `[R]R`). An accent is dropped unless the set has the accented letter.
        """
        if not self.long_tiles and not text.strip(self._characters + extra):
            return tuple(text)
        tiles = []
        for token in self._tokens.findall("".join(map(self._plain, _composed(text)))):
            tile = token[1:-1] if len(token) > 2 and token.startswith("[") else token
            if tile.upper() not in self.letters and tile not in tuple(extra):
                raise TileError(_("This tile set has no “%(tile)s”.") % {"tile": tile})
            tiles.append(tile.upper().lower() if tile.islower() else tile.upper())
        return tuple(tiles)

    def word(self, text: str) -> tuple[str, ...]:
        return self.split(self.capitals(text))

    def rack(self, text: str) -> tuple[str, ...]:
        return self.split(text.upper().replace(",", " "), extra=BLANK)

    def capitals(self, text: str) -> str:
        """`text` as a word list keeps it: in capitals, with no accent that the set lacks."""
        text = _composed(text.upper())
        if not text.isascii():
            lacking = set(text) - set(self._characters)
            plain = {ord(char): _WRITTEN_OUT.get(char) or self._plain(char) for char in lacking}
            text = text.translate(plain)
        return text.replace("L.L", "L·L") if "L·L" in self.counts else text

    def spells(self, capitals: str) -> bool:
        """Does the set have a tile for each part of this word?"""
        return bool(self._spelling.fullmatch(capitals))

    def check_held(self, tiles: Iterable[str]) -> None:
        """Refuse more of any tile than the set has."""
        for tile, count in Counter(tiles).items():
            if not self.counts[tile]:
                raise TileError(_("This tile set has no “%(tile)s”.") % {"tile": tile})
            if count > self.counts[tile]:
                raise TileError(
                    _("That takes %(count)d of “%(tile)s”, and the set has only %(held)d.")
                    % {"count": count, "tile": tile, "held": self.counts[tile]}
                )

    @cached_property
    def _rows(self) -> list[list[str]]:
        return [row.split(":") for row in self.table.split()]

    @cached_property
    def _characters(self) -> str:
        return "".join(tile + tile.lower() for tile in self.letters)

    @cached_property
    def _tokens(self) -> re.Pattern[str]:
        forms = [re.escape(form) for tile in self.long_tiles for form in (tile, tile.lower())]
        return re.compile("|".join([r"\[[^\]]+\]", *forms, r"\S"]))

    @cached_property
    def _spelling(self) -> re.Pattern[str]:
        single = {tile for tile in self.letters if len(tile) == 1}
        # LL is left out, as L and L spell it too: two ways to match would make a miss slow.
        long = [tile for tile in self.long_tiles if not single.issuperset(tile)]
        return re.compile("(?:{})++".format("|".join([*long, f"[{''.join(single)}]"])))

    def _plain(self, char: str) -> str:
        return char if char in self._characters else unicodedata.normalize("NFD", char)[0]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def spell(tiles: Iterable[str]) -> str:
    """Tiles as text, with brackets round a tile of several letters: `[CH]OZA`."""
    return "".join(f"[{tile}]" if len(tile) > 1 else tile for tile in tiles)
