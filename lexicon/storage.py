"""Where each list's words are kept: the practice lists in the package, the rest as data."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from marisa_trie import Trie

from lexicon import packing, practice
from lexicon.models import WordList
from rackside.base.models import Space
from rackside.base.plain.disk import replacing
from rackside.base.plain.errors import Refusal


def words_of(word_list: WordList) -> Trie:
    path = practice.words_file(word_list.pk) if word_list.bundled else _path(word_list.fingerprint)
    try:
        return _read(path)
    except (FileNotFoundError, RuntimeError) as error:
        raise Refusal(
            _("The words of %(name)s are missing. Load its file again, under the same name.")
            % {"name": word_list.name}
        ) from error


def put(words: packing.Packed) -> None:
    path = _path(words.fingerprint)
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as part:
        part.write_bytes(words.trie)


def discard(fingerprint: str) -> None:
    _path(fingerprint).unlink(missing_ok=True)


def add_practice_lists(**_signal: object) -> None:
    for name, facts in practice.index().items():
        space, _made = Space.objects.get_or_create(pk=name)
        row = {"space": space, "name": name, "practice": True, **facts}
        WordList.objects.update_or_create(pk=name, defaults=row)


def _path(fingerprint: str) -> Path:
    return settings.DATA_DIR / "word-lists" / f"{fingerprint}.marisa"


@lru_cache(maxsize=8)
def _read(path: Path) -> Trie:
    return packing.unpack(path.read_bytes())
