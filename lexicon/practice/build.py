"""Builds the practice lists from Debian's packages:

    apt-get install scowl wamerican-huge hunspell-es aspell-es wspanish
    python -m lexicon.practice.build

Events use these lists by name, so a released one must stay as it is.
"""

import json
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from lexicon import packing, practice
from lexicon.practice.hunspell import Affixes
from lexicon.tiles import TILE_SETS

SHARE = Path("/usr/share")
SCOWL = SHARE / "dict/scowl"

# Words that SCOWL files only as abbreviations, or that have no vowel.
ENGLISH_KEPT = """
    aa ab abs admin ae aff al alt app ar ave aw bio bo bot bro bros brr brrr col cor cos crwth
    crwths cwm cwms dag dal def del dev dif diff dol dom dup ed eds eff el eng ew fas fem gen gi
    guar hist hm hmm hon hyp intro jun jus lang lat lav lex li lin ling litho mach mag max med mem
    mm mo mol mon mor morph mos mun mus nav neg nom nos nth oe op os pam para ped pend perp pfft
    phon phot pht plat prelim prog pseud psi psst pst rad rec reg rem res rom scot sec sel sen ser
    sh shh soph stat syn tech tel therm trans trop tsk tsks var vert vis vocab xi zzz
"""
# Abbreviations and symbols that the dictionaries file as words.
ENGLISH_DROPPED = "aeq esc ge se xor ys"
SPANISH_DROPPED = "etc"

SPANISH_NOTICE = """\
The list practice-es is made from the Spanish dictionary in Debian's hunspell-es
(LibreOffice's dictionaries, https://download.documentfoundation.org/libreoffice).

Copyright: Santiago Bosio <santiago.bosio@gmail.com>
License: GPL-3+ or LGPL-3+ or MPL-1.1+

It is used here under the Mozilla Public License 2.0, which follows. The changes are made by
lexicon/practice/build.py: stems are inflected, accents are dropped, and names, abbreviations
and verbs with attached pronouns are left out. The words of Debian's wspanish, which is in the
public domain, are added.

"""


def english() -> set[str]:
    abbreviations = _entries(SCOWL.glob("*-abbreviations.*"))
    numerals = _entries(SCOWL.glob("special-roman-numerals.*"))
    words = _entries([SHARE / "dict/american-english-huge"]) - abbreviations - numerals
    words |= _entries(SCOWL.glob("*-words.[1-8]?"))
    return _common(words) - set(ENGLISH_DROPPED.split()) | set(ENGLISH_KEPT.split())


def spanish() -> set[str]:
    affixes = Affixes(_text(SHARE / "hunspell/es_ES.aff"))
    entries = [line.partition("/") for line in _text(SHARE / "hunspell/es_ES.dic").split()]
    stems = _common(stem for stem, _, _ in entries)
    # Abbreviations are not marked, but the other dictionaries do not have them.
    headwords = _common(_entries([SHARE / "dict/spanish"]))
    stems -= _unknown_to_aspell(stem for stem in stems - headwords if len(stem) <= 5)
    stems -= set(SPANISH_DROPPED.split())
    return headwords | {
        word
        for stem, _, flags in entries
        if stem in stems
        # The other flags attach pronouns to verbs, and such forms are not played.
        for word in affixes.inflect(stem, "".join(filter(str.isascii, flags)))
    }


def _unknown_to_aspell(words: Iterable[str]) -> set[str]:
    command = ["aspell", "--lang=es", "--encoding=utf-8", "--ignore=0", "list"]
    return set(subprocess.check_output(command, input="\n".join(words), encoding="utf-8").split())


def _common(words: Iterable[str]) -> set[str]:
    """Those with a vowel and no capital."""
    return {word for word in words if word.islower() and re.search("[aeiouyáéíóú]", word)}


def _entries(paths: Iterable[Path]) -> set[str]:
    return {word for path in paths for word in _text(path).split()}


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def save(name: str, words: set[str], licence: str) -> practice.Facts:
    """Keep the words that fit the board in any of the tile sets that the list serves."""
    sets = [TILE_SETS[key] for key, served_by in practice.FOR_TILES.items() if served_by == name]
    packed = packing.pack(
        word
        for word in set(map(sets[0].capitals, words))
        if any(tiles.spells(word) and 2 <= len(tiles.word(word)) <= 15 for tiles in sets)
    )
    practice.words_file(name).write_bytes(packed.trie)
    practice.licence_file(name).write_text(licence, encoding="utf-8")
    return {"tiles": sets[0].key, "count": packed.count, "fingerprint": packed.fingerprint}


def main() -> None:
    mozilla = _text(SHARE / "common-licenses/MPL-2.0")
    index = {
        "practice-en": save("practice-en", english(), _text(SHARE / "doc/scowl/copyright")),
        "practice-es": save("practice-es", spanish(), SPANISH_NOTICE + mozilla),
    }
    practice.INDEX.write_text(json.dumps(index, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
