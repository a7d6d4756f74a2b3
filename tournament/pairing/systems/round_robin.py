"""Round robin, of the whole field or in groups cut from the standings when the stage began."""

from itertools import chain, cycle, islice

import numpy as np

from rackside.base.plain.i18n import phrase
from tournament.core.standings import standings
from tournament.pairing import reasons, rota
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.system import CostModel, System


def build_costs(field: Field) -> CostModel:
    groups = _groups(field)
    circles = [rota.circle(group) for group in groups]
    rounds = islice(zip(*map(cycle, circles), strict=False), max(map(len, circles)))
    home = {player: index for index, group in enumerate(groups) for player in group}
    group = np.array([home[player.number] for player in field.players], dtype=np.int64)
    strangers = Cost("other groups", Tier.RULE, lambda i, j: abs(group[i] - group[j]))
    return rota.follow(field, [list(chain(*r)) for r in rounds], strangers, reasons.ROUND_ROBIN)


def _groups(field: Field) -> list[list[int]]:
    seeds = [player.number for player in rota.entrants(field)]
    size = field.entry.size
    if not size:
        return [seeds]
    entered, before = set(seeds), standings(field.snapshot.after(field.since - 1))
    seeds = [row.player.number for row in before if row.player.number in entered]
    groups = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    if len(groups) > 1 and len(groups[-1]) == 1:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups


ROUND_ROBIN = System(
    "round-robin",
    phrase("Round robin"),
    phrase("Everyone meets everyone, with balanced starts; then it begins again."),
    build_costs,
    needs_standings=False,
)
