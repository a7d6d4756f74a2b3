from rackside.base.plain.i18n import phrase
from tournament.pairing import costs
from tournament.pairing.field import Field
from tournament.pairing.system import Advice, System


def advise(field: Field) -> Advice:
    return Advice(
        [
            costs.repeats(field),
            costs.back_to_back(field),
            costs.bye_goes_low(field),
            costs.win_gap(field),
            costs.clashing_starts(field),
            costs.halves(field.half_wins),
        ]
    )


SWISS = System(
    "swiss",
    phrase("Swiss"),
    phrase("Players with the same number of wins meet, with few repeats and even starts."),
    advise,
)
