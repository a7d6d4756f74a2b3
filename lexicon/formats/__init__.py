"""Reading word lists from the files that directors hold. The kind is told from the content."""

from collections.abc import Callable
from dataclasses import replace

from lexicon.formats import kwg, text
from lexicon.formats.fit import language_doubts
from lexicon.formats.reading import Reading
from lexicon.tiles import TileSet
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

Progress = Callable[[float], object]


def read_words(data: bytes, tiles: TileSet, progress: Progress = lambda done: None) -> Reading:
    reading = kwg.read(data, tiles) if kwg.is_kwg(data) else text.read(data, tiles, progress)
    if not reading.words:
        raise Refusal("\n".join([_("There are no words in this file."), *reading.notes]))
    return replace(reading, doubts=[*reading.doubts, *language_doubts(reading.words, tiles)])
