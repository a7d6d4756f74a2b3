"""Who is in the running for each kind of prize, the best first."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, Self

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.text import fold
from tournament.core import statistics
from tournament.core.prize_list import Prize, PrizeKind
from tournament.core.ratings import Ratings
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import Standing, standings
from tournament.core.statistics import Feat, Team

_FEATS = {
    PrizeKind.HIGH_GAME: statistics.HIGH_GAME,
    PrizeKind.HIGH_LOSS: statistics.HIGH_LOSS,
    PrizeKind.UPSET: statistics.UPSET,
}


class Contest(NamedTuple):
    """What the prizes for first, second and so on of one thing have in common."""

    kind: PrizeKind
    group: str
    rounds: tuple[int, int] | None
    name: str

    @classmethod
    def of(cls, prize: Prize) -> Self:
        kind = PrizeKind.PLACE if prize.kind is PrizeKind.CLASS else prize.kind
        name = prize.text if kind is PrizeKind.OTHER else ""
        return cls(kind, fold(prize.group), prize.rounds, name)


class Entrant(NamedTuple):
    """A player, or a team. Entrants of equal `merit` are tied."""

    name: str
    players: tuple[Player, ...]
    merit: int = 0
    feat: Phrase | None = None

    @property
    def numbers(self) -> set[int]:
        return {player.number for player in self.players}


def entrants(division: Snapshot, contest: Contest) -> list[Entrant]:
    if contest.rounds:
        first, last = contest.rounds
        rounds = (r if first <= r.number <= last else replace(r, games=()) for r in division.rounds)
        division = replace(division, rounds=tuple(rounds))
    eligible = {
        number
        for _round, game in division.games()
        if game.played
        for number in game.players
        if not contest.group or fold(division.by_number[number].group) == contest.group
    }
    return [entrant for entrant in _ranking(division, contest.kind) if entrant.numbers & eligible]


def _ranking(division: Snapshot, kind: PrizeKind) -> Iterator[Entrant]:
    if kind is PrizeKind.PLACE:
        for row in standings(division):
            yield Entrant(row.player.name, (row.player,), -row.rank, _record(row))
    elif kind is PrizeKind.TEAM:
        for team in statistics.team_standings(standings(division)):
            yield Entrant(team.name, team.players, -team.rank, _record(team))
    elif kind is PrizeKind.PERFORMANCE:
        yield from sorted(_performers(division), key=lambda entrant: -entrant.merit)
    elif kind in _FEATS:
        yield from _best_games(division, _FEATS[kind])


def _record(row: Standing | Team) -> Phrase:
    wins, losses, spread = f"{row.wins:g}", f"{row.losses:g}", f"{row.spread:+d}"
    return phrase("%(wins)s–%(losses)s, spread %(spread)s", wins=wins, losses=losses, spread=spread)


def _performers(division: Snapshot) -> Iterator[Entrant]:
    """Rated players with half the games or more: one lucky win is no performance."""
    table = Ratings(replace(division, rating_system="none")).table()
    most = max((row.games for row in table), default=0)
    for player, games, _wins, _expected, performance, _estimate in table:
        if performance is not None and player.rating and 2 * games >= most:
            feat = phrase(
                "rated %(rating)d, played like %(performance)d",
                rating=player.rating,
                performance=performance,
            )
            yield Entrant(player.name, (player,), performance - player.rating, feat)


def _best_games(division: Snapshot, feat: Feat) -> Iterator[Entrant]:
    """Each player once, with their best game."""
    seen = set()
    for side in feat.ranking(statistics.sides(division)):
        if side.player.number not in seen:
            seen.add(side.player.number)
            yield Entrant(side.player.name, (side.player,), feat.merit(side), feat.tell(side))
