"""Choosing a word list, and ruling on a play."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from lexicon import practice, shelf
from lexicon.models import Ruling, WordList
from lexicon.tiles import TileSet
from rackside.base.access import spaces_of
from rackside.base.models import Space, User


def choices(user: User | AnonymousUser) -> QuerySet[WordList]:
    """The practice lists, and the user's own."""
    usable = Q(pk__in=list(practice.index()))
    if isinstance(user, User):
        usable |= Q(space__in=spaces_of(user))
    return WordList.objects.filter(usable).order_by("practice", "name")


def list_for(word_list: WordList | None, tiles: TileSet) -> WordList | None:
    """The list that was chosen, or else the tile set's practice list, if it has one."""
    return word_list or WordList.objects.filter(pk=practice.FOR_TILES.get(tiles.key, "")).first()


def rule(word_list: WordList, words: Iterable[Sequence[str]], space: Space) -> bool:
    """One verdict on all the words of a play, given as tiles. It goes in the log of `space`."""
    play = ["".join(word).upper() for word in words]
    listed = shelf.words_of(word_list)
    acceptable = all(word in listed for word in play)
    Ruling.objects.create(
        space=space.root, word_list=word_list.name, words=play, acceptable=acceptable
    )
    return acceptable
