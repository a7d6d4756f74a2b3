"""Fuzz one of the parsers: `python -m benchmarks.fuzz PARSER -max_total_time=300`.

It needs `pip install atheris`, and takes libFuzzer's flags. The seeds are the tests' made-up files
and what the site's own writers make. Anything but a `Refusal` is a finding, and so is an input that
takes 10 s; libFuzzer saves it in the current folder. Give its path in place of the flags to run it.
"""

import os
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris
import django

with atheris.instrument_imports(
    include=["tournament.formats", "tournament.archive", "games.rules", "lexicon", "PIL"]
):
    os.environ["DJANGO_SETTINGS_MODULE"] = "rackside.settings"
    django.setup()

    from PIL import Image

    from benchmarks.harness import CHECKOUT, made_up
    from games.rules import read_gcg, write_gcg
    from lexicon.formats import read_words
    from lexicon.tiles import TILE_SETS
    from rackside.base.plain.errors import Refusal
    from tournament.archive.importing import ArchiveImport
    from tournament.archive.reading import tournament_of
    from tournament.core.invariants import validate
    from tournament.core.snapshot import Tournament
    from tournament.formats.feed.writing import write_feed
    from tournament.formats.files import read_event, read_roster
    from tournament.formats.pictures import check_content, read_logo, read_photo
    from tournament.formats.rating_lists.finding import find
    from tournament.formats.rating_lists.listed import lines_of, unpacked
    from tournament.formats.rating_lists.reading import read_list
    from tournament.formats.reading import File, Notes, Place
    from tournament.formats.summary import summaries
    from tournament.formats.tsh.writing import write_tsh_archive
    from tournament.services.archive import as_damage, parsed

CASES = CHECKOUT / "tests/cases"
EVENT = Tournament("Maple Open", (made_up(4, 2),))
TOU = b"""*M04.05.2031 Maple Open
*A
Ada Alder           QUIXOTIC        131
Ada Alder            2410  +2 1400   3 1350   1
Bram Birch            380   1 2001   2 1994  +3
Cleo Cedar           1000   3 1400  +1  -10   2
*** END OF FILE ***
"""
PRIZES = b"""division A a.t
config team_quotas = {'Oak' => 1, Elm => 1}
config team_rank_count_cap = 1
prize handicap 1 A $5 exclusive=X,Y
prize overexp 1 A $5 exclusive=Y memberfile=cubs.txt
prize average 1 A $5 winner=Ada
#begin_file name=a.t
Alder, Ada 900 2; 400; team Oak; handicap 1.5
Birch, Bram 800 1; 300; team Elm
#end_file name=a.t
#begin_file name=cubs.txt
Bram Birch:AA000123
Alder, Adda
#end_file name=cubs.txt
"""


def event(*files: tuple[str, bytes]) -> None:
    """As far as the preview goes."""
    for summary in summaries(read_event(files).tournament):
        str(summary), summary.outline


def sheets(data: bytes) -> None:
    with suppress(Refusal):
        read_roster([("a.csv", data)], Notes())
    event(("a.csv", data))


def tsh(data: bytes) -> None:
    """A config and a division with a form feed between them, or else an archive."""
    config, between, division = data.partition(b"\f")
    event(*([("config.tsh", config), ("a.t", division)] if between else [("all.tsh", data)]))


def archive(data: bytes) -> None:
    with as_damage(place := Place("event.json")):
        tournament = tournament_of(ArchiveImport(parsed(data, place), {}, {}).tables())
        for division in tournament.divisions:
            validate(division)
    for summary in summaries(tournament):
        str(summary), summary.outline


def ratings(data: bytes) -> None:
    text = read_list(File("a.txt", data), Notes())
    for listed in map(unpacked, lines_of(text)):
        listed.lapse(date.today())
    find(text, EVENT.divisions[0].players)


def picture(data: bytes) -> None:
    """As it may come in an archive, and then as an upload. What is stored must import again."""
    with suppress(ValueError):
        check_content(b64encode(data).decode())
    for read in read_photo, read_logo:
        check_content(b64encode(read(data, "a")).decode())


def drawn(kind: str, mode: str) -> bytes:
    file, exif = BytesIO(), Image.Exif()
    exif[0x0112] = 6  # on its side
    Image.radial_gradient("L").resize((12, 8)).convert(mode).save(file, kind, exif=exif)
    return file.getvalue()


def cases(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(CASES.glob(pattern))]


PARSERS: dict[str, tuple[Callable[[bytes], object], list[bytes]]] = {
    "sheets": (sheets, cases("rosters/*", "results/*")),
    "tsh": (
        tsh,
        [
            *map(b"\f".join, zip(cases("tsh/*/config.tsh"), cases("tsh/*/a.t"), strict=True)),
            write_tsh_archive(EVENT).content,
            PRIZES,
        ],
    ),
    "feed": (
        lambda data: event(("tourney.js", data)),
        [write_feed(EVENT).content, *cases("../tournament/formats/made_up_feed.txt")],
    ),
    "tou": (lambda data: event(("a.tou", data)), [TOU]),
    "ratings": (ratings, cases("ratings/*")),
    "gcg": (lambda data: write_gcg(read_gcg(data).game), cases("gcg/*")),
    "kwg": (lambda data: read_words(data, TILE_SETS["spanish"]), cases("words/*")),
    "picture": (
        picture,
        [
            *(drawn(kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "GIF", "BMP")),
            *(drawn("PNG", mode) for mode in ("P", "LA", "I;16")),
            drawn("JPEG", "CMYK"),
        ],
    ),
    "archive": (archive, cases("../fixtures/*/*.json")),
}


def main(name: str, *flags: str) -> None:
    parse, seeds = PARSERS[name]

    def attempt(data: bytes) -> None:
        with suppress(Refusal):
            parse(data)

    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        given = [flag for flag in flags if not flag.startswith("-")]
        atheris.Setup([name, "-timeout=10", *flags, *([] if given else [corpus])], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
