from rackside.base.plain.i18n import phrase
from tournament.pairing import costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.system import CostModel, System

FRESH_ROUNDS = 12  # until then no gap in wins is reason enough for a repeat


def build_costs(field: Field) -> CostModel:
    fresh = [costs.repeats(field, Tier.LIMIT)] if field.number <= FRESH_ROUNDS else []
    return CostModel([*fresh, *usual_costs(field)])


def without_race(field: Field) -> CostModel:
    """How a closing system pairs where nothing can be clinched."""
    return CostModel([costs.three_running(field), *build_costs(field).costs])


def usual_costs(field: Field) -> list[Cost]:
    return [
        costs.repeats(field),
        costs.fresh_opponents(field),
        costs.bye_goes_low(field),
        costs.win_gap(field),
        costs.clashing_starts(field),
        costs.halves(field.half_wins),
    ]


SWISS = System(
    "swiss",
    phrase("Swiss"),
    phrase("Players with the same number of wins meet, with few repeats and even starts."),
    build_costs,
)
