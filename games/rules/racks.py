"""What a record proves of its racks. No tile is made up."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from games.rules.game import Game
from games.rules.position import Position
from games.rules.steps import Step
from games.rules.turns import Challenge, Exchange, LastRack, Play, Recycle, Tiles, is_penalty


@dataclass
class _Rack:
    """A player's tiles, from one change of them to the next."""

    size: int
    tiles: Counter[str] = field(default_factory=Counter)
    used: Tiles = ()  # by the move that changed it; none if they are not known
    refilled: bool = True

    def add(self, tiles: Counter[str]) -> None:
        if (both := self.tiles | tiles).total() <= self.size:  # else the record contradicts itself
            self.tiles = both


def proven_racks(game: Game) -> list[Tiles]:
    """For each step, the tiles that its scorer must have held; for a penalty, at the end."""
    held: list[list[_Rack]] = [[_Rack(size)] for size in game.after(0).position.held]
    at_steps = list(_follow(game, held))
    for seat, racks in enumerate(held):
        racks[-1].add(Counter(_last_tiles(game, seat)))
        for rack, later in reversed(list(pairwise(racks))):
            if not rack.refilled:
                rack.add(later.tiles + Counter(rack.used))
        for rack, later in pairwise(racks):
            if rack.used:
                later.add(rack.tiles - Counter(rack.used))
    return [
        tuple((held[turn.player][-1] if is_penalty(turn.move) else rack).tiles.elements())
        for turn, rack in zip(game.turns, at_steps, strict=True)
    ]


def positions_before(game: Game) -> list[Position]:
    return [game.after(0).position, *(step.position for step in game.steps)][:-1]


def withdraws(step: Step) -> bool:
    return isinstance(step.turn.move, Challenge) and not step.turn.move.stands and not step.problem


def _follow(game: Game, held: list[list[_Rack]]) -> Iterator[_Rack]:
    """Add what each step shows to `held`, and yield its scorer's rack."""
    for place, (step, before) in enumerate(zip(game.steps, positions_before(game), strict=True)):
        player, move = step.turn.player, step.turn.move
        rack = held[player][-1]
        if not step.problem:
            rack.add(Counter(step.turn.rack))
            rack.add(Counter(step.used))
        if isinstance(move, LastRack) and not move.gained:
            rack.add(Counter(move.tiles))
        yield held[step.scorer][-1]
        taken_back = any(map(withdraws, game.steps[place + 1 : place + 2]))
        if step.problem or (isinstance(move, Play | Exchange | Recycle) and not taken_back):
            rack.used = step.used
            rack.refilled = not (step.laid and before.bag == 0)
            held[player].append(_Rack(step.position.held[player]))


def _last_tiles(game: Game, seat: int) -> Tiles:
    """Once one of two players has gone out, the other holds whatever is off the board."""
    position = game.position
    if position.went_out is None or len(game.players) > 2:
        return game.racks[seat] if game.racks else ()
    stated = (t.move.tiles for t in game.turns if isinstance(t.move, LastRack) and t.move.gained)
    return () if seat == position.went_out else next(stated, ()) or position.unseen_tiles
