"""What may be amiss with a turn that can still be scored."""

from collections.abc import Iterator

from games.rules.board import SQUARES
from games.rules.effects import Effect, from_rack
from games.rules.errors import Doubt, OutOfTurn, SurplusTile, TimedTwice, WrongRack
from games.rules.position import Position
from games.rules.profiles import Profile
from games.rules.turns import TAKES_A_TURN, Exchange, LastRack, Overtime, Recycle, Tiles, Turn
from lexicon.tiles import BLANK, RACK_SIZE, spell
from rackside.base.plain.i18n import gettext as _


def doubts_of(turn: Turn, used: Tiles, before: Position, profile: Profile) -> Iterator[Doubt]:
    move = turn.move
    if isinstance(move, LastRack):
        yield from _last_rack(turn.player, move, before, profile)
    elif isinstance(move, Overtime) and before.overtime_of(turn.player):
        yield TimedTwice(
            _(
                "This player’s overtime is on the sheet already, so that counts it twice. "
                "Choose a turn to change it."
            )
        )
    elif isinstance(move, (*TAKES_A_TURN, Recycle)):
        if before.finished or before.ended(profile):
            yield OutOfTurn(_("The game was over before this turn."))
        elif turn.player != before.to_move and (before.board or before.scoreless):
            yield OutOfTurn(_("It was not this player’s turn."))
    if (surplus := _beyond(used, before)) == BLANK:
        yield SurplusTile(_("That takes more blanks than are left. A small letter is a blank."))
    elif surplus:
        yield SurplusTile(
            _("That takes more of “%(tile)s” than there are: the set has %(held)d.")
            % {"tile": surplus, "held": profile.tiles.counts[surplus]}
        )
    if turn.rack:
        yield from _rack(turn.rack, used, before)


def tiles_used(turn: Turn, effect: Effect) -> Tiles:
    """The tiles that left the rack, so far as they are known."""
    if effect.laid:
        return tuple(map(from_rack, effect.laid.tiles.values()))
    if isinstance(turn.move, Recycle):
        return (effect.position.board[SQUARES[turn.move.square]],)
    return turn.move.tiles if isinstance(turn.move, Exchange) else ()


def _rack(rack: Tiles, used: Tiles, before: Position) -> Iterator[Doubt]:
    if len(rack) > RACK_SIZE:
        yield WrongRack(_("A rack holds seven tiles, not %(count)d.") % {"count": len(rack)})
    if missing := [tile for tile in used if used.count(tile) > rack.count(tile)]:
        yield WrongRack(
            _("The rack %(rack)s lacks “%(tile)s”.") % {"rack": spell(rack), "tile": missing[0]}
        )
    if surplus := _beyond(rack, before):
        yield WrongRack(
            _("The rack %(rack)s has more of “%(tile)s” than are left.")
            % {"rack": spell(rack), "tile": surplus}
        )


def _last_rack(player: int, move: LastRack, before: Position, profile: Profile) -> Iterator[Doubt]:
    if not before.ended(profile):
        yield OutOfTurn(_("The last racks are counted, but the game had not ended."))
    elif move.gained != (player == before.went_out):
        yield OutOfTurn(_("Only the player who went out gains the unplayed tiles."))
    elif move.gained and move.tiles and sorted(move.tiles) != sorted(before.unseen_tiles):
        yield WrongRack(
            _("The last rack is given as %(rack)s, but the unseen tiles are %(unseen)s.")
            % {"rack": spell(move.tiles), "unseen": spell(before.unseen_tiles)}
        )
    elif move.tiles and not move.gained:
        yield from _rack(move.tiles, (), before)


def _beyond(tiles: Tiles, position: Position) -> str | None:
    """A tile of which `tiles` has more than are off the board."""
    for tile in tiles:
        if tiles.count(tile) > position.unseen[tile]:
            return tile
    return None
