from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from lexicon.formats import read_words
from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH, TILE_SETS
from rackside.base.changes import COMMAND_LINE
from rackside.base.commands import SiteCommand, read_file
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal


class Command(SiteCommand):
    help = "Add a word list from a text, CSV, JSON or .kwg file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="as the judge will show it")
        parser.add_argument("file", type=Path)
        parser.add_argument("--tiles", choices=TILE_SETS, default=ENGLISH.key)
        parser.add_argument(
            "--insist", action="store_true", help="add it though it does not look like its language"
        )

    def handle(self, name: str, file: Path, tiles: str, insist: bool, **options: Any) -> None:
        reading = read_words(read_file(file, limits.WORD_LIST_FILE), TILE_SETS[tiles])
        sample = _("Some of its words: %(words)s") % {"words": " ".join(reading.samples)}
        if reading.doubts and not insist:
            advice = _("Choose its tile set with --tiles, or add it anyway with --insist.")
            raise Refusal("\n".join([*reading.doubts, sample, advice]))
        word_list = add_list(name, pack(reading.words), TILE_SETS[tiles], COMMAND_LINE)
        self.warn(*reading.doubts, *reading.notes, sample)
        self.stdout.write(word_list.summary)
