from rackside.base.plain.i18n import phrase
from tournament.pairing import costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Tier
from tournament.pairing.system import Advice, System


def advise(field: Field) -> Advice:
    """Chance is the last tier of every system, so this one need only keep out of its way."""
    return Advice([costs.repeats(field, Tier.LIMIT)], lambda i, j: phrase("drawn at random"))


RANDOM = System(
    "random",
    phrase("Random"),
    phrase("Opponents are drawn by lot, with as few repeats as can be."),
    advise,
    needs_standings=False,
)
