"""The turns that close a game: who gains and who loses the unplayed tiles."""

from collections import Counter
from collections.abc import Sequence

from games.rules.errors import NotOver, OutOfTurn, WrongRack
from games.rules.position import Position
from games.rules.profiles import GoingOut, Profile
from games.rules.turns import LastRack, Tiles, Turn
from lexicon.tiles import spell
from rackside.base.plain.i18n import gettext as _


def closing_turns(typed: Sequence[Tiles], position: Position, profile: Profile) -> tuple[Turn, ...]:
    """`typed` has the racks of those who hold tiles, in order. An empty bag gives the last."""
    if position.finished:
        raise OutOfTurn(_("The game is finished already."))
    if not position.ended(profile):
        raise NotOver(_("The game has not ended yet."))
    racks = _racks(list(typed), position)
    if (out := position.went_out) is None or len(racks) > 1:
        losses = [Turn(player, LastRack(False, rack)) for player, rack in racks.items()]
    else:
        transfer = profile.going_out is GoingOut.TRANSFER
        losses = [Turn(player, LastRack(False)) for player in racks if transfer]
    return (*([] if out is None else [Turn(out, LastRack(True))]), *losses)


def _racks(racks: list[Tiles], position: Position) -> dict[int, Tiles]:
    holders = [player for player, count in enumerate(position.held) if count]
    left = Counter(position.unseen_tiles)
    left.subtract(tile for rack in racks for tile in rack)
    if surplus := -left:
        raise WrongRack(
            _("Those racks have more of “%(tile)s” than are left.") % {"tile": min(surplus)}
        )
    if position.bag == 0 and len(racks) == len(holders) - 1:
        racks.append(tuple(left.elements()))
    if len(racks) != len(holders):
        raise WrongRack(
            _("Type the rack of each player who has tiles left, in playing order: “= VU / Q”.")
        )
    for player, rack in zip(holders, racks, strict=True):
        if len(holders) > 1 and len(rack) != position.held[player]:
            raise WrongRack(
                _("%(rack)s cannot be that rack: the number of tiles on it is %(held)d.")
                % {"rack": spell(rack), "held": position.held[player]}
            )
    return dict(zip(holders, racks, strict=True))
