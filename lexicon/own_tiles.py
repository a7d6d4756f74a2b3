"""The tile sets that a director has typed."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from lexicon.models import OwnTileSet
from lexicon.tiles import TILE_SETS, TileSet
from lexicon.tiles.typed import typed_set
from rackside.base.models import User
from rackside.base.plain.errors import Refusal


def tile_sets(user: User | None) -> dict[str, TileSet]:
    """The site's, then the user's own, by their keys."""
    own = [row.tile_set for row in user.tile_sets.order_by("name")] if user else []
    return TILE_SETS | {tiles.key: tiles for tiles in own}


def add_tile_set(user: User, name: str, rows: str) -> TileSet:
    tiles = typed_set(name, rows)
    try:
        with transaction.atomic():
            OwnTileSet.objects.get_or_create(user=user, name=tiles.name, table=tiles.table)
    except IntegrityError as error:
        text = _("You have a set called %(name)s already. Delete it, or give this one a new name.")
        raise Refusal(text % {"name": tiles.name}) from error
    return tiles
