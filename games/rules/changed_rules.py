"""A game's turns under other rules."""

from collections.abc import Iterator
from dataclasses import replace

from games.rules.game import Game
from games.rules.profiles import GoingOut, Profile
from games.rules.turns import LastRack, Turn


def turns_under(game: Game, profile: Profile) -> tuple[Turn, ...]:
    """A doubled last rack is one turn, and a transferred one is two: the gain and the loss."""
    same = profile.going_out is game.profile.going_out
    if same or len(game.players) > 2 or game.position.went_out is None:
        return game.turns
    return tuple(_recounted(game.turns, profile.going_out))


def _recounted(turns: tuple[Turn, ...], going_out: GoingOut) -> Iterator[Turn]:
    for turn in turns:
        if not isinstance(turn.move, LastRack):
            yield turn
        elif turn.move.gained:
            yield replace(turn, agreed=None)
            if going_out is GoingOut.TRANSFER:
                yield Turn(1 - turn.player, replace(turn.move, gained=False))
