"""Team round robin: a round robin of teams, in whose meetings everyone plays everyone."""

from itertools import islice, product

import numpy as np

from rackside.base.plain import limits
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import fold
from tournament.pairing import reasons, rota
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.system import CostModel, System
from tournament.pairing.systems import round_robin


def build_costs(field: Field) -> CostModel:
    by_name: dict[str | int, list[int]] = {}
    for player in rota.entrants(field):  # a player with no team is a team of one
        by_name.setdefault(fold(player.team) or player.number, []).append(player.number)
    teams = list(by_name.values())
    size = max(map(len, teams))
    if len(teams) == 1 or size == 1:
        return round_robin.build_costs(field)
    home = {player: index for index, team in enumerate(teams) for player in team}
    team = np.array([home[player.number] for player in field.players], dtype=np.int64)
    mates = Cost("team-mates", Tier.RULE, lambda i, j: team[i] == team[j])
    why = reasons.TEAM_ROUND_ROBIN
    if len(teams) % 2 or size > min(map(len, teams)) + 1:  # a rota would leave many without a game
        return rota.improvise(field, len(home) - size, mates, why)
    return rota.follow(field, _rounds(teams, size), mates, why)


def _rounds(teams: list[list[int]], size: int) -> list[rota.Lineup]:
    """A team starts together, in turn with the other, and equal boards meet last."""
    boards = [[*team, rota.NOBODY][:size] for team in teams]
    rounds = []
    turns = product(rota.circle(range(len(teams))), range(size))
    for meetings, turn in islice(turns, limits.ROUNDS):
        games = [
            (boards[a][board], boards[b][(board - 1 - turn) % size])
            for (a, b), board in product(meetings, range(size))
        ]
        rounds.append([(b, a) for a, b in games] if turn % 2 else games)
    return rounds


TEAM_ROUND_ROBIN = System(
    "team-round-robin",
    phrase("Team round robin"),
    phrase("Each player meets every player of the other teams, and no team-mate."),
    build_costs,
    needs_standings=False,
)
