"""What a record holds. `kind` tells the moves apart once they are JSON."""

from dataclasses import dataclass, field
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
    """Points from a GCG file, which does not say by what rule they were given."""

    reason: Literal["challenge", "time"]
    points: int
    kind: Literal["award"] = field(default="award", repr=False)


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A line of a file that made no sense, kept so that someone can mend it."""

    text: str
    reason: str
    kind: Literal["unreadable"] = field(default="unreadable", repr=False)


Move = Play | Pass | Exchange | Challenge | Recycle | LastRack | Overtime | Award | Unreadable
TAKES_A_TURN = (Play, Pass, Exchange, Unreadable)


@dataclass(frozen=True, slots=True)
class Turn:
    player: int  # from 0
    move: Move
    rack: Tiles = ()  # as much of it as is known
    agreed: int | None = None  # what the players scored it, where the board gives something else
    note: str = ""
