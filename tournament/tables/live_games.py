"""A game in play as a small scoreboard. It shows what is on the board, and never a rack."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.board import DOWN, Square
from lexicon.tiles.tileset import spell
from tournament.models import Pairing
from tournament.services.recorded_pairings import RecordedPairing


class Side(NamedTuple):
    name: str
    score: int
    to_move: bool


class Scoreboard(NamedTuple):
    pairing: Pairing
    sides: list[Side]  # in the order of their seats
    word: str  # of the last turn, if that was a play
    points: int
    tiles: str  # as the path of an SVG, one unit to a square
    fresh: str


def scoreboard(link: RecordedPairing) -> Scoreboard:
    game, position = link.played, link.played.position
    sides = [
        Side(name, score, seat == position.to_move and not game.ended)
        for seat, (name, score) in enumerate(zip(game.players, position.agreed, strict=True))
    ]
    last = game.steps[-1] if game.steps else None
    if not (last and last.laid):
        return Scoreboard(link.pairing, sides, "", 0, _path(position.board), "")
    word, fresh = spell(last.laid.play.word).upper(), _path(last.laid.tiles)
    return Scoreboard(link.pairing, sides, word, last.agreed, _path(position.board), fresh)


def _path(squares: Iterable[Square]) -> str:
    return "".join(f"M{square % DOWN} {square // DOWN}h.86v.86h-.86z" for square in squares)
