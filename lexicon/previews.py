"""A list that has been read, and waits for its director to look at it."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace

from lexicon.formats.reading import Reading
from lexicon.packing import Packed
from lexicon.tiles import TileSet
from rackside.base.plain.values import digest, from_json, to_json
from rackside.base.scratch import Scratch

PREVIEWS = Scratch("word-list-previews", max_files=5)  # for each user


@dataclass(frozen=True)
class ListPreview:
    name: str
    tiles: TileSet
    practice: bool
    packed: Packed
    reading: Reading  # of whose words only the samples are kept


def keep(user_id: int, token: str, preview: ListPreview) -> None:
    facts = to_json(replace(preview, packed=replace(preview.packed, trie=b"")))
    PREVIEWS.put(_name(user_id, token), [json.dumps(facts).encode(), b"\n", preview.packed.trie])


def kept(user_id: int, token: str) -> ListPreview | None:
    with suppress(FileNotFoundError):
        facts, _newline, trie = PREVIEWS.path(_name(user_id, token)).read_bytes().partition(b"\n")
        preview = from_json(ListPreview, json.loads(facts))
        return replace(preview, packed=replace(preview.packed, trie=trie))
    return None


def _name(user_id: int, token: str) -> str:
    return f"{user_id}/{digest(token)}"
