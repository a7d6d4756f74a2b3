"""Matches between teams, worked out from their members' games.

A match is every game between two teams in rounds of one number, whatever the division.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rackside.base.plain.text import fold
from tournament.core.snapshot import Kind, PairingRow, Player, Snapshot
from tournament.core.standings import counted, credit


@dataclass(frozen=True)
class Match:
    """As one of its teams had it. Teams are known by their folded names."""

    round: int
    team: str
    opponent: str  # empty where the team had only byes or forfeits
    wins: float
    losses: float
    spread: int
    result: int | None  # 1 won, 0 drawn, -1 lost; None until all its games are in


class _Board(NamedTuple):
    """A row of a round as one member had it."""

    division: int
    row: PairingRow
    opponent: str  # the other player's team
    wins: float
    losses: float
    spread: int


def matches(divisions: Sequence[Snapshot]) -> Iterator[Match]:
    """In round order, each match once for each of its teams."""
    begun = [counted(division) for division in divisions]
    by_spread = divisions[0].team_rules.spread_decides
    for number in range(1, max(len(division.rounds) for division in begun) + 1):
        to_come = [
            {fold(player.team) for player in division.players if player.plays_in(number)}
            for division, so_far in zip(divisions, begun, strict=True)
            if len(so_far.rounds) < number <= (division.length or len(division.public.rounds))
        ]
        for (team, opponent), boards in _meetings(_boards(begun, number)).items():
            wins, losses = sum(b.wins for b in boards), sum(b.losses for b in boards)
            spread = sum(board.spread for board in boards)
            lead = wins - losses or (spread if by_spread and opponent else 0)
            waits = any(board.row.open for board in boards)
            waits |= any({team, opponent or team} <= teams for teams in to_come)
            result = None if waits else (lead > 0) - (lead < 0)
            yield Match(number, team, opponent, wins, losses, spread, result)


def _boards(divisions: Sequence[Snapshot], number: int) -> dict[str, list[_Board]]:
    """Each team's rows of that round, less the absences that score nothing."""
    boards = defaultdict(list)
    for at, division in enumerate(divisions):
        rows = division.round(number).by_player if number <= len(division.rounds) else {}
        for player, row in rows.items():
            record = credit(division, number, row, player)
            if (team := _team(division.by_number[player])) and (row.b or any(record)):
                other = _team(division.by_number.get(row.opponent(player) or 0))
                boards[team].append(_Board(at, row, other, *record))
    return boards


def _team(player: Player | None) -> str:
    return fold(player.team) if player else ""


def _meetings(boards: dict[str, list[_Board]]) -> dict[tuple[str, str], list[_Board]]:
    """The boards of each match, by its team and its opponent."""
    met = defaultdict(list)
    for team, own in boards.items():
        if not any(board.row.b for board in own):
            met[team, ""] = own
            continue
        opponents = {board.opponent for board in own} - {"", team}
        for board in own:
            if board.opponent in opponents:
                met[team, board.opponent].append(board)
            elif board.row.kind is Kind.FORFEIT and board.wins:
                # A forfeit names no opponent, so it counts only where one alone can have given it.
                givers = [other for other in opponents if _forfeited(boards[other], board.division)]
                if len(givers) == 1:
                    met[team, givers[0]].append(board)
                    lost = board._replace(wins=board.losses, losses=board.wins)
                    met[givers[0], team].append(lost._replace(spread=-board.spread))
    return met


def _forfeited(boards: list[_Board], division: int) -> bool:
    return any(b.division == division and b.row.kind is Kind.FORFEIT and b.losses for b in boards)
