"""King of the hill, and factor pairing, of which it is the case with a factor of 1."""

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing import constraints, costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.system import CostModel, System


def by_factor(field: Field, factor: int) -> CostModel:
    """Repeats are free unless the stage sets a limit."""
    free = np.array(constraints.free_places(field), dtype=np.int64)
    if len(free) % 2:  # rank the players as if the likely bye were gone
        free = np.delete(free, len(free) - 1 - np.argmin(field.byes[free][::-1]))
    rank = np.searchsorted(free, field.places)
    block = rank // (2 * factor)
    reach = np.clip((len(free) - 2 * factor * block) // 2, 1, factor)  # the last block is short
    ranks = Cost(
        "gap in rank",
        Tier.MAIN,
        lambda i, j: (rank[j] - rank[i] - reach[i]) ** 2 + (block[i] != block[j]),
    )
    limit = [] if field.entry.repeats is None else [costs.repeats(field, Tier.LIMIT)]
    ties = [costs.clashing_starts(field, Tier.ORDER), costs.repeats(field, Tier.ORDER)]
    return CostModel([*limit, costs.bye_goes_low(field, Tier.LIMIT), ranks, *ties])


def _ranks(field: Field, i: int, j: int) -> Phrase | None:
    ranks = phrase("ranks %(a)d and %(b)d", a=field.rows[i].rank, b=field.rows[j].rank)
    return ranks if field.begun else None


def _factor(field: Field) -> CostModel:
    """Without a setting, the factor is the number of rounds left, or 2 if that is not known."""
    left = field.snapshot.length - field.number + 1 if field.snapshot.length else 2
    return by_factor(field, max(field.entry.size or left, 1))


KING_OF_THE_HILL = System(
    "koth",
    phrase("King of the hill"),
    phrase("First plays second, third plays fourth, and so on down."),
    lambda field: by_factor(field, 1),
    describe=_ranks,
)
FACTOR = System(
    "factor",
    phrase("Factor"),
    phrase("Each player meets the one a set number of ranks below: with 2, 1–3 and 2–4."),
    _factor,
    describe=_ranks,
)
