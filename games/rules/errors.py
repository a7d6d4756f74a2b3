"""Each way in which a turn can break the rules. The message is written for a player."""

from rackside.base.plain.errors import Refusal


class RuleError(Refusal):
    """A turn that the rules do not allow."""


class NotationError(RuleError):
    """Text that is not a turn."""


class OffBoard(RuleError):
    """A word that starts or ends beyond the edge."""


class NotInLine(RuleError):
    """Tiles that are not in one row or column."""


class Gap(RuleError):
    """A word with an empty square in it."""


class SquareTaken(RuleError):
    """A tile on top of another."""


class NothingLaid(RuleError):
    """A word that is all on the board already."""


class TooManyTiles(RuleError):
    """More tiles than the player holds."""


class MissesCentre(RuleError):
    """A first play that does not cover H8."""


class TooShort(RuleError):
    """A first play of one tile."""


class Disconnected(RuleError):
    """A play that touches no tile on the board."""


class SplitTile(RuleError):
    """Two tiles that stand for one, as C and H for CH."""


class ShortBag(RuleError):
    """An exchange with too few tiles in the bag."""


class BadChallenge(RuleError):
    """A challenge of nothing, or of words that may not be challenged."""


class BadRecycling(RuleError):
    """A swap for a blank that is not there, or that the rules do not allow."""


class NotOver(RuleError):
    """The last racks, counted while the game is still on."""


class Doubt(RuleError):
    """A turn that can be scored, though something is amiss. In a record it is only a warning."""


class SurplusTile(Doubt):
    """More of a tile than the set holds."""


class WrongRack(Doubt):
    """A rack that the player cannot have held."""


class OutOfTurn(Doubt):
    """A turn by the wrong player, or at the wrong time."""


class TimedTwice(Doubt):
    """Overtime for a player who has been charged for it."""
