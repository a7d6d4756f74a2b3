"""Tile sets, and splitting text into tiles."""

from lexicon.tiles.sets import ENGLISH, TILE_SETS
from lexicon.tiles.tileset import BLANK, RACK_SIZE, TileError, TileSet, spell

__all__ = ["BLANK", "ENGLISH", "RACK_SIZE", "TILE_SETS", "TileError", "TileSet", "spell"]
