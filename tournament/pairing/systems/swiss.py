from rackside.base.plain.i18n import phrase
from tournament.pairing import costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.system import Advice, System

FRESH_ROUNDS = 12  # until then no gap in wins is reason enough for a repeat


def advise(field: Field) -> Advice:
    fresh = [costs.repeats(field, Tier.LIMIT)] if field.number <= FRESH_ROUNDS else []
    return Advice([*fresh, *usual_costs(field)])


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
    advise,
)
