"""Reading and packing a list in a process of its own.

A large list takes 200 MB for a few seconds, and a process keeps most of that afterwards. On a
laptop, that process would be the one that serves the site. `multiprocessing` cannot help: neither
the web server's children nor Celery's may use it.
"""

import gettext
import json
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from lexicon.formats import Progress, read_words
from lexicon.formats.reading import Reading
from lexicon.packing import Packed, pack
from lexicon.tiles import TileSet
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import translate_with

ROOT = Path(__file__).parents[1]
Result = tuple[Packed, Reading]  # of whose words only the samples are kept


def read_and_pack(file: Path, tiles: TileSet, language: str, progress: Progress) -> Result:
    command = [
        sys.executable,
        "-m",
        __name__,
        str(file.absolute()),
        json.dumps([tiles.key, tiles.table]),
        language,
    ]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as child:
        assert child.stdout
        while isinstance(answer := pickle.load(child.stdout), float):
            progress(answer)
    if isinstance(answer, Refusal):
        raise answer
    packed, reading = answer
    return packed, reading


def _send(answer: float | Refusal | Result) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main(file: str, tiles: str, language: str) -> None:
    translate_with(
        gettext.translation("django", ROOT / "rackside/locale", [language], fallback=True)
    )
    try:
        reading = read_words(Path(file).read_bytes(), TileSet(*json.loads(tiles)), _send)
        _send((pack(reading.words), replace(reading, words=reading.samples)))
    except Refusal as refusal:
        _send(refusal)


if __name__ == "__main__":
    main(*sys.argv[1:])
