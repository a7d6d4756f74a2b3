"""A round as the director reads it: each row with its players, starter first."""

from dataclasses import dataclass, replace

from tournament.core.overview import distinct_names
from tournament.core.snapshot import Game, Player, Snapshot
from tournament.core.starts import Call, Starts


@dataclass(frozen=True)
class Posting:
    round: int
    game: Game
    call: Call | None  # None for a row with no opponent
    players: tuple[Player, ...]

    @property
    def scores(self) -> tuple[int, int]:
        return self.game.scores(self.players[0].number)


def told_apart(division: Snapshot) -> Snapshot:
    """For the desk's eyes only, never to be stored: namesakes get distinct names."""
    called = distinct_names(division.players)
    renamed = (
        replace(p, name=called[p.number]) for p in division.players if called[p.number] != p.name
    )
    return division.with_players(*renamed)


def sheet(division: Snapshot, *numbers: int) -> list[Posting]:
    calls = Starts(division.after(max(numbers, default=0))).calls
    lines = []
    for number in numbers:
        for game in division.round(number).games:
            call = calls.get(game.id)
            order = call.order(game) if call else game.players
            lines.append(Posting(number, game, call, tuple(division.by_number[n] for n in order)))
    return lines
