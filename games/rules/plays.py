"""Laying a word on the board, and scoring it."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from games.rules import errors
from games.rules.board import (
    ACROSS,
    CENTRE,
    DOWN,
    LETTER_TIMES,
    NAMES,
    STARTS,
    WORD_TIMES,
    Board,
    Square,
    coordinate,
    run_through,
)
from games.rules.turns import THROUGH, Play, Tiles
from lexicon.tiles import RACK_SIZE, TileSet
from rackside.base.plain.i18n import gettext as _

BINGO = 50


class Word(NamedTuple):
    tiles: Tiles
    points: int


class Laid(NamedTuple):
    play: Play  # in full: from the first square of its main word, with every letter spelled
    tiles: Board  # the new ones
    words: tuple[Word, ...]  # the main word, then the cross-words
    bingo: int
    points: int


def lay(board: Board, play: Play, tile_set: TileSet) -> Laid:
    """What `play` makes on `board`. Raises a `RuleError` if it cannot go there."""
    start, step = start_of(play.at)
    new = _new_tiles(board, play, start, step)
    after, other = {**board, **new}, ACROSS + DOWN - step
    runs = [run_through(after, s, other) for s in new if s - other in board or s + other in board]
    main = run_through(after, start, step)
    _check_place(board, new, touches=bool(runs) or len(main) > len(new))
    if len(main) > 1:
        runs.insert(0, main)
    words = tuple([_word(after, new, run, tile_set) for run in runs])
    if tile_set.long_tiles:
        _check_unsplit(words, tile_set)
    through = tuple([place for place, square in enumerate(runs[0]) if square in board])
    whole = Play(coordinate(runs[0].start, runs[0].step), words[0].tiles, through)
    bingo = BINGO if len(new) == RACK_SIZE else 0
    return Laid(whole, new, words, bingo, sum([word.points for word in words]) + bingo)


def start_of(at: str) -> tuple[Square, int]:
    if at not in STARTS:
        raise errors.OffBoard(_("The board has no square %(square)s.") % {"square": at})
    return STARTS[at]


def play_of(tiles: Mapping[str, str]) -> Play:
    """The play that puts each tile on its named square: `{"H8": "A", "I8": "X"}`."""
    squares = {start_of(name)[0]: tile for name, tile in tiles.items()}
    if not squares:
        raise errors.NothingLaid(_("That play lays no new tile."))
    first, last = min(squares), max(squares)
    step = ACROSS if first // DOWN == last // DOWN else DOWN
    line = range(first, last + 1, step)
    if any(square not in line for square in squares):
        raise errors.NotInLine(_("The tiles of a play go in one row or one column."))
    return Play(coordinate(first, step), tuple(squares.get(square, THROUGH) for square in line))


def _new_tiles(board: Board, play: Play, start: Square, step: int) -> dict[Square, str]:
    new = {}
    for place, tile in enumerate(play.word):
        square = start + place * step
        if square in board:
            if tile != THROUGH and tile.upper() != board[square].upper():
                raise errors.SquareTaken(
                    _("%(square)s already holds %(old)s, so %(new)s cannot go there.")
                    % {"square": NAMES[square], "old": board[square].upper(), "new": tile.upper()}
                )
        elif square not in NAMES:
            raise errors.OffBoard(_("That word runs off the edge of the board."))
        elif tile == THROUGH or place in play.through:
            raise errors.Gap(
                _("That word has a gap: there is no tile on %(square)s to play through.")
                % {"square": NAMES[square]}
            )
        else:
            new[square] = tile
    if not new:
        raise errors.NothingLaid(_("That play lays no new tile."))
    return new


def _check_place(board: Board, new: Board, touches: bool) -> None:
    if board:
        if not touches:
            raise errors.Disconnected(_("A play must use or touch a tile on the board."))
    elif CENTRE not in new:
        raise errors.MissesCentre(_("The first play must cover the centre square, H8."))
    elif len(new) < 2:
        raise errors.TooShort(_("The first play needs two tiles or more."))


def _word(board: Board, new: Board, run: range, tile_set: TileSet) -> Word:
    points, times, values = 0, 1, tile_set.values
    for square in run:
        if square in new:
            points += values.get(board[square], 0) * LETTER_TIMES[square]
            times *= WORD_TIMES[square]
        else:
            points += values.get(board[square], 0)
    return Word(tuple([board[square] for square in run]), points * times)


def _check_unsplit(words: tuple[Word, ...], tile_set: TileSet) -> None:
    for word in words:
        for one, two in pairwise(map(str.upper, word.tiles)):
            if one + two in tile_set.long_tiles:
                raise errors.SplitTile(
                    _("%(one)s and %(two)s side by side may not stand for the %(tile)s tile.")
                    % {"one": one, "two": two, "tile": one + two}
                )
