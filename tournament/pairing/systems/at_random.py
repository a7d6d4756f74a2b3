from rackside.base.plain.i18n import phrase
from tournament.pairing import costs, reasons
from tournament.pairing.field import Field
from tournament.pairing.matching import Tier
from tournament.pairing.system import CostModel, System


def build_costs(field: Field) -> CostModel:
    """Chance is the last tier of every system, so this one need only keep out of its way."""
    return CostModel([costs.repeats(field, Tier.LIMIT)], lambda i, j: reasons.AT_RANDOM)


RANDOM = System(
    "random",
    phrase("Random"),
    phrase("Opponents are drawn by lot, with as few repeats as can be."),
    build_costs,
    needs_standings=False,
)
