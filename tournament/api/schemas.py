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
    venue: str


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
    has_playoff: bool


class Photo(BaseModel):
    division: Position
    number: int = Field(description="The player's, within the division.")
    path: str = Field(description="Of a square WebP on this site. A new photo has a new path.")


class Event(Listed):
    logo: str | None = Field(description="The path of a PNG on this site.")
    photos: list[Photo] = Field(description="Of the players who have one.")
    description: str = Field(description="Plain text. An empty line begins a paragraph.")
    divisions: list[Division]


class Player(BaseModel):
    number: int = Field(description="Within the division. It never changes.")
    name: str
    rating: int | None = Field(description="Before the event; null if unrated.")
    prize_class: str | None
    team: str | None
    withdrawn: bool


class Adjustment(BaseModel):
    round: int = Field(description="It counts from this round on. 0 is a record carried in.")
    wins: float
    losses: float
    spread: int
    points: int
    reason: str


Outcome = Literal["won", "lost", "tied"]


class Fixture(BaseModel):
    """One player's round."""

    round: int
    table: int | None
    opponent: int | None = Field(description="A player's number. Null for a bye or a forfeit.")


class LastResult(Fixture):
    outcome: Outcome
    score: int = Field(description="With no opponent, the spread.")
    opponent_score: int | None


class Standing(BaseModel):
    rank: int = Field(description="Shared by players who are level: 1, 2, 2, 4.")
    player: Player
    wins: float = Field(description="A tie is half a win and half a loss.")
    losses: float
    spread: int = Field(description="After any spread cap, unless that is only for ranking.")
    firsts: int
    seconds: int
    ranked_on: dict[str, float | None] = Field(
        description="The figure for each key of “ranking”. Null where head to head is skipped."
    )
    adjustments: list[Adjustment] = Field(description="The record includes them already.")
    movement: int | None = Field(
        description="Places gained since the round before; negative if lost. "
        "Null after round 1, for a newcomer, and while the player's own game is out."
    )
    form: list[Outcome] = Field(description="The last five results, the latest last.")
    last: LastResult | None
    next: Fixture | None = Field(description="The game that is out or to come, or a posted bye.")
    clinched: Literal["first", "prize"] | None = Field(
        description="First place alone, or a place that wins a prize, once that is certain."
    )


class PrizeLine(BaseModel):
    places: int = Field(description="The places that win a prize, or go to the playoff.")
    above: int = Field(description="Rows above the line: more, where the last place is shared.")
    playoff: bool


class Counted(BaseModel):
    round: int = Field(description="The last round that has a result in, or 0.")
    games_out: int = Field(description="Games up to that round that have no result yet.")
    next_byes: bool = Field(description="Whether the next round's byes and forfeits count already.")


class Standings(BaseModel):
    round: int = Field(description="The round that play has reached. It may have no result yet.")
    counted: Counted = Field(description="What the records hold. Head a table with this.")
    ranking: list[str] = Field(description="The keys that rank, in order, such as “buchholz”.")
    standings: list[Standing]
    prize_line: PrizeLine | None = Field(description="Null where the standings page draws none.")


class Word(BaseModel):
    word: str = Field(description="A small letter is a blank.")
    score: int
    verdict: Literal["acceptable", "phony", "unchecked"] = Field(
        description="By the division's word list; “unchecked” where it has none."
    )


class Side(BaseModel):
    number: int
    name: str
    score: int | None = Field(
        description="Null while the game is out. With no opponent, the spread."
    )
    drew: str | None = Field(
        description="The player's tile, where the site's draw settled the start. “?” is a blank."
    )
    words: list[Word] = Field(description="The player's notable words in this game, best first.")


PairingKind = Literal["game", "bye", "forfeit", "absence"]


class Pairing(BaseModel):
    round: int
    table: int | None
    kind: PairingKind
    half_point: bool = Field(description="A bye that was given as half a win and half a loss.")
    players: list[Side] = Field(description="Two in a game, otherwise one.")
    start: Literal["first", "draw", "unknown"] | None = Field(
        description="“first”: the first of “players” starts. “draw”: they draw tiles."
    )
    start_reason: str | None = Field(description="Why, in English, such as “fewer firsts, 1 to 2”.")
    game: str | None = Field(description="The id of the game's record, move by move, if any.")


class Pairings(BaseModel):
    round: Round
    pairings: list[Pairing]


class Results(BaseModel):
    results: list[Pairing]


class Placing(BaseModel):
    place: int = Field(description="Shared by players who are level, outside a playoff.")
    player: Player
    seed: int | None = Field(description="In the playoff, for those who are in it.")


class Placings(BaseModel):
    placings: list[Placing]


class Seed(BaseModel):
    seed: int
    number: int = Field(description="The player's, within the division.")
    name: str
    wins: float = Field(description="In this series. A tie is half a win.")


class SeriesGame(BaseModel):
    table: int | None
    scores: list[int] | None = Field(
        description="In the order of “players”; null while it is out. For a forfeit, the spreads."
    )
    forfeit: bool
    starter: int | None = Field(description="The seed of the player who starts.")
    game: str | None = Field(description="The id of the game's record, move by move, if any.")


class Series(BaseModel):
    among: int = Field(description="The players that its stage begins with: 4 in a semi-final.")
    third_place: bool
    title: str = Field(description="In English, such as “Semi-final”.")
    length: int = Field(description="In games. A series that ends level on spread too has more.")
    players: list[Seed] = Field(description="Those who are through to it, the higher seed first.")
    games: list[SeriesGame]
    winner: int | None = Field(description="The seed of the player who has won it.")
    decided_by: Literal["wins", "spread", "extra-game", "walkover"] | None


class Playoff(BaseModel):
    size: int
    after: int = Field(description="The round whose standings seeded it.")
    over: bool
    series: list[Series] = Field(description="Stage by stage from the top; third place is last.")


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
