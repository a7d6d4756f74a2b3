"""How a playoff stands.

A playoff is a division with a `Bracket`, whose players are numbered by seed. Only its games are
stored. Two players meet in one series at most, so the series follow from the games.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from tournament.core.bracket import Bracket
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot

_STAGES = {
    16: phrase("Round of 16"),
    8: phrase("Quarter-final"),
    4: phrase("Semi-final"),
    2: phrase("Final"),
}


class SeriesGame(NamedTuple):
    round: int
    rows: tuple[PairingRow, ...]  # the game, or the forfeits that stand in for it
    margin: int | None  # the higher seed's; None while the game is out


@dataclass(frozen=True)
class Series:
    among: int  # the players that its stage begins with
    length: int
    third_place: bool = False
    players: tuple[int, ...] = ()  # those who are through to it, the higher seed first
    games: tuple[SeriesGame, ...] = ()
    since: int = 0  # the last round of the series that lead to it
    walkover: int | None = None  # the winner, where the other withdrew

    @property
    def title(self) -> Phrase:
        return phrase("Third place") if self.third_place else _STAGES[self.among]

    @property
    def length_in_words(self) -> str:
        games = self.length
        if games == 1:
            return _("one game")
        return (_("best of %(games)d") if games % 2 else _("%(games)d games")) % {"games": games}

    def game_title(self, count: int) -> Phrase:
        if count == self.length == 1:
            return self.title
        return phrase("%(stage)s, game %(count)d", stage=self.title, count=count)

    @property
    def margins(self) -> list[int]:
        return [game.margin for game in self.games if game.margin is not None]

    @property
    def wins(self) -> tuple[float, float]:
        won = sum(1 if margin > 0 else 0.5 if margin == 0 else 0 for margin in self.margins)
        return won, len(self.margins) - won

    @property
    def spread(self) -> int:
        return sum(self.margins)

    @property
    def winner(self) -> int | None:
        """Who has more than half its games; if they end level, its spread; then one more game."""
        high, low = self.wins
        out = len(self.games) - len(self.margins)
        if max(high, low) > max(self.length, len(self.games)) / 2:
            return self.players[low > high]
        if len(self.games) >= self.length and not out and self.spread:
            return self.players[self.spread < 0]
        return self.walkover

    @property
    def decided_by(self) -> Literal["wins", "spread", "extra-game", "walkover"] | None:
        if not self.winner:
            return None
        if self.walkover:
            return "walkover"
        if len(self.games) > self.length:
            return "extra-game"
        return "spread" if len(set(self.wins)) == 1 else "wins"

    @property
    def loser(self) -> int | None:
        return self.winner and sum(self.players) - self.winner

    @property
    def due(self) -> bool:
        """Whether its next game can be paired."""
        return len(self.players) == 2 and not self.winner and len(self.margins) == len(self.games)

    @property
    def table(self) -> int | None:
        """Where it was last played."""
        tables = (row.table for game in reversed(self.games) for row in game.rows)
        return next(filter(None, tables), None)

    @property
    def last_round(self) -> int:
        return self.games[-1].round if self.games else self.since


def all_series(playoff: Snapshot) -> list[Series]:
    """Stage by stage from the top of the bracket down, and any match for third place last."""
    bracket = playoff.bracket
    if bracket is None:
        return []
    found: list[Series] = []
    through: list[tuple[int | None, int]] = [(seed, 0) for seed in bracket.draw]
    for length in bracket.games:
        blank = Series(len(through), length)
        stage = [_played(playoff, blank, through[at : at + 2]) for at in range(0, len(through), 2)]
        through = [(series.winner, series.last_round) for series in stage]
        found += stage
    if bracket.third_place:
        losers = [(series.loser, series.last_round) for series in found[-3:-1]]
        found.append(_played(playoff, Series(2, bracket.third_place, third_place=True), losers))
    return found


def is_over(playoff: Snapshot) -> bool:
    return all(series.winner for series in all_series(playoff))


def awaits_playoff(main: Snapshot) -> bool:
    """One is to follow, or is being played."""
    return not is_over(main.playoff) if main.playoff else bool(main.playoff_to_come)


def series_of(playoff: Snapshot, number: int, player: int) -> Series | None:
    """The series that a player's row of round `number` belongs to."""
    theirs = (series for series in all_series(playoff) if player in series.players)
    return next((s for s in theirs if any(game.round == number for game in s.games)), None)


