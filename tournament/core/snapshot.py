"""The facts of a division as one frozen value. Every pairer, report and format works on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import Self

from games.rules.endings import FinalRacks
from games.rules.profiles import NASPA, Profile
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest, new_id
from tournament.core.bracket import SIZES, Bracket, division_title
from tournament.core.plan import Plan
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.ranking import Adjustment, Ranking
from tournament.core.team_rules import TeamRules
from tournament.core.words import NotableWord, Origin

Tags = tuple[tuple[str, str], ...]


class Kind(StrEnum):
    GAME = "game"
    BYE = "bye"
    FORFEIT = "forfeit"  # won if its score is positive, lost if negative
    ABSENCE = "absence"
    HALF_BYE = "half-bye"  # half a win and half a loss


_LABELS = {
    Kind.GAME: phrase("Game"),
    Kind.BYE: phrase("Bye"),
    Kind.ABSENCE: phrase("Not playing"),
    Kind.HALF_BYE: phrase("Half-point bye"),
}


class Start(StrEnum):
    A = "a"
    B = "b"
    DRAW = "draw"  # the players draw tiles
    UNKNOWN = "unknown"  # nobody wrote it down
    RULE = "rule"  # left to the priority rule, which `starts.py` works out


class Source(StrEnum):
    TYPED = "typed"
    RACKS = "racks"
    RECORD = "record"


@dataclass(frozen=True)
class Player:
    number: int  # from 1 within the division; never changes, and may have gaps
    name: str
    rating: int = 0  # 0 is unrated
    group: str = ""  # the prize class
    team: str = ""
    member: str = ""
    contact: str = ""  # for directors' eyes only
    career_games: int | None = None
    checked_in: bool = False
    withdrawn: bool = False
    away: tuple[int, ...] = ()  # rounds off
    left_out: int | None = None  # the one of them that is only for want of a tick at check-in
    missed_score: int | None = None  # for each round missed; None to follow the profile
    table: int | None = None  # a fixed table
    tags: Tags = ()  # tsh's other tags, kept for export; one of them is the handicap
    person: str = field(default_factory=new_id, compare=False)  # the same across a season
    out_from: int | None = None  # the first round of a withdrawal; None for every round
    half_byes: tuple[int, ...] = ()  # those of the rounds off that earn half a win
    adjustments: tuple[Adjustment, ...] = ()
    age: int | None = None  # for directors' eyes only, as is the grade
    grade: int | None = None
    deviation: float | None = None  # of the rating, in the systems that have one
    last_played: date | None = None  # their last rated event
    playoff_from: int | None = None  # the first round that a seed sits out; derived, never stored
    note: str = ""  # for directors' eyes only
    spelling: str = ""  # the name for a file that cannot hold it as it is

    def __post_init__(self) -> None:
        if not self.withdrawn:
            object.__setattr__(self, "out_from", None)

    def gone_by(self, number: int) -> bool:
        return self.withdrawn and number >= (self.out_from or 1)

    def in_playoff_by(self, number: int) -> bool:
        return self.playoff_from is not None and number >= self.playoff_from

    def plays_in(self, number: int) -> bool:
        return not (self.gone_by(number) or number in self.away or self.in_playoff_by(number))


@dataclass(frozen=True, slots=True)
class PairingRow:
    """A row of a round. Only a `Kind.GAME` has `b`; any other has its spread in `score_a`."""

    a: int
    b: int | None = None
    score_a: int | None = None
    score_b: int | None = None
    kind: Kind = Kind.GAME
    table: int | None = None
    assigned: Start = Start.RULE
    started: Start = Start.UNKNOWN  # A or B, once somebody says who really did
    source: Source = Source.TYPED
    racks: FinalRacks | None = None
    record: str | None = None  # the id of the recorded game
    reasons: tuple[Phrase, ...] = ()  # why the pairer chose it
    id: str = field(default_factory=new_id, compare=False)
    drawn: str = ""  # the tiles of the site's draw that gave `assigned`, A's first: "C M"
    words: tuple[NotableWord, ...] = ()

    @classmethod
    def alone(cls, player: int, score: int, kind: Kind | None = None) -> Self:
        """A row with no opponent. Unless it is given, the sign of the score tells the kind."""
        by_sign = Kind.BYE if score > 0 else Kind.FORFEIT if score < 0 else Kind.ABSENCE
        return cls(player, score_a=score, kind=kind or by_sign)

    @property
    def players(self) -> tuple[int, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)

    @property
    def played(self) -> bool:
        """Two players, and a result."""
        return self.score_b is not None

    @property
    def open(self) -> bool:
        """Two players, and no result yet."""
        return self.score_a is None

    @property
    def version(self) -> str:
        """What a writer must have seen to be allowed to change the result."""
        details = (self.started.value, self.racks) if self.played else ()
        return digest(self.a, self.b, self.score_a, self.score_b, *details)

    @property
    def label(self) -> Phrase:
        """What kind of row this is, in words."""
        if self.kind is Kind.FORFEIT:
            return phrase("Forfeit win") if (self.score_a or 0) > 0 else phrase("Forfeit")
        return _LABELS[self.kind]

    def opponent(self, player: int) -> int | None:
        return self.b if player == self.a else self.a

    def scores(self, player: int) -> tuple[int, int]:
        """The player's score and the opponent's, with 0 where there is none."""
        a, b = self.score_a or 0, self.score_b or 0
        return (a, b) if player == self.a else (b, a)


@dataclass(frozen=True)
class Round:
    number: int
    games: tuple[PairingRow, ...] = ()
    published: bool = True
    system: str = ""
    basis: str = field(default="", compare=False)  # what it was paired from: see `pairing.basis`

    @cached_property
    def by_player(self) -> dict[int, PairingRow]:
        return {player: game for game in self.games for player in game.players}

    @cached_property
    def open_games(self) -> tuple[PairingRow, ...]:
        return tuple(game for game in self.games if game.open)

    @cached_property
    def public(self) -> Self:
        """Without the pairer's reasons, and without words that are only claimed."""

        def bare(game: PairingRow) -> PairingRow:
            words = tuple(word for word in game.words if word.origin is not Origin.CLAIMED)
            return replace(game, reasons=(), words=words) if game.reasons or game.words else game

        return replace(self, games=tuple(map(bare, self.games)), basis="")

    def swapping(self, old: Iterable[PairingRow], new: Iterable[PairingRow]) -> Self:
        """With the rows `new` in place of the rows `old`, in table order."""
        gone = {game.id for game in old}
        games = [*(game for game in self.games if game.id not in gone), *new]
        return replace(self, games=in_table_order(games))


