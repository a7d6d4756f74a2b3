"""The plays of a game that are worth telling of."""

from typing import NamedTuple

from games.rules.game import Game
from games.rules.turns import Challenge


class Highlight(NamedTuple):
    player: int
    word: str  # the main word, with a blank as a small letter
    points: int
    bingo: bool


def highlights(game: Game) -> list[Highlight]:
    """Each player's best play and their bingos, of those that stayed on the board."""
    plays: list[Highlight] = []
    for step in game.steps:
        if laid := step.laid:
            word = "".join(laid.words[0].tiles)
            plays.append(Highlight(step.scorer, word, step.agreed, bool(laid.bingo)))
        elif isinstance(move := step.turn.move, Challenge) and not (move.stands or step.problem):
            del plays[-1:]
    best: dict[int, Highlight] = {}
    for play in sorted(plays, key=lambda play: -play.points):
        best.setdefault(play.player, play)
    return [play for play in plays if play.bingo or play is best[play.player]]
