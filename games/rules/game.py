"""A game is its list of turns; the rest is replayed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from games.rules import notation
from games.rules.errors import OutOfTurn, RuleError
from games.rules.position import Position
from games.rules.profiles import NASPA, Profile
from games.rules.steps import Step, take
from games.rules.turns import (
    TAKES_A_TURN,
    Challenge,
    Exchange,
    Headers,
    Move,
    Recycle,
    Tiles,
    Turn,
    Unreadable,
    is_penalty,
)
from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _


@dataclass(frozen=True)
class Game:
    """A game never changes: each method that adds or takes a turn returns another."""

    players: tuple[str, ...]
    profile: Profile = NASPA
    steps: tuple[Step, ...] = ()
    headers: Headers = field(default_factory=Headers)

    def __post_init__(self) -> None:
        if not 2 <= len(self.players) <= self.profile.most_players:
            raise RuleError(
                _("Under these rules a game has at least 2 players and at most %(most)d.")
                % {"most": self.profile.most_players}
            )
        if len(self.steps) > limits.TURNS:
            raise RuleError(_("A game has at most %(limit)d turns.") % {"limit": limits.TURNS})

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(step.turn for step in self.steps)

    @property
    def starter(self) -> int:
        """The first player, unless a file has another move first."""
        return next((turn.player for turn in self.turns if not is_penalty(turn.move)), 0)

    @property
    def position(self) -> Position:
        if self.steps:
            return self.steps[-1].position
        return Position.opening(len(self.players), self.profile)

    @property
    def racks(self) -> tuple[Tiles, ...]:
        """Those that its file stopped at, unless it has gone on since.

        One that was typed ahead stands for as long as its player's own turns are what they were.
        """
        headers = self.headers
        if not headers.typed_after:
            return headers.racks if headers.after == len(self.steps) else ()
        seats = zip(headers.racks, headers.typed_after, self.spent, strict=False)
        return tuple(rack if then == now else () for rack, then, now in seats)

    @property
    def spent(self) -> tuple[str, ...]:
        """By seat, the tiles that each of the player's turns took from their rack."""
        spent = [""] * len(self.players)
        for step in self.steps:
            if isinstance(step.turn.move, (*TAKES_A_TURN, Recycle)):
                spent[step.turn.player] += "".join(sorted(step.used)) + ";"
        return tuple(spent)

    @property
    def scores(self) -> tuple[int, ...]:
        """As the board gives them. `position.agreed` has those that the players kept."""
        return self.position.counted

    @property
    def ended(self) -> bool:
        """No more plays may be made, though the last one may still be challenged."""
        return self.position.finished or self.position.ended(self.profile)

    @property
    def finished(self) -> bool:
        """The last racks have been counted, or a player has resigned or lost on time."""
        return self.position.finished

    @property
    def decided(self) -> bool:
        """Finished, with no turn in conflict, so its scores are a result."""
        return self.finished and not any(step.problem for step in self.steps)

    def play(self, turn: str | Turn, judge: notation.Judge | None = None) -> Self:
        """With one more turn, which may be typed: `8D WINTER`. Raises a `RuleError` if illegal."""
        turns = (turn,) if isinstance(turn, Turn) else self.read(turn, judge)
        new = self.replay(turns).steps[len(self.steps) :]
        if faults := [fault for step in new for fault in step.faults]:
            raise faults[0]
        return replace(self, steps=self.steps + tuple(step.settled() for step in new))

    def read(self, line: str, judge: notation.Judge | None = None) -> tuple[Turn, ...]:
        return notation.read(line, self.position, self.profile, judge)

    def lines(self) -> list[str]:
        """Each turn as it would be typed."""
        before = (self.after(0).position, *(step.position for step in self.steps))
        pairs = zip(self.turns, before, strict=False)
        return [notation.write(turn, position, self.profile.tiles) for turn, position in pairs]

    def replay(self, turns: Iterable[Turn]) -> Self:
        """With more turns, legal or not: each step keeps what is wrong with it."""
        steps, position = list(self.steps), self.position
        for turn in turns:
            if turn.player not in range(len(self.players)):
                raise OutOfTurn(_("There is no player %(number)d.") % {"number": turn.player + 1})
            steps.append(take(turn, position, self.profile))
            position = steps[-1].position
        return replace(self, steps=tuple(steps))

    def after(self, count: int) -> Self:
        """As it stood after `count` turns."""
        return replace(self, steps=self.steps[:count])

    def undo(self) -> Self:
        return self.after(-1)

    def recounted(self) -> Self:
        """As if the players had scored every turn as the board does."""
        return self.after(0).replay(replace(turn, agreed=None) for turn in self.turns)

    def in_order(self) -> Self:
        """With each turn given to the player whose turn it was."""
        game = self.after(1)
        for turn in self.turns[1:]:
            if isinstance(turn.move, TAKES_A_TURN) or (
                isinstance(turn.move, Challenge) and len(self.players) == 2
            ):
                turn = replace(turn, player=game.position.to_move)
            game = game.replay([turn])
        return game

    def without_racks(self) -> Self:
        """What an opponent knows. Notes go too, since they tell of racks."""
        turns = (Turn(turn.player, _seen(turn.move), agreed=turn.agreed) for turn in self.turns)
        headers = replace(self.headers, note="", racks=(), after=0, typed_after=())
        return replace(self, steps=(), headers=headers).replay(turns)

    def anonymous(self, players: tuple[str, ...]) -> Self:
        """Under other names, and without the free text that may have the real ones."""

        def bare(turn: Turn) -> Turn:
            move = _seen(turn.move) if isinstance(turn.move, Unreadable) else turn.move
            return replace(turn, move=move, note="")

        headers = replace(self.headers, description="", id="", note="")
        return replace(self, players=players, steps=(), headers=headers).replay(
            map(bare, self.turns)
        )


def _seen(move: Move) -> Move:
    if isinstance(move, Exchange):
        return Exchange(move.count)
    if isinstance(move, Unreadable):
        return Unreadable("", _("This line cannot be read."))
    return move
