import shlex
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rackside.base.commands import SiteCommand
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import tidy
from tournament.formats.spellings import SpellingsNeeded, labels
from tournament.services.events import find_event
from tournament.services.exports import FORMATS, ROSTER, Export, format_of


class Command(SiteCommand):
    help = "Save an event as a file, in the format that the file's ending names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = (kind for kind in FORMATS if kind is not ROSTER)
        endings = ", ".join(f"{kind.filename or kind.suffix} ({kind.name})" for kind in kinds)
        parser.add_argument("slug", help="the event's address: /e/SLUG/")
        parser.add_argument("out", type=Path, help=f"the file to write: {endings}")
        parser.add_argument("--division", metavar="D", help="only this division")
        parser.add_argument("--roster", action="store_true", help="write the roster, as CSV")
        parser.add_argument(
            "--spell",
            action="append",
            default=[],
            metavar="NAME=SPELLING",
            help="how a player is written in a .tou or .txt file, for this once",
        )

    def handle(self, slug: str, out: Path, division: str | None, **options: Any) -> None:
        # Scripts rely on every name that ends in .csv getting the results.
        kind = ROSTER if options["roster"] else format_of(out.name, without=ROSTER)
        export = Export(find_event(slug), division)
        if options["spell"] and not kind.spelling:
            raise Refusal(_("Only a .tou or .txt file takes --spell."))
        try:
            content, losses = kind.write(_spelled(export, options["spell"]))
        except SpellingsNeeded as needed:
            label = labels(export.tournament)
            lines = [
                f"  --spell={shlex.quote(label[each.player.person] + '=SPELLING')}  {each.reason}"
                for each in needed.unspelled
            ]
            text = _("These names need a spelling for this file.")
            raise Refusal("\n".join([text, *lines])) from needed
        out.write_bytes(content)
        self.warn(*losses)


def _spelled(export: Export, flags: list[str]) -> Export:
    people = {label: person for person, label in labels(export.tournament).items()}
    spellings = {}
    for flag in flags:
        name, _equals, spelling = map(tidy, flag.rpartition("="))
        if name not in people or not spelling:
            text = _("--spell takes a player’s whole name, = and a spelling. Look at “%(text)s”.")
            raise Refusal(text % {"text": flag})
        spellings[people[name]] = spelling
    return replace(export, spellings=spellings)
