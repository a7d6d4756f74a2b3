"""A director's adjustments of a record, and a record carried in."""

from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.ranking import Adjustment
from tournament.core.snapshot import Player, Snapshot


def adjust(snapshot: Snapshot, player: Player, adjustment: Adjustment) -> Snapshot:
    """A record carried in takes the place of any other."""
    if not (adjustment.wins or adjustment.losses or adjustment.spread or adjustment.points):
        raise Refusal(_("Give at least one figure that is not 0."))
    if adjustment in player.adjustments:
        raise Refusal(_("%(name)s has that very adjustment already.") % {"name": player.name})
    kept = (each for each in player.adjustments if each.round or adjustment.round)
    return snapshot.with_players(_having(player, *kept, adjustment))


def take_back(snapshot: Snapshot, player: Player, adjustment: Adjustment) -> Snapshot:
    kept = (each for each in player.adjustments if each != adjustment)
    return snapshot.with_players(_having(player, *kept))


def taking_over(player: Player, other: Player) -> Player:
    """With the adjustments of another entry of theirs too. Their own record carried in stands."""
    carried = any(not each.round for each in player.adjustments)
    more = (each for each in other.adjustments if each.round or not carried)
    return _having(player, *dict.fromkeys([*player.adjustments, *more]))


def _having(player: Player, *adjustments: Adjustment) -> Player:
    return replace(player, adjustments=tuple(sorted(adjustments, key=lambda each: each.round)))
