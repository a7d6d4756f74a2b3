"""What a record holds. `kind` tells the moves apart once they are JSON."""

from dataclasses import dataclass, field, replace
from typing import Literal

Tiles = tuple[str, ...]
THROUGH = "."  # in a word: whichever tile is on that square already


@dataclass(frozen=True, slots=True)
class Play:
    at: str  # 8D is across, D8 is down
    word: Tiles  # small letters are blanks
    through: tuple[int, ...] = ()  # the places in `word` that must be on the board already
    kind: Literal["play"] = field(default="play", repr=False)


@dataclass(frozen=True, slots=True)
class Pass:
    kind: Literal["pass"] = field(default="pass", repr=False)


@dataclass(frozen=True, slots=True)
class Exchange:
    count: int
    tiles: Tiles = ()  # where they are known
    kind: Literal["exchange"] = field(default="exchange", repr=False)


@dataclass(frozen=True, slots=True)
class Challenge:
    """Of the play just made. The turn's player is the challenger."""

    stands: bool
    words: tuple[Tiles, ...] = ()  # none for the whole play
    by_list: bool = False  # the word list ruled, not a human judge
    outdated: bool = False  # the play has been amended since, so a new ruling is needed
    kind: Literal["challenge"] = field(default="challenge", repr=False)


@dataclass(frozen=True, slots=True)
class Recycle:
    """The house rule: the real tile goes on `square`, and its blank comes back to the rack."""

    square: str
    kind: Literal["recycle"] = field(default="recycle", repr=False)


@dataclass(frozen=True, slots=True)
class LastRack:
    """Unplayed tiles: the others', for the player who went out, or else the player's own."""

    gained: bool
    tiles: Tiles = ()  # none for "all the unseen tiles"
    kind: Literal["last-rack"] = field(default="last-rack", repr=False)


@dataclass(frozen=True, slots=True)
class Overtime:
    seconds: int
    kind: Literal["overtime"] = field(default="overtime", repr=False)


@dataclass(frozen=True, slots=True)
class Award:
    """Points that no rule here works out: a director's penalty, or a line of a GCG file."""

    reason: Literal["challenge", "time", "penalty"]
    points: int
    kind: Literal["award"] = field(default="award", repr=False)


@dataclass(frozen=True, slots=True)
class Loss:
    """The turn's player resigns or loses on time, which ends the game whatever the scores."""

    on_time: bool = False
    kind: Literal["loss"] = field(default="loss", repr=False)


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A line of a file that made no sense, kept so that someone can mend it."""

    text: str
    reason: str
    kind: Literal["unreadable"] = field(default="unreadable", repr=False)


Adjustment = Overtime | Award | Loss  # points that do not come from tiles
Move = Play | Pass | Exchange | Challenge | Recycle | LastRack | Adjustment | Unreadable
TAKES_A_TURN = (Play, Pass, Exchange, Unreadable)


def is_penalty(move: Move) -> bool:
    """Does it only take points off a player, whoever's turn it is?"""
    return move.reason != "challenge" if isinstance(move, Award) else type(move) in (Overtime, Loss)


@dataclass(frozen=True, slots=True)
class Turn:
    player: int  # from 0
    move: Move
    rack: Tiles = ()  # as much of it as is known
    agreed: int | None = None  # what the players scored it, where the board gives something else
    note: str = ""


@dataclass(frozen=True, slots=True)
class Headers:
    """What a GCG file says beside its players and its turns."""

    description: str = ""
    id: str = ""
    lexicon: str = ""
    game_type: str = ""
    note: str = ""  # before the first turn
    racks: tuple[Tiles, ...] = ()  # by seat, as they were held when the file stopped
    after: int = 0  # so many turns, if there are racks
    typed_after: tuple[str, ...] = ()  # or, if they were typed ahead, each seat's `Game.spent` then


def is_personal(move: Move) -> bool:
    """Was it entered against a person by name? A file's time line belongs to a seat."""
    return move.reason == "penalty" if isinstance(move, Award) else is_penalty(move)


def for_swapped_seats(turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """The turns of two players who trade seats. Each takes their own penalties along."""
    return tuple(replace(t, player=1 - t.player) if is_personal(t.move) else t for t in turns)
