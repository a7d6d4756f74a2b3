"""Standings: more wins, then fewer losses, then more spread."""

from collections.abc import Iterator
from dataclasses import dataclass

from tournament.core.settled import remembered, settled
from tournament.core.snapshot import Game, Player, Snapshot
from tournament.core.starts import Starts


@dataclass(slots=True)
class Standing:
    player: Player
    rank: int = 0
    wins: float = 0
    losses: float = 0
    spread: int = 0
    firsts: int = 0
    seconds: int = 0

    @property
    def key(self) -> tuple[float, float, int]:
        """Sorts the best first. Equal keys share a rank."""
        return -self.wins, self.losses, -self.spread


Rows = dict[int, Standing]  # by player number


def credit(game: Game, player: int, cap: int | None) -> tuple[float, float, int]:
    """The wins, losses and spread that one row gives one of its players."""
    own, other = game.scores(player)
    margin = own - other
    if margin == 0:
        return (0.5, 0.5, 0) if game.played else (0, 0, 0)
    spread = margin if cap is None else max(-cap, min(cap, margin))
    return (1, 0, spread) if margin > 0 else (0, 1, spread)


def counted(division: Snapshot) -> Snapshot:
    """The rounds that standings count: the published ones, less those paired ahead of play.

    So a bye in a later round of a round robin is not a win yet.
    """
    rounds = division.public.rounds
    last_played = (r.number for r in reversed(rounds) if any(game.played for game in r.games))
    return division.after(max(next(last_played, 0), division.current))


def standings(division: Snapshot) -> list[Standing]:
    """Everyone, best first; those who share a rank come by rating."""
    division = counted(division)
    taken, done = Starts(division).taken, settled(division)
    rows = _carried(_settled_totals(division.after(done)))
    for round_ in division.rounds[done:]:
        _add_round(division, round_.number, rows)
    for number, row in rows.items():
        row.firsts, row.seconds = taken[number]
    return _ranked(rows)


def standings_by_round(division: Snapshot) -> Iterator[Rows]:
    """Each player's rank and record after round 1, 2 and so on, without the starts.

    The rows are shared with other callers, and must not be changed.
    """
    division = counted(division)
    past = _settled_rounds(division.after(settled(division)))
    yield from past
    yield from _rounds_after(division, len(past), past[-1] if past else _blank(division))


@remembered
def _settled_totals(division: Snapshot) -> Rows:
    rows = _blank(division)
    for round_ in division.rounds:
        _add_round(division, round_.number, rows)
    return rows


@remembered
def _settled_rounds(division: Snapshot) -> list[Rows]:
    return list(_rounds_after(division, 0, _blank(division)))


def _rounds_after(division: Snapshot, done: int, rows: Rows) -> Iterator[Rows]:
    for round_ in division.rounds[done:]:
        rows = _carried(rows)
        _add_round(division, round_.number, rows)
        _ranked(rows)
        yield rows


def _blank(division: Snapshot) -> Rows:
    return {player.number: Standing(player) for player in division.players}


def _carried(rows: Rows) -> Rows:
    return {n: Standing(s.player, 0, s.wins, s.losses, s.spread) for n, s in rows.items()}


def _add_round(division: Snapshot, number: int, rows: Rows) -> None:
    cap = division.cap(number)
    for player, game in division.round(number).by_player.items():
        wins, losses, spread = credit(game, player, cap)
        row = rows[player]
        row.wins += wins
        row.losses += losses
        row.spread += spread


def _ranked(rows: Rows) -> list[Standing]:
    keys = sorted((row.key, -row.player.rating, number) for number, row in rows.items())
    ranks: dict[tuple[float, float, int], int] = {}
    for place, (key, _rating, number) in enumerate(keys, 1):
        rows[number].rank = ranks.setdefault(key, place)
    return [rows[number] for _key, _rating, number in keys]
