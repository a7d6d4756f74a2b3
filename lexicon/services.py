"""Choosing a word list, and ruling on a play."""

import re
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from lexicon import practice, storage
from lexicon.models import Ruling, WordList
from lexicon.tiles import TILE_SETS, TileSet
from rackside.base.access import spaces_of
from rackside.base.models import Space, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import tidy


def choices(user: User | AnonymousUser) -> QuerySet[WordList]:
    """The practice lists, and the user's own."""
    usable = Q(pk__in=list(practice.index()))
    if isinstance(user, User):
        usable |= Q(space__in=spaces_of(user))
    return WordList.objects.filter(usable).order_by("practice", "name")


def list_for(word_list: WordList | None, tiles: TileSet) -> WordList | None:
    """The list that was chosen, or else the tile set's practice list, if it has one."""
    return word_list or WordList.objects.filter(pk=practice.FOR_TILES.get(tiles.key, "")).first()


def words_typed(text: str, tiles: TileSet) -> list[str]:
    """The words in `text`, as a list would spell them. Brackets round a tile are ignored."""
    words = tiles.capitals(tidy(re.sub(r"[][]", "", re.sub("[,;]", " ", text)))).split()
    if not words:
        raise Refusal(_("Type the words of the play."))
    return words


def accepts(word_list: WordList, words: Iterable[str], tiles: TileSet | None = None) -> bool:
    """One verdict on a play. Each word is looked up, so that the time taken tells nothing."""
    listed = storage.words_of(word_list)
    phonies = [word for word in words if word not in listed or (tiles and not tiles.spells(word))]
    return not phonies


def rule(
    word_list: WordList, words: Iterable[Sequence[str]], space: Space, tiles: TileSet | None = None
) -> bool:
    """A verdict that goes in the log of `space`. Words that no board has checked need `tiles`."""
    play = ["".join(word).upper() for word in words]
    acceptable = accepts(word_list, play, tiles)
    Ruling.objects.create(
        space=space.root, word_list=word_list.name, words=play, acceptable=acceptable
    )
    return acceptable


def check_word_list(word_list: WordList | None, tiles: TileSet) -> None:
    """Where either set is a director's own, it is enough that they have the same letters."""
    if word_list is None or word_list.tiles == tiles.key:
        return
    own = {word_list.tiles, tiles.key} - TILE_SETS.keys()
    if not own or set(word_list.tile_set.letters) != set(tiles.letters):
        raise Refusal(
            _("The word list %(name)s was loaded for another tile set.") % {"name": word_list.name}
        )
