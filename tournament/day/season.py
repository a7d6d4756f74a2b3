"""A season's table: the club nights of each person, added up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tournament.core.snapshot import Snapshot
from tournament.core.standings import credit


@dataclass
class Total:
    name: str = ""
    rank: int = 0
    nights: set[int] = field(default_factory=set)
    wins: float = 0
    losses: float = 0
    spread: int = 0
    scores: list[int] = field(default_factory=list)

    @property
    def key(self) -> tuple[float, float, int]:
        return -self.wins, self.losses, -self.spread

    @property
    def attended(self) -> int:
        return len(self.nights)

    @property
    def average(self) -> int:
        return round(sum(self.scores) / len(self.scores))

    @property
    def high(self) -> int:
        return max(self.scores)


def season_table(nights: Iterable[Sequence[Snapshot]]) -> list[Total]:
    """Played games only, from each night's divisions. A person has the name of their last night."""
    totals: dict[str, Total] = {}
    for night, divisions in enumerate(nights):
        for division in divisions:
            _add(totals, night, division.public)
    table = sorted(totals.values(), key=lambda total: (total.key, total.name))
    for place, total in enumerate(table):
        level = place > 0 and total.key == table[place - 1].key
        total.rank = table[place - 1].rank if level else place + 1
    return table


def _add(totals: dict[str, Total], night: int, division: Snapshot) -> None:
    for number, game in division.games():
        for player in map(division.by_number.__getitem__, game.players if game.played else ()):
            wins, losses, spread = credit(game, player.number, division.cap(number))
            total = totals.setdefault(player.person, Total())
            total.name = player.name
            total.nights.add(night)
            total.wins += wins
            total.losses += losses
            total.spread += spread
            total.scores.append(game.scores(player.number)[0])
