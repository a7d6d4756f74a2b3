import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.tiles import BLANK, ENGLISH, TILE_SETS, TileError, spell

each_set = pytest.mark.parametrize("tiles", TILE_SETS.values(), ids=TILE_SETS)


@pytest.mark.parametrize(
    ("key", "count", "points"),
    [
        ("english", 100, 187),
        ("spanish", 100, 192),
        ("spanish-na", 103, 216),
        ("french", 102, 197),
        ("german", 102, 202),
        ("catalan", 100, 189),
        ("polish", 100, 190),
    ],
)
def test_a_set_has_its_tiles_and_points(key, count, points):
    tiles = TILE_SETS[key]
    bag = [tile for tile, held in tiles.counts.items() for _ in range(held)]
    assert (len(bag), tiles.value(bag), tiles.counts[BLANK]) == (count, points, 2)


@pytest.mark.parametrize(
    ("key", "text", "word"),
    [
        ("english", "Café", "C A F E"),
        ("english", "chill", "C H I L L"),
        ("spanish", "churrillo", "CH U RR I LL O"),
        ("spanish", "Ñandú", "Ñ A N D U"),
        ("spanish", "pingüino", "P I N G U I N O"),
        ("spanish", "[C]H R R", "C H R R"),
        ("spanish-na", "chalk", "C H A L K"),
        ("spanish-na", "perro", "P E RR O"),
        ("french", "cœur", "C O E U R"),
        ("french", "garçon", "G A R C O N"),
        ("german", "Straße", "S T R A S S E"),
        ("german", "GRÖẞE", "G R Ö S S E"),
        ("catalan", "col·legi", "C O L·L E G I"),
        ("catalan", "coŀlegi", "C O L·L E G I"),
        ("catalan", "col.legi", "C O L·L E G I"),
        ("catalan", "col•legi", "C O L·L E G I"),
        ("catalan", "quilla", "QU I L L A"),
        ("catalan", "ganyó", "G A NY O"),
        ("catalan", "caçà", "C A Ç A"),
        ("polish", "żółć", "Ż Ó Ł Ć"),
    ],
)
def test_a_word_splits_into_tiles_however_its_accents_are_stored(key, text, word):
    tiles = TILE_SETS[key]
    for form in ("NFC", "NFD"):
        assert tiles.word(unicodedata.normalize(form, text)) == tuple(word.split())


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("spanish", "KILO"),
        ("catalan", "QAT"),
        ("catalan", "YA"),
        ("polish", "XI"),
        ("english", "?"),
    ],
)
def test_a_letter_without_a_tile_is_refused(key, text):
    assert not TILE_SETS[key].spells(text)
    with pytest.raises(TileError, match=text[0].replace("?", r"\?")):
        TILE_SETS[key].word(text)


def test_small_letters_are_blanks_and_score_nothing():
    spanish = TILE_SETS["spanish"]
    assert spanish.split("chO.ñ", extra=".") == ("ch", "O", ".", "ñ")
    assert spanish.value(spanish.split("chOZA")) == 12


def test_a_rack_may_have_blanks_and_commas():
    assert TILE_SETS["spanish"].rack("ll, l ?ñ") == ("LL", "L", "?", "Ñ")


def test_more_of_a_tile_than_the_set_holds_is_refused():
    ENGLISH.check_held("Q??")
    with pytest.raises(TileError, match="2 of “Q”, and the set has only 1"):
        ENGLISH.check_held("QQ")


@each_set
@given(data=st.data())
def test_any_tiles_can_be_written_and_read_back(tiles, data):
    faces = [*tiles.letters, *map(str.lower, tiles.letters)]
    word = tuple(data.draw(st.lists(st.sampled_from(faces), min_size=1)))
    assert tiles.split(" ".join(spell([tile]) for tile in word)) == word
    assert tiles.spells("".join(word).upper())


@each_set
@given(text=st.text())
def test_any_text_gives_tiles_of_the_set_or_a_refusal(tiles, text):
    try:
        found = tiles.split(text)
    except TileError:
        return
    assert {tile.upper() for tile in found} <= set(tiles.letters)
