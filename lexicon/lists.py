"""Adding, finding and deleting word lists."""

from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils.translation import gettext as _

from lexicon import storage
from lexicon.models import WordList
from lexicon.packing import Packed
from lexicon.services import choices
from lexicon.tiles import TILE_SETS, TileSet
from rackside.base.changes import Actor, change
from rackside.base.models import Space, User
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import fold, tidy


def add_list(
    name: str,
    words: Packed,
    tiles: TileSet,
    actor: Actor,
    owner: User | None = None,
    practice: bool = False,
) -> WordList:
    """Store a new list. The same words under the same name only restore that list's file."""
    name = tidy(name)
    if not 0 < len(name) <= limits.NAME:
        raise Refusal(
            _("A word list needs a name of 1 to %(limit)d letters.") % {"limit": limits.NAME}
        )
    with transaction.atomic():
        word_list = _named(name, owner)
        if word_list is None:
            word_list = WordList(
                space=Space.objects.create(owner=owner, public=False),
                name=name,
                tiles=tiles.key,
                own_tiles="" if tiles.key in TILE_SETS else tiles.table,
                count=words.count,
                fingerprint=words.fingerprint,
                practice=practice,
            )
            with change(word_list.space, actor, phrase("Loaded the word list")) as log:
                log.create(word_list)
        elif (word_list.fingerprint, word_list.tiles) != (words.fingerprint, tiles.key):
            raise Refusal(
                _("A different list is called %(name)s already. Give this one a new name.")
                % {"name": word_list.name}
            )
        storage.put(words)
    return word_list


def find_list(name: str) -> WordList:
    """One of the lists that the command line may use."""
    word_list = _named(tidy(name), None)
    if word_list is None:
        raise Refusal(
            _("There is no word list “%(name)s”. The lists are: %(names)s.")
            % {"name": name, "names": ", ".join(map(str, lists_of(None)))}
        )
    return word_list


def delete_list(word_list: WordList) -> None:
    if word_list.bundled:
        raise Refusal(_("A practice list comes with the site, and cannot be deleted."))
    try:
        word_list.space.delete()
    except ProtectedError as error:
        raise Refusal(
            _("An event or a game uses %(name)s, so it stays.") % {"name": word_list.name}
        ) from error
    if not WordList.objects.filter(fingerprint=word_list.fingerprint).exists():
        storage.discard(word_list.fingerprint)


def _named(name: str, owner: User | None) -> WordList | None:
    return next((found for found in lists_of(owner) if fold(found.name) == fold(name)), None)


def lists_of(owner: User | None) -> QuerySet[WordList]:
    """No owner means the command line, which shares its lists with the administrator."""
    if owner:
        return choices(owner)
    shared = Q(space__owner=None) | Q(space__owner__is_superuser=True)
    return WordList.objects.filter(shared).order_by("name")
