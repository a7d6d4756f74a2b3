"""What the API sends. Within a version, fields are added but never renamed or taken away."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

Position = Annotated[int, Field(description="Names the division in addresses.")]
Round = Annotated[int, Field(description="From 1; 0 before the first round is published.")]


class Listed(BaseModel):
    slug: str = Field(description="Names the event in addresses.")
    name: str
    first_day: date | None
    last_day: date | None


class Events(BaseModel):
    count: int = Field(description="How many public events there are in all.")
    events: list[Listed]


class Division(BaseModel):
    position: Position
    name: str
    players: int
    length: int | None = Field(description="The rounds scheduled, or null while that is open.")
    published: int = Field(description="The rounds whose pairings are out.")
    current: int = Field(description="The round that the room is playing, or else the last.")


class Event(Listed):
    divisions: list[Division]


class Player(BaseModel):
    number: int = Field(description="Within the division. It never changes.")
    name: str
    rating: int | None = Field(description="Before the event; null if unrated.")
    prize_class: str | None
    team: str | None
    withdrawn: bool


class Standing(BaseModel):
    rank: int = Field(description="Shared by players who are level: 1, 2, 2, 4.")
    player: Player
    wins: float = Field(description="A tie is half a win and half a loss.")
    losses: float
    spread: int = Field(description="After any spread cap.")
    firsts: int
    seconds: int


class Standings(BaseModel):
    round: Round
    standings: list[Standing]


class Side(BaseModel):
    number: int
    name: str
    score: int | None = Field(
        description="Null while the game is out. With no opponent, the spread."
    )


class Pairing(BaseModel):
    round: int
    table: int | None
    kind: Literal["game", "bye", "forfeit", "absence"]
    players: list[Side] = Field(description="Two in a game, otherwise one.")
    start: Literal["first", "draw", "unknown"] | None = Field(
        description="“first”: the first of “players” starts. “draw”: they draw tiles."
    )
    game: str | None = Field(description="The id of the game's record, move by move, if any.")


class Pairings(BaseModel):
    round: Round
    pairings: list[Pairing]


class Results(BaseModel):
    results: list[Pairing]


class Turn(BaseModel):
    player: int = Field(description="Whose score it changes: an index into “players”, from 0.")
    kind: str = Field(description="Such as play, pass, exchange, challenge or last-rack.")
    move: str = Field(description="As an annotator types it, such as 8D WINTER.")
    rack: str = Field(description="Empty until the game is over, and where nobody wrote it down.")
    points: int
    total: int


class Game(BaseModel):
    players: list[str] = Field(description="In the order of play.")
    scores: list[int]
    finished: bool
    board: dict[str, str] = Field(description="Tiles by square. A small letter is a blank.")
    turns: list[Turn]
