import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.rules import RuleError, read_gcg
from games.rules.gcg.reading import usual_profile
from lexicon.tiles import TILE_SETS
from rackside.base.commands import SiteCommand, read_file
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal


class Command(SiteCommand):
    help = "Replay GCG files, and print each one's scores, problems and warnings as a line of JSON."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument(
            "--tiles", choices=TILE_SETS, help="the tile set (default: the file's, else english)"
        )

    def handle(self, *, files: list[str], tiles: str | None, **options: Any) -> None:
        refused = []
        for name in files:  # one bad file does not keep the others from being scored
            try:
                self.stdout.write(json.dumps(_scored(name, tiles), ensure_ascii=False))
            except OSError as error:
                refused.append(f"{name}: {error.strerror}")
            except RuleError as error:
                refused.append(f"{name}: {error}")
            except Refusal as refusal:
                refused.append(str(refusal))
        if refused:
            raise Refusal("\n".join(refused))


def _scored(name: str, tiles: str | None) -> dict[str, object]:
    read = read_gcg(read_file(Path(name), limits.GCG_FILE), usual_profile(tiles) if tiles else None)
    return {
        "file": name,
        "scores": read.game.scores,
        "recorded": read.recorded,
        "problems": read.problems,
        "warnings": read.warnings,
    }