@dataclass(frozen=True)
class Snapshot:
    name: str
    players: tuple[Player, ...] = ()  # by number
    rounds: tuple[Round, ...] = ()  # numbered from 1, with no gap; drafts come last
    length: int | None = None  # None while the number of rounds is open
    profile: Profile = NASPA  # the event's
    caps: tuple[int, ...] = ()  # spread caps by round; the last one repeats
    rating_system: str = "nsa2008"
    plan: Plan = field(default_factory=Plan)
    prize_list: PrizeList = field(default_factory=PrizeList)
    ranking: Ranking = field(default_factory=Ranking)
    team_rules: TeamRules = field(default_factory=TeamRules)  # the event's
    first_day: date | None = field(default=None, compare=False)  # the event's
    club: bool = field(default=False, compare=False)  # the event is a club night
    playoff_size: int | None = None  # as the director announced it; see `playoff_to_come`
    bracket: Bracket | None = None  # only a playoff has one
    playoff: "Snapshot | None" = field(default=None, compare=False, repr=False)  # it is seeded here
    # The event's other divisions, for seating games. `load` leaves them out; see `load_in_room`.
    others: tuple["Snapshot", ...] = field(default=(), compare=False, repr=False)

    @property
    def title(self) -> Phrase:
        return division_title(self.name, playoff=bool(self.bracket))

    @property
    def playoff_to_come(self) -> int:
        """The size of a playoff that is yet to begin, as far as the field allows it, or 0."""
        if self.playoff or self.club or not self.playoff_size:
            return 0
        most = min(self.playoff_size, sum(not player.withdrawn for player in self.players))
        return max((size for size in SIZES if size <= most), default=0)

    @property
    def without_playoff(self) -> Self:
        """With none to come either, if it had one."""
        return replace(self, playoff=None, playoff_size=None) if self.playoff else self

    @cached_property
    def by_number(self) -> dict[int, Player]:
        return {player.number: player for player in self.players}

    @cached_property
    def adjusted(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.adjustments)

    @cached_property
    def public(self) -> Self:
        """Without drafts."""
        return self.after(sum(round_.published for round_ in self.rounds))

    @property
    def current(self) -> int:
        """The first published round with a game still out, else the last published, else 0."""
        rounds = self.public.rounds
        return next((round_.number for round_ in rounds if round_.open_games), len(rounds))

    def round(self, number: int) -> Round:
        return self.rounds[number - 1]

    def after(self, number: int) -> Self:
        """As if no later round had been paired."""
        return self if number >= len(self.rounds) else replace(self, rounds=self.rounds[:number])

    def games(self) -> Iterator[tuple[int, PairingRow]]:
        """Every row with the number of its round, in round order."""
        return ((round_.number, game) for round_ in self.rounds for game in round_.games)

    def cap(self, number: int) -> int | None:
        return self.caps[min(number, len(self.caps)) - 1] if self.caps else None

    def missed(self, player: Player, number: int = 0) -> PairingRow:
        """The row that `player` gets for missing round `number`, or else any round."""
        if player.in_playoff_by(number):
            return PairingRow.alone(player.number, 0)
        if number in player.half_byes and number in player.away and not player.gone_by(number):
            return PairingRow.alone(player.number, 0, Kind.HALF_BYE)
        usual = -self.profile.forfeit_spread if self.profile.missed_is_forfeit else 0
        score = usual if player.missed_score is None else player.missed_score
        return PairingRow.alone(player.number, score)

    def with_round(self, round_: Round) -> Self:
        """With `round_` added, or in place of the round of its number."""
        before, later = self.rounds[: round_.number - 1], self.rounds[round_.number :]
        return replace(self, rounds=(*before, round_, *later))

    def with_game(self, number: int, game: PairingRow) -> Self:
        """With `game` added to round `number`, or in place of the row of its id."""
        return self.with_round(self.round(number).swapping([game], [game]))

    def with_players(self, *players: Player) -> Self:
        """With `players` added, or in place of those of their numbers."""
        merged = self.by_number | {player.number: player for player in players}
        return replace(self, players=tuple(merged[number] for number in sorted(merged)))


@dataclass(frozen=True)
class Tournament:
    """A whole event, as the formats read and write it."""

    name: str
    divisions: tuple[Snapshot, ...]  # the main ones; each has its own `playoff`
    first_day: date | None = None
    last_day: date | None = None
    tags: Tags = ()  # tsh settings that mean nothing here, kept for export

    @property
    def profile(self) -> Profile:
        return self.divisions[0].profile


def in_table_order(games: Iterable[PairingRow]) -> tuple[PairingRow, ...]:
    return tuple(sorted(games, key=lambda g: (g.b is None, g.table is None, g.table or 0, g.a)))
