"""The pairing systems, one to a file."""

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.pairing.system import System
from tournament.pairing.systems.at_random import RANDOM
from tournament.pairing.systems.chew import CHEW
from tournament.pairing.systems.contenders import CONTENDERS
from tournament.pairing.systems.king_of_the_hill import FACTOR, KING_OF_THE_HILL
from tournament.pairing.systems.manual import MANUAL
from tournament.pairing.systems.quartiles import QUARTILES
from tournament.pairing.systems.round_robin import ROUND_ROBIN
from tournament.pairing.systems.swiss import SWISS
from tournament.pairing.systems.team_round_robin import TEAM_ROUND_ROBIN

SYSTEMS = {
    system.key: system
    for system in (
        SWISS,
        KING_OF_THE_HILL,
        ROUND_ROBIN,
        TEAM_ROUND_ROBIN,
        QUARTILES,
        RANDOM,
        FACTOR,
        CHEW,
        CONTENDERS,
        MANUAL,
    )
}


def system_named(key: str) -> System:
    if key not in SYSTEMS:
        raise Refusal(
            _("There is no pairing system called %(name)s. Choose from: %(known)s.")
            % {"name": key, "known": ", ".join(SYSTEMS)}
        )
    return SYSTEMS[key]