def game_title(snapshot: Snapshot, number: int, game: PairingRow) -> Phrase:
    """What people call a row of round `number`: "Semi-final, game 2", or else "Round 5"."""
    if series := series_of(snapshot, number, game.a):
        return series.game_title(sum(each.round <= number for each in series.games))
    return phrase("Round %(number)s", number=number)


def has_rounds_left(main: Snapshot) -> bool:
    """Whether a division has a round to pair: with a playoff, for those who are not in it.

    An open number of rounds ends with the playoff's seeding, unless a later one has been paired.
    """
    paired = len(main.rounds)
    if not (main.playoff and main.playoff.bracket):
        return paired != main.length
    seeded = main.playoff.bracket.after
    left = paired > seeded if main.length is None else paired < main.length
    return left and sum(player.plays_in(paired + 1) for player in main.players) > 1


def strays(playoff: Snapshot) -> list[tuple[int, PairingRow]]:
    """The rows that belong to no series, each with its round. A stored playoff has none."""
    kept = {row.id for series in all_series(playoff) for game in series.games for row in game.rows}
    return [(number, row) for number, row in playoff.games() if row.id not in kept]


def _played(playoff: Snapshot, blank: Series, through: list[tuple[int | None, int]]) -> Series:
    players = tuple(sorted(seed for seed, _round in through if seed))
    series = replace(blank, players=players, since=max(number for _seed, number in through))
    if len(players) < 2:
        return series
    for round_ in playoff.rounds[series.since :]:
        if not series.winner:
            series = replace(series, games=(*series.games, *_game_in(round_, *players)))
    both = [playoff.by_number[seed] for seed in players]
    if series.winner or not any(player.withdrawn for player in both):
        return series
    last_to_leave = max(both, key=lambda player: (not player.withdrawn, player.out_from or 0))
    over = tuple(game for game in series.games if game.margin is not None)
    return replace(series, games=over, walkover=last_to_leave.number)


def _game_in(round_: Round, high: int, low: int) -> Iterator[SeriesGame]:
    one, other = round_.by_player.get(high), round_.by_player.get(low)
    if one and one is other:
        own, against = one.scores(high)
        yield SeriesGame(round_.number, (one,), None if one.open else own - against)
    elif one and other and one.kind is other.kind is Kind.FORFEIT:
        own, against = one.score_a or 0, other.score_a or 0
        yield SeriesGame(round_.number, (one, other), own if own * against < 0 else 0)


def playoff_of(main: Snapshot) -> tuple[Snapshot, Bracket]:
    if not (main.playoff and main.playoff.bracket):
        raise Refusal(_("Division %(name)s has no playoff.") % {"name": main.name})
    return main.playoff, main.playoff.bracket


def main_numbers(playoff: Snapshot, main: Snapshot) -> dict[int, int]:
    """By seed, the number that the player has in the main division."""
    numbers = {player.person: player.number for player in main.players}
    return {seed.number: numbers[seed.person] for seed in playoff.players}


def with_playoff(snapshot: Snapshot, playoff: Snapshot) -> Snapshot:
    """A main division with its playoff in view. The seeds sit out its later rounds."""
    first = playoff.bracket.after + 1 if playoff.bracket else None
    seeds = {player.person for player in playoff.players}
    marked = [
        replace(player, playoff_from=due)
        for player in snapshot.players
        if player.playoff_from != (due := first if player.person in seeds else None)
    ]
    return replace(snapshot.with_players(*marked) if marked else snapshot, playoff=playoff)
