"""The tile sets that a director has typed."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from lexicon.models import OwnTileSet
from lexicon.tiles import TILE_SETS, TileSet
from lexicon.tiles.sets import name_of
from lexicon.tiles.typed import typed_set
from rackside.base.models import User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import fold


def tile_sets(user: User | None) -> dict[str, TileSet]:
    """The site's, then the user's own, by their keys."""
    own = [row.tile_set for row in user.tile_sets.order_by("name")] if user else []
    return TILE_SETS | {tiles.key: tiles for tiles in own}


def add_tile_set(user: User, name: str, rows: str) -> TileSet:
    tiles = typed_set(name, rows)
    if fold(tiles.name) in {*TILE_SETS, *(fold(name_of(known)) for known in TILE_SETS.values())}:
        text = _("The site has a set called %(name)s already. Give this one a new name.")
        raise Refusal(text % {"name": tiles.name})
    try:
        with transaction.atomic():
            OwnTileSet.objects.get_or_create(user=user, name=tiles.name, table=tiles.table)
    except IntegrityError as error:
        text = _("You have a set called %(name)s already. Delete it, or give this one a new name.")
        raise Refusal(text % {"name": tiles.name}) from error
    return tiles
