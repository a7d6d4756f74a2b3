"""A game as its pages show it: the board, the players and the tiles that are left."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import Game
from games.rules.board import CENTRE, COLUMNS, DOWN, PREMIUMS, STARTS, Board, Square
from games.rules.notation import COORDINATE
from games.rules.turns import THROUGH, Play, Tiles
from lexicon.tiles import BLANK, TileSet
from rackside.base.plain.errors import Refusal


class Face(NamedTuple):
    """A tile as it is drawn."""

    letters: str
    value: str  # nothing for a blank
    classes: str


def face(tile: str, tile_set: TileSet, classes: str = "") -> Face:
    blank = tile == BLANK or tile.islower()
    classes += " blank" * blank + " long" * (len(tile) > 1)
    return Face(tile.upper(), "" if blank else str(tile_set.values[tile]), classes)


def faces(tiles: Tiles, tile_set: TileSet) -> list[Face]:
    return [face(tile, tile_set) for tile in tiles]


@dataclass(frozen=True)
class Sketch:
    """A play that is still being typed, legal or not, and where its next tile would go."""

    tiles: Board = field(default_factory=dict)
    cursor: Square | None = None
    down: bool = False


def sketch(game: Game, line: str) -> Sketch:
    found = re.search(rf"\b(?:{COORDINATE})\b", line.partition("#")[0].upper())
    if not found or found[0] not in STARTS:
        return Sketch()
    (cursor, step), board, tiles = STARTS[found[0]], game.position.board, {}
    with suppress(Refusal):
        if isinstance(play := game.read(line)[0].move, Play):
            start, along = STARTS[play.at]
            for square, tile in zip(range(start, DOWN * DOWN, along), play.word, strict=False):
                if square not in PREMIUMS:
                    break
                if square not in board and tile != THROUGH:
                    tiles[square] = tile
                cursor = square + step
    return Sketch(tiles, cursor, step == DOWN)


@dataclass(frozen=True)
class Picture:
    game: Game
    sketch: Sketch = field(default_factory=Sketch)

    def rows(self) -> list[tuple[tuple[str, str, Face | None], ...]]:
        """Each square's classes, label and tile."""
        kinds = {
            "T": ("triple-word", _("3W")),  # Translators: triple word, on a square of the board
            "D": ("double-word", _("2W")),
            "t": ("triple-letter", _("3L")),  # Translators: triple letter
            "d": ("double-letter", _("2L")),
        }
        tiles, cells = self._tiles(), []
        for square, premium in PREMIUMS.items():
            classes, label = kinds.get(premium, ("", ""))
            if square == CENTRE:
                classes, label = f"{classes} centre", "★"
            if square == self.sketch.cursor:
                classes, label = f"{classes} cursor", "↓" if self.sketch.down else "→"
            cells.append((classes, label, tiles.get(square)))
        return [tuple(cells[i : i + len(COLUMNS)]) for i in range(0, len(cells), len(COLUMNS))]

    def _tiles(self) -> dict[Square, Face]:
        tile_set, fresh = self.game.profile.tiles, self._last_play()
        board = self.game.position.board.items()
        return {s: face(tile, tile_set, "fresh" * (s in fresh)) for s, tile in board} | {
            square: face(tile, tile_set, "sketch") for square, tile in self.sketch.tiles.items()
        }

    def _last_play(self) -> Collection[Square]:
        board = self.game.position.board
        plays = (step.laid.tiles for step in reversed(self.game.steps) if step.laid)
        return next((tiles for tiles in plays if tiles.keys() <= board.keys()), ())

    def seats(self) -> list[tuple[str, int, bool]]:
        """Each player's name and score, and whether to mark them: to move, or else the winner."""
        game, scores = self.game, self.game.position.agreed
        marked = [game.position.to_move] * (not game.ended) + winners(scores) * game.finished
        return [(name, scores[seat], seat in marked) for seat, name in enumerate(game.players)]

    def tied(self) -> bool:
        return len(winners(self.game.position.agreed)) > 1

    def unseen(self) -> list[tuple[Face, int]]:
        tiles, counts = self.game.profile.tiles, self.game.position.unseen.items()
        return [(face(tile, tiles), max(count, 0)) for tile, count in counts if tiles.counts[tile]]

    def rack(self) -> list[Face]:
        """What the last turn was played from."""
        return faces(self.game.turns[-1].rack, self.game.profile.tiles) if self.game.steps else []


def winners(scores: tuple[int, ...]) -> list[int]:
    return [seat for seat, score in enumerate(scores) if score == max(scores)]
