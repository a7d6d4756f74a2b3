"""Rules as data. An event or a game keeps its own copy, so no release changes an old result."""

from dataclasses import dataclass
from enum import StrEnum

from lexicon.tiles import ENGLISH, TILE_SETS, TileSet


class Penalty(StrEnum):
    """What a failed challenge costs."""

    LOSE_TURN = "lose-turn"
    PER_WORD = "per-word"
    PER_PLAY = "per-play"
    NOTHING = "nothing"


class GoingOut(StrEnum):
    DOUBLED = "doubled"  # twice the rack to the player who went out
    TRANSFER = "transfer"  # the rack moves from its holder to the player who went out


class Firsts(StrEnum):
    PRIORITY = "priority"  # fewer firsts, then more seconds, then the players draw tiles
    SITE_DRAW = "site-draw"  # the same, but the site draws the tiles, from a seed
    TOSS = "toss"  # the same, but a seeded toss takes the place of the draw
    DRAW = "draw"  # always draw tiles


@dataclass(frozen=True)
class Profile:
    """The defaults are NASPA's."""

    name: str = "NASPA"
    tiles: TileSet = ENGLISH
    most_players: int = 2

    challenge_words: bool = False  # may a challenge name some of the play's words only?
    penalty: Penalty = Penalty.LOSE_TURN
    penalty_points: int = 5
    challenger_pays: bool = False  # points come off the challenger, not onto the player
    exchange_needs: int = 7  # tiles in the bag
    recycle_blanks: bool = False

    scoreless_turns: int = 6
    passes: int | None = None  # so many passes running also end the game
    ends_at_nil: bool = False  # does the scoreless ending apply at 0-0?
    zero_play_is_scoreless: bool = True
    going_out: GoingOut = GoingOut.DOUBLED
    overtime_points: int = 10  # for each started minute
    resign_points: int = 50  # what resigning costs, and the least that it loses by
    time_loss_points: int = 100  # what losing on time costs, in place of any overtime

    firsts: Firsts = Firsts.PRIORITY
    forfeits_alternate: bool = True  # forfeit losses count in turn as a first and a second
    bye_spread: int = 50
    forfeit_spread: int = 50
    missed_is_forfeit: bool = True  # else a missed round is neither a win nor a loss


NASPA = Profile()

PROFILES = {
    "naspa": NASPA,
    "wespa": Profile(
        name="WESPA",
        penalty=Penalty.PER_WORD,
        ends_at_nil=True,
        zero_play_is_scoreless=False,
        bye_spread=100,
        forfeit_spread=100,
    ),
    "fise": Profile(
        name="FISE",
        tiles=TILE_SETS["spanish"],
        penalty=Penalty.NOTHING,
        exchange_needs=1,
        scoreless_turns=12,
        passes=4,
        ends_at_nil=True,
        going_out=GoingOut.TRANSFER,
    ),
    "home": Profile(
        name="Home",
        most_players=4,
        challenge_words=True,
        going_out=GoingOut.TRANSFER,
        overtime_points=0,
        firsts=Firsts.DRAW,
        missed_is_forfeit=False,
    ),
}
