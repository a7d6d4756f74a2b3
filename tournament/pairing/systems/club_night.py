"""For pairing whoever is free, where players have not all played the same number of games."""

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing import costs, reasons
from tournament.pairing.field import Field, Ints
from tournament.pairing.matching import Tier
from tournament.pairing.system import CostModel, System


def _ratings(field: Field) -> Ints:
    return np.array([player.rating for player in field.players], dtype=np.int64)


def _nearest(field: Field, values: Ints, why: Phrase) -> CostModel:
    return CostModel(
        [
            costs.repeats(field, Tier.LIMIT),
            costs.bye_goes_low(field, Tier.LIMIT),
            costs.gap("gap", values),
            costs.gap("gap in rating", _ratings(field) // 10, tier=Tier.ORDER),
        ],
        lambda i, j: None if j is None else why,
    )


def _by_win_share(field: Field) -> CostModel:
    """Everyone begins with a win and a loss, so that a newcomer starts in the middle."""
    shares = [100 * (row.wins + 1) / (row.wins + row.losses + 2) for row in field.rows]
    return _nearest(field, np.array(shares, dtype=np.int64), reasons.BY_WIN_SHARE)


BY_WIN_SHARE = System(
    "win-share",
    phrase("By tonight's results"),
    phrase("Players who have won a like share of their games meet."),
    _by_win_share,
)
BY_RATING = System(
    "rating",
    phrase("By rating"),
    phrase("Players of like rating meet."),
    lambda field: _nearest(field, _ratings(field), reasons.BY_RATING),
    needs_standings=False,
)
