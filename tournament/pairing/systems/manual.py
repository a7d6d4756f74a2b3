from rackside.base.plain.i18n import phrase
from tournament.pairing.system import System

MANUAL = System(
    "manual",
    phrase("By hand"),
    phrase("The round starts with only the fixed games, and you add the rest."),
    build_costs=None,
    needs_standings=False,
)
