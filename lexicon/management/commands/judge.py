import os
import sys
from argparse import ArgumentParser
from typing import Any

from lexicon.lists import find_list
from lexicon.services import accepts, words_typed
from rackside.base.commands import SiteCommand
from rackside.base.plain.text import decode


class Command(SiteCommand):
    help = "Rule on the words of one play: ACCEPTABLE (exit 0) or NOT ACCEPTABLE (exit 1)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="a word list, such as practice-en or practice-es")
        parser.add_argument("words", nargs="+", metavar="word")

    def handle(self, name: str, words: list[str], **options: Any) -> None:
        word_list = find_list(name)
        typed = decode(os.fsencode(" ".join(words)))  # a terminal may not match its locale
        play = words_typed(typed, word_list.tile_set)
        acceptable = accepts(word_list, play, word_list.tile_set)
        self.stdout.write("ACCEPTABLE" if acceptable else "NOT ACCEPTABLE")
        if not acceptable:
            sys.exit(1)
