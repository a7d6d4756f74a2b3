import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.formats import kwg, read_words
from lexicon.tiles import ENGLISH, TILE_SETS
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.made_up import DATA, needs_data

WORDS = ["AA", "CAT", "CATS", "WORD"]
SPANISH = TILE_SETS["spanish"]


def graph(words, tiles=ENGLISH):
    """`words` as a .kwg file."""
    nodes = [kwg.LAST_SIBLING | 2, kwg.LAST_SIBLING]

    def lay(endings):
        firsts = sorted({ending[0] for ending in endings}, key=tiles.letters.index)
        start = len(nodes)
        nodes.extend([0] * len(firsts))
        for place, tile in enumerate(firsts, start):
            rest = [ending[1:] for ending in endings if ending[0] == tile]
            nodes[place] = (
                (tiles.letters.index(tile) + 1) << kwg.TILE_SHIFT
                | kwg.WORD_ENDS * (() in rest)
                | kwg.LAST_SIBLING * (tile == firsts[-1])
                | (lay(list(filter(None, rest))) if any(rest) else 0)
            )
        return start

    lay(list(map(tiles.word, words)))
    return struct.pack(f"<{len(nodes)}I", *nodes)


@pytest.mark.parametrize(
    "text",
    [
        "aa\ncat\ncats\nword",
        "WORD\r\n\r\n  Cats \r\nCAT\r\nAA\r\ncat\r\n\x1a",
        "aa\rcat\rcats\rword\r",
        '"aa"\n"cat"\n"cats"\n"word"\n',
        "'aa',\n'cat',\n'cats',\n'word',\n",
        "# made up\nAA rough lava, or so [n -S]\nCAT a pet; a whip\nCATS <CAT=n>\nWORD a unit\n",
        "AA\nCAT a pet\nCATS#\nWORD\n",
        'AA\t"rough lava\nCAT\ta pet\nCATS\t\nWORD\ta "unit"\n',
        'word,definition\naa,"lava,\nrough"\ncat,pet\ncats,\nword,unit\n',
        "WORD,a unit,0\nCAT,a pet,1\nAA,lava,0\nCATS,pets,0\n",
        "Our list;;\n;;\nlength;Word;note\n2;aa;\n3;cat;\n4;cats;\n4;word;\n",
        "Club,2026\nword,definition\naa,lava\ncat,word\ncats,pets\nword,unit\n",
        "1,aa\n2,cat\n3,cats\n4,word\n",
        "sep=;\nword;definition\naa;lava\ncat;pet\ncats;pets\nword;unit\n",
        "Words\nAA\nCAT\nCATS\nWORD\n",
        "words\naa\ncat\ncats\nword\n",
        "Our club list\nAA lava\nCAT pet\nCATS pets\nWORD unit\n",
        "aa, cat, cats, word\n",
        "AA CAT CATS WORD\n",
        json.dumps({"lexicon": "X", "words": [[word, word, "n", 1, "a thing"] for word in WORDS]}),
        json.dumps(WORDS, indent=1),
    ],
)
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    assert read_words(text.encode(), ENGLISH).words == WORDS


@pytest.mark.parametrize(
    ("key", "words", "encodings"),
    [
        ("spanish", "año canción choza pingüino", ["cp1252", "mac-roman", "cp850"]),
        ("german", "bär größe öl über", ["cp1252", "mac-roman"]),
        ("catalan", "caça col·legi força", ["cp1252"]),
        ("polish", "gęś mąka źle żółw", ["cp1250", "iso8859-2"]),
    ],
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_list_reads_the_same_in_any_usual_encoding(key, words, encodings, case):
    tiles = TILE_SETS[key]
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *encodings]:
        data = case(words).replace(" ", "\r\n").encode(encoding)
        assert read_words(data, tiles).words == sorted(tiles.capitals(words).split()), encoding


def test_each_skipped_line_has_its_reason():
    reading = read_words("casa\nkilo\nb2b\n\nde nada\nCasa\nálamo\n[CH]OZA".encode(), SPANISH)
    assert reading.words == ["ALAMO", "CASA", "CHOZA"]
    assert reading.notes == [
        "Skipped for a letter that the tile set lacks: 1. Line 2: “kilo”.",
        "Skipped for having more than letters: 1. Line 3: “b2b”.",
        "Skipped for having more than one word: 1. Line 5: “de nada”.",
        "Repeated, and counted once: 1. Line 6: “Casa”.",
        "Kept without the accents that the tile set lacks: 1. Line 7: “álamo”.",
    ]


@pytest.mark.parametrize(
    ("key", "words"),
    [("english", WORDS), ("spanish", ["AÑO", "CHOZA", "PERRO"]), ("catalan", ["COL·LA", "QUE"])],
)
def test_a_kwg_is_read_in_its_tile_sets_order(key, words):
    assert read_words(graph(words, TILE_SETS[key]), TILE_SETS[key]).words == words


def test_a_kwg_for_another_tile_set_is_refused_or_doubted():
    with pytest.raises(Refusal, match="more letters than the tile set"):
        read_words(graph(["CHOZA"], SPANISH), ENGLISH)
    assert "tiles: Y Z." in read_words(graph(["".join(ENGLISH.letters)]), SPANISH).notes[0]


def test_a_kwg_that_loops_or_holds_billions_is_refused():
    def levels(children):
        nodes = [kwg.LAST_SIBLING | 2, kwg.LAST_SIBLING]
        for child in children:
            nodes += [1 << 24 | kwg.WORD_ENDS | child, 2 << 24 | 3 << 22 | child]
        return struct.pack(f"<{len(nodes)}I", *nodes)

    with pytest.raises(Refusal, match="damaged"):
        read_words(levels([2]), ENGLISH)
    with pytest.raises(Refusal, match="at most 5,000,000"):
        read_words(levels([*range(4, 80, 2), 0]), ENGLISH)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no words"),
        (b"word,definition\n", "no words"),
        (b"12\n34\n", "Line 1: “12”"),
        (b"PK\3\4 a workbook", "save a spreadsheet as CSV"),
        (bytes(range(256)), "neither text nor"),
        (b'{"words": [1]}', "JSON"),
        (graph(WORDS)[:-4], "cut short"),
        (b"\n" * (limits.WORDS + 1), "at most"),
    ],
    ids=range(8),
)
def test_what_is_no_word_list_is_refused_with_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        read_words(data, ENGLISH)


@pytest.mark.parametrize("sound", [graph(WORDS), b'word,definition\n"aa",lava\ncat,pet', b'["aa"]'])
@given(place=st.integers(0, 40), cut=st.integers(0, 8), junk=st.binary(max_size=8))
def test_a_damaged_file_gives_words_or_a_refusal(sound, place, cut, junk):
    try:
        reading = read_words(sound[:place] + junk + sound[place + cut :], ENGLISH)
    except Refusal:
        return
    assert all(map(ENGLISH.spells, reading.words))


@needs_data
def test_wordniks_list_is_read_whole():
    reading = read_words((DATA / "wordlists" / "wordnik-20210729.txt").read_bytes(), ENGLISH)
    assert (len(reading.words), reading.notes) == (198_422, [])
