"""A tile set of a director's own, from the rows that they type."""

import re
import unicodedata

from lexicon.tiles.tileset import BLANK, RACK_SIZE, TileError, TileSet
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold, tidy
from rackside.base.plain.values import digest

LONGEST_NAME = 30
MOST_LETTERS = 63  # as many as a .kwg can number
TILES = range(4 * RACK_SIZE + 1, 15 * 15 + 1)  # more than four racks, and no more than the board
_ROW = re.compile(r"(?P<tile>\?|(?:[^\W\d_]|·){1,7}) (?P<count>\d\d?) (?P<value>\d\d?)")
_BLANKS = {"blank", "comodin"}


def typed_set(name: str, text: str) -> TileSet:
    """`text` has each tile, how many there are and its value, in the alphabet's order."""
    cells = re.findall(r"[^\s:,;]+", unicodedata.normalize("NFC", text))
    rows: dict[str, tuple[int, int]] = {}
    for start in range(0, len(cells), 3):
        tile, count, value = _row(" ".join(cells[start : start + 3]))
        if tile in rows:
            raise TileError(_("“%(tile)s” is in the set twice.") % {"tile": tile})
        rows[tile] = count, value
    rows = {BLANK: (0, 0)} | rows
    _check(rows)
    table = " ".join(f"{tile}:{count}:{value}" for tile, (count, value) in rows.items())
    name = tidy(name.replace("~", "-")[:LONGEST_NAME]) or "?"
    return TileSet(f"{name}~{digest(table)[:8]}", table)


def _row(text: str) -> tuple[str, int, int]:
    if not (found := _ROW.fullmatch(text)):
        message = _("“%(text)s” is not a tile, how many there are and its value, as in “A 9 1”.")
        raise TileError(message % {"text": tidy(text[:40])})
    tile = BLANK if fold(found["tile"]) in _BLANKS else found["tile"].upper()
    # A played blank is written as its small letter, so each letter must have one of its own.
    cased = tile.isupper() and tile.lower().upper() == tile and tile.replace("·", "").isalpha()
    if tile != BLANK and not (cased and len(tile) <= 3 and len(tile) == len(found["tile"])):
        message = _("“%(tile)s” cannot be a tile: it needs 1 to 3 letters that have capitals.")
        raise TileError(message % {"tile": found["tile"]})
    return tile, int(found["count"]), int(found["value"])


def _check(rows: dict[str, tuple[int, int]]) -> None:
    if rows[BLANK][1]:
        raise TileError(_("A blank is worth 0. Type how many there are first, then the value."))
    if not 2 <= sum(len(tile) == 1 for tile in rows) <= len(rows) <= MOST_LETTERS + 1:
        message = _("A set has single letters, and at most %(limit)d kinds of tile.")
        raise TileError(message % {"limit": MOST_LETTERS})
    if (total := sum(count for count, _value in rows.values())) not in TILES:
        message = _("A set has %(least)d to %(most)d tiles, and this one has %(total)d.")
        raise TileError(message % {"least": TILES[0], "most": TILES[-1], "total": total})
