"""The real tsh events that pairing is measured on. They are not part of the repository."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from tournament.core.snapshot import Snapshot
from tournament.formats.files import read_event


def folder_argument(description: str) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="with the events, as tsh files")
    folder: Path = parser.parse_args().folder
    if not any(folder.rglob("*.t")):
        parser.error(f"{folder} holds no .t files")
    return folder


def divisions(paths: Iterator[Path]) -> Iterator[Snapshot]:
    for path in sorted(paths):
        yield from read_event([(path.name, path.read_bytes())]).tournament.divisions
