"""The score sheet in words, and the recount."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.pictures import winners
from games.rules import Game
from games.rules.notation import write_move
from games.rules.profiles import Penalty
from games.rules.steps import Step
from games.rules.turns import (
    Adjustment,
    Award,
    Challenge,
    Exchange,
    LastRack,
    Loss,
    Overtime,
    Pass,
    Play,
    Recycle,
)
from lexicon.tiles import spell


@dataclass(frozen=True)
class SheetRow:
    """A turn as the sheet's table has it."""

    number: str
    text: str
    rack: str
    points: int
    differs: bool
    totals: tuple[str, ...]  # filled for the player whose score it changes
    state: str
    typed: str  # for the annotator, the line that amends it
    link: str  # for anyone else, the address that steps to it
    current: bool


@dataclass(frozen=True)
class Line:
    """One turn of a game, in words."""

    game: Game
    place: int

    @property
    def step(self) -> Step:
        return self.game.steps[self.place]

    @property
    def number(self) -> str:
        return str(self.place + 1)

    @property
    def name(self) -> str:
        return self.game.players[self.step.scorer]

    def row(self, typed: str = "", link: str = "", current: bool = False) -> SheetRow:
        step, scores = self.step, enumerate(self.step.position.agreed)
        later = (
            s.turn.move for s in self.game.steps[self.place + 1 : self.place + 2] if not s.problem
        )
        withdrawn = any(isinstance(move, Challenge) and not move.stands for move in later)
        return SheetRow(
            number=self.number,
            text=self.text,
            rack=spell(step.turn.rack),
            points=step.agreed,
            differs=step.agreed != step.points,
            totals=tuple(str(score) if seat == step.scorer else "" for seat, score in scores),
            state="conflict" if step.problem else "withdrawn" if withdrawn else "",
            typed=typed,
            link=link,
            current=current,
        )

    @property
    def words(self) -> list[tuple[str, int]]:
        words = self.step.laid.words if self.step.laid else ()
        return [(spell(word.tiles), word.points) for word in words]

    @property
    def blanks(self) -> list[str]:
        """The letters that the play's new blanks stand for."""
        tiles = self.step.laid.tiles.values() if self.step.laid else ()
        return [tile.upper() for tile in tiles if tile.islower()]

    @property
    def text(self) -> str:
        match move := self.step.turn.move:
            case Play():
                return f"{move.at} {_in_full(move)}"
            case Pass():
                return _("Pass")
            case Exchange():
                return _exchange(move)
            case Challenge():
                return self._challenge(move)
            case Recycle():
                return _("Took the blank from %(square)s") % {"square": move.square}
            case LastRack():
                return self._last_rack(move)
            case Loss(on_time=True) if self.step.position.overtime_of(self.step.scorer):
                return _("Lost on time, less the overtime above")
            case Overtime() | Award() | Loss():
                return _adjustment(move)
            case _:
                return move.text or "?"

    def _challenge(self, move: Challenge) -> str:
        # The words are named only where they stand, so none is ever shown to have failed.
        if not move.stands:
            return _("Challenged off")
        values = {"words": ", ".join(map(spell, move.words))}
        text = _("Challenged %(words)s: stands") % values if move.words else _("Challenged: stands")
        if self.game.profile.penalty is Penalty.LOSE_TURN and self.step.position.went_out is None:
            return _("%(challenge)s, turn lost") % {"challenge": text}
        return text

    def _last_rack(self, move: LastRack) -> str:
        tiles = move.tiles or (() if self.step.problem else self.step.position.unseen_tiles)
        values = {"tiles": spell(tiles), "value": self.game.profile.tiles.value(tiles)}
        if not move.gained:
            return _("Left with %(tiles)s") % values
        if self.step.points == values["value"]:
            return _("Went out: %(tiles)s") % values
        return _("Went out: %(tiles)s, 2 × %(value)d") % values


def _in_full(play: Play) -> str:
    """With the tiles played through in round brackets: TRA(I)N."""
    parts = [spell([tile]) for tile in play.word]
    for place in play.through:
        parts[place] = f"({parts[place]})"
    return "".join(parts).replace(")(", "")


def _adjustment(move: Adjustment) -> str:
    match move:
        case Overtime():
            return _("Overtime, %(time)s") % {"time": write_move(move)}
        case Loss():
            return _("Lost on time") if move.on_time else _("Resigned")
        case Award(reason="penalty"):
            return _("Director’s penalty")
    return _("Overtime") if move.reason == "time" else _("Challenge bonus")


def _exchange(move: Exchange) -> str:
    if move.tiles:
        return _("Exchanged %(tiles)s") % {"tiles": spell(move.tiles)}
    text = ngettext("Exchanged %(count)d tile", "Exchanged %(count)d tiles", move.count)
    return text % {"count": move.count}


def sheet(game: Game, start: int = 0, stop: int | None = None) -> list[Line]:
    return [Line(game, place) for place in range(len(game.steps))[start:stop]]


@dataclass(frozen=True)
class Recount:
    """Where the scores that the players agreed are not those that the board gives."""

    game: Game

    @cached_property
    def lines(self) -> list[Line]:
        return [line for line in sheet(self.game) if line.step.agreed != line.step.points]

    @property
    def verdict(self) -> str:
        agreed, counted = map(self._leaders, (self.game.position.agreed, self.game.scores))
        values = {"agreed": agreed, "counted": counted}
        if winners(self.game.position.agreed) == winners(self.game.scores):
            return _("The winner is the same either way: %(agreed)s.") % values
        return _("The winner changes: %(agreed)s as agreed, %(counted)s by the board.") % values

    def _leaders(self, scores: tuple[int, ...]) -> str:
        names = [self.game.players[seat] for seat in winners(scores)]
        return names[0] if len(names) == 1 else _("a tie")
