"""One turn, replayed."""

from typing import NamedTuple, Self

from games.rules.doubts import doubts_of, tiles_used
from games.rules.effects import effect_of, no_effect
from games.rules.errors import Doubt, RuleError
from games.rules.plays import Laid
from games.rules.position import LastPlay, Position, plus
from games.rules.profiles import Profile
from games.rules.turns import Play, Tiles, Turn, Unreadable


class Step(NamedTuple):
    turn: Turn
    position: Position  # after the turn
    scorer: int  # whose score it changes: for a challenge, that need not be the challenger
    points: int  # by the board
    agreed: int  # by the players
    expected: int  # what the players should have scored it, given what they scored before
    laid: Laid | None
    used: Tiles  # the tiles that left the rack
    problem: RuleError | None  # why the move could not be made
    doubts: tuple[Doubt, ...]

    @property
    def faults(self) -> tuple[RuleError, ...]:
        return (self.problem,) if self.problem else self.doubts

    def settled(self) -> Self:
        """With its turn as it is best kept, so that it follows an amendment to an earlier one."""
        if self.problem:  # its agreed points wait for it to be mended
            return self
        turn = self.turn
        agreed = None if self.agreed == self.expected else self.agreed
        move = self.laid.play if self.laid else turn.move
        return self._replace(turn=Turn(turn.player, move, turn.rack, agreed, turn.note))


def take(turn: Turn, before: Position, profile: Profile) -> Step:
    """Never raises: a move that cannot be made is kept, with its problem, and scores nothing."""
    try:
        effect, problem = effect_of(turn, before, profile), None
        used = tiles_used(turn, effect)
        doubts = tuple(doubts_of(turn, used, before, profile))
    except RuleError as error:
        effect, problem, used, doubts = no_effect(turn, before), error, (), ()
    after, scorer, points, expected, laid = effect
    expected = points if expected is None else expected
    agreed = expected if turn.agreed is None or problem else turn.agreed
    played = isinstance(turn.move, (Play, Unreadable))
    after = after._replace(
        counted=plus(before.counted, scorer, points),
        agreed=plus(before.agreed, scorer, agreed),
        last_play=LastPlay(turn.player, before, laid.words if laid else ()) if played else None,
    )
    return Step(turn, after, scorer, points, agreed, expected, laid, used, problem, doubts)
