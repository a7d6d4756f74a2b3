"""The site's draw for the start: nearest to A wins, a blank beats A, and a tie draws again."""

import random
from functools import lru_cache
from typing import NamedTuple

from lexicon.tiles import BLANK, TileSet
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import PairingRow, Snapshot, Start

MOST_TIES = 100  # so that a tile set of one letter cannot tie for ever


class Draw(NamedTuple):
    start: Start
    tiles: str = ""  # A's and then B's, as `PairingRow.drawn` keeps them


def site_draw(snapshot: Snapshot, number: int, game: PairingRow) -> Draw:
    """Each player gets the same tile whichever of them is A."""
    players = sorted(game.players)
    seed = f"{snapshot.plan.seed} {snapshot.name} {number} {players}"
    return _draw(snapshot.profile.tiles, seed, game.a == players[0])


@lru_cache(maxsize=4096)  # a game that is out is drawn for again whenever its start is read
def _draw(tiles: TileSet, seed: str, a_draws_first: bool) -> Draw:
    """The two draw from one bag, and put their tiles back after a tie."""
    order, rng = (BLANK, *tiles.letters), random.Random(seed)
    counts = [tiles.counts.get(tile, 0) for tile in order]
    for _tie in range(MOST_TIES if sum(counts) > 1 else 0):
        pair = rng.sample(range(len(order)), 2, counts=counts)
        a, b = pair if a_draws_first else pair[::-1]
        if a != b:
            return Draw(Start.A if a < b else Start.B, f"{order[a]} {order[b]}")
    return Draw(Start.DRAW)


def tile_names(tiles: str) -> list[str]:
    """What A and B drew."""
    return [_("a blank") if tile == BLANK else tile for tile in tiles.partition(" ")[::2]]


def in_words(draw: Draw, names: tuple[str, ...]) -> Phrase:
    """Who drew what, the starter first. `names` are those of A and B."""
    sides = list(zip(names, tile_names(draw.tiles), strict=True))
    (first, won), (second, lost) = sides if draw.start is Start.A else sides[::-1]
    values = {"first": first, "won": won, "second": second, "lost": lost}
    return phrase("%(first)s drew %(won)s, %(second)s drew %(lost)s", **values)
