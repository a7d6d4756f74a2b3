"""Changing an earlier turn. The later ones are replayed and kept, even where they conflict."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from games.rules.errors import RuleError
from games.rules.game import Game
from games.rules.notation import CHALLENGE, Judge, refuse_capitalised
from games.rules.turns import (
    TAKES_A_TURN,
    Challenge,
    LastRack,
    Loss,
    Pass,
    Play,
    Tiles,
    Turn,
    is_penalty,
)
from rackside.base.plain.i18n import gettext as _

_RACK_AHEAD = re.compile(r"(?:rack|atril) +((?:[^\W\d]|[?\[\]·])+)", re.IGNORECASE)


class Action(StrEnum):
    ENTER = "enter"  # a new last turn, or one in place of the turn chosen
    INSERT = "insert"  # before the turn chosen
    REMOVE = "remove"  # the turn chosen, or else the last
    REORDER = "reorder"  # give each turn to the player whose turn it was


@dataclass(frozen=True)
class Edit:
    action: Action = Action.ENTER
    line: str = ""
    chosen: int | None = None  # the place of a turn, from 0

    @property
    def rack(self) -> str:
        """As typed, if the line only gives the rack of the player to move: `rack EINRTWX`."""
        found = _RACK_AHEAD.fullmatch(self.line.strip())
        return found[1] if found and self.chosen is None and self.action is Action.ENTER else ""

    def span(self, game: Game) -> tuple[int, int]:
        """The turns that make way, as a slice."""
        end = len(game.steps)
        challenge = CHALLENGE.match(self.line.strip())
        if self.chosen is None and challenge:  # it goes before any penalty since the play
            while end and is_penalty(move := game.turns[end - 1].move) and type(move) is not Loss:
                end -= 1
        if self.chosen is None:
            return (_last_entry(game) if self.action is Action.REMOVE else end), end
        if self.chosen not in range(end):
            raise RuleError(_("There is no turn %(number)d.") % {"number": self.chosen + 1})
        if self.action is Action.INSERT:
            return self.chosen, self.chosen
        # To choose a play and challenge it is to add the challenge, never to drop the play.
        if challenge and isinstance(game.turns[self.chosen].move, Play):
            return self.chosen + 1, self.chosen + 1
        return self.chosen, self.chosen + 1

    def head(self, game: Game, judge: Judge | None = None) -> Game:
        """The game as far as the new turn, which must be legal."""
        before = game.after(self.span(game)[0])
        if self.action is Action.REMOVE:
            return before
        if self.rack:
            return _holding(game, game.profile.tiles.rack(self.rack))
        if self.line.strip():
            refuse_capitalised(self.line)
            return _from_rack_held(before, before.play(self.line, judge))
        if self.chosen is not None:
            raise RuleError(_("Type the turn, or press Remove to take it away."))
        return before  # never the finish: Enter pressed twice would end the chance to challenge

    def apply(self, game: Game, judge: Judge | None = None) -> Game:
        if self.action is Action.REORDER:
            return game.in_order()
        new = self.head(game, judge)
        for place in range(self.span(game)[1], len(game.steps)):
            new = new.replay([_carried(game.steps[place].turn, game.after(place), new, judge)])
        return new


def _holding(game: Game, rack: Tiles) -> Game:
    seat = game.position.to_move
    game.play(Turn(seat, Pass(), rack))  # refuses a rack that cannot be
    racks = list(game.racks) + [()] * (len(game.players) - len(game.racks))
    racks[seat] = rack
    headers = replace(game.headers, racks=tuple(racks), after=0, typed_after=game.spent)
    return replace(game, headers=headers)


def _from_rack_held(before: Game, after: Game) -> Game:
    """A turn with no rack takes the one that was given ahead of it, if it fits."""
    turn = after.turns[-1] if len(after.steps) == len(before.steps) + 1 else None
    racks = dict(enumerate(before.racks))
    if turn and not turn.rack and isinstance(turn.move, TAKES_A_TURN) and racks.get(turn.player):
        with suppress(RuleError):
            return before.play(replace(turn, rack=racks[turn.player]))
    return after


def _carried(turn: Turn, old: Game, new: Game, judge: Judge | None) -> Turn:
    """`turn`, moved from the end of `old` to that of `new`. A ruling holds only for its words."""
    move = turn.move
    if not isinstance(move, Challenge):
        return turn
    words = _challenged_words(move, new)
    if not words or set(words) == set(_challenged_words(move, old)):
        return turn
    if move.by_list and judge:
        return replace(turn, move=Challenge(judge(words), move.words, by_list=True), agreed=None)
    return replace(turn, move=replace(move, outdated=True), agreed=None)


def _challenged_words(move: Challenge, game: Game) -> tuple[Tiles, ...]:
    play = game.position.last_play
    return play.covered(move.words) if play else ()


def _last_entry(game: Game) -> int:
    """Where the last entry starts: the last racks were entered as one."""
    moves = [turn.move for turn in game.turns]
    start = max(len(moves) - 1, 0)
    while start and all(isinstance(move, LastRack) for move in moves[start - 1 :]):
        start -= 1
    return start
