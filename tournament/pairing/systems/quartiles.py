"""Opening quartiles: pods with a player from each quarter of the ratings play a round robin."""

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing import costs
from tournament.pairing.field import Field, Ints
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.system import CostModel, System


def build_costs(field: Field) -> CostModel:
    quarter = _quarters(field)
    within = field.places - np.searchsorted(quarter, quarter)
    pod = np.where(quarter % 2, np.bincount(quarter)[quarter] - 1 - within, within)  # snaked
    # With quarters A to D as 0 to 3, the rounds are AD BC, then AC BD, then AB CD.
    wanted = quarter ^ (3 - (field.number - field.since) % 3)

    return CostModel(
        [
            costs.repeats(field, Tier.LIMIT),
            costs.bye_goes_low(field, Tier.LIMIT),
            Cost("quarters", Tier.MAIN, lambda i, j: wanted[i] != quarter[j]),
            costs.gap("pods", pod, tier=Tier.ORDER),
        ]
    )


def _quarters(field: Field) -> Ints:
    return field.places * 4 // len(field.places)


def _describe(field: Field, i: int, j: int) -> Phrase:
    a, b = (_quarters(field)[[i, j]] + 1).tolist()
    return phrase("rating quarters %(a)d and %(b)d", a=a, b=b)


QUARTILES = System(
    "quartiles",
    phrase("Opening quartiles"),
    phrase("In three rounds, each player meets someone from each other quarter of the ratings."),
    build_costs,
    needs_standings=False,
    describe=_describe,
)
