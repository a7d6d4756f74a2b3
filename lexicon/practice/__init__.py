"""The word lists that ship with the site. `build.py` makes them."""

import json
from functools import cache
from pathlib import Path
from typing import TypedDict

FOLDER = Path(__file__).parent
INDEX = FOLDER / "index.json"
FOR_TILES = {"english": "practice-en", "spanish": "practice-es", "spanish-na": "practice-es"}


class Facts(TypedDict):
    tiles: str
    count: int
    fingerprint: str


@cache
def index() -> dict[str, Facts]:
    """Each list by its name, which is also its id on every site."""
    lists: dict[str, Facts] = json.loads(INDEX.read_bytes())
    return lists


def words_file(name: str) -> Path:
    return FOLDER / f"{name}.marisa"


def licence_file(name: str) -> Path:
    return FOLDER / f"{name}.LICENSE.txt"
