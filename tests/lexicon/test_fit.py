"""A judge must never rule by a list that was misread."""

from itertools import product
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from lexicon import packing, practice
from lexicon.formats import read_words
from lexicon.models import WordList
from lexicon.tiles import ENGLISH, TILE_SETS, TileSet
from tests.lexicon.test_formats import SPANISH, graph

CASES = Path(__file__).parents[1] / "cases" / "words"
CATALAN = [
    "gos",
    "nit",
    "amb",
    "llum",
    "home",
    "aigua",
    "ocell",
    "cotxe",
    "ciutat",
    "menjar",
    "finestra",
    "vermell",
    "sol",
    "pa",
]
WITH_STAND_INS = TileSet("", " ".join(f"{c}:1:1" for c in "ABCÇDEFGHIJKLMNÑOPQRSTUVWXYZ"))


def some_of(name, every):
    return sorted(packing.unpack(practice.words_file(name).read_bytes()).keys())[::every]


def test_a_spanish_kwg_in_the_other_order_is_read_so():
    reading = read_words((CASES / "other-order.kwg").read_bytes(), SPANISH)
    assert {"SOL", "AGUA", "MUCHO", "PERRO", "LLAVE"} <= set(reading.words)
    assert "RROLL" not in reading.words
    assert ("Ç, K and W" in reading.notes[0], reading.doubts) == (True, [])


@pytest.mark.parametrize("every", [20_000, 9000, 3000, 1000, 300])
def test_either_order_of_a_spanish_kwg_gives_the_same_words(every):
    words = list(filter(SPANISH.spells, some_of("practice-es", every)))
    others = [word.replace("CH", "Ç").replace("LL", "K").replace("RR", "W") for word in words]
    assert read_words(graph(words, SPANISH), SPANISH).words == words
    assert read_words(graph(others, WITH_STAND_INS), SPANISH).words == words


@pytest.mark.parametrize(
    ("name", "made_for", "read_as"),
    [
        ("practice-es", "catalan", "spanish"),
        ("practice-es", "spanish", "spanish-na"),
        ("practice-es", "spanish", "german"),
        ("practice-en", "english", "spanish"),
        ("practice-en", "english", "catalan"),
        ("practice-en", "english", "polish"),
    ],
)
def test_a_kwg_of_another_alphabet_is_doubted(name, made_for, read_as):
    tiles = TILE_SETS[made_for]
    data = graph(list(filter(tiles.spells, some_of(name, 500))), tiles)
    assert "has no alphabet" in read_words(data, TILE_SETS[read_as]).doubts[0]
    assert read_words(data, tiles).doubts == []


@pytest.mark.parametrize("key", [key for key in TILE_SETS if key != "english"])
def test_a_whole_list_of_another_language_is_doubted(key):
    words = [word for word in some_of("practice-en", 1) if len(word) < 6]
    assert "everyday words" in " ".join(
        read_words("\n".join(words).encode(), TILE_SETS[key]).doubts
    )


@pytest.mark.parametrize(
    ("spoil", "doubt"),
    [
        (lambda text: text.replace("Ñ", "N"), "No word has any of these tiles: Ñ."),
        (lambda text: text[: text.index("\nRA")], "such as SOL, TIEMPO, VENTANA."),
    ],
)
def test_a_whole_list_that_lost_a_letter_or_its_end_is_doubted(spoil, doubt):
    text = "\n".join(word for word in some_of("practice-es", 1) if len(word) < 8)
    assert read_words(text.encode(), SPANISH).doubts == []
    assert doubt in " ".join(read_words(spoil(text).encode(), SPANISH).doubts)


@pytest.mark.parametrize("key", ["spanish", "spanish-na"])
def test_signs_are_read_for_either_spanish_set_though_one_word_is_spelt_out(key):
    words = list(filter(SPANISH.spells, some_of("practice-es", 100)))
    text = "\n".join(words).replace("CH", "Ç").replace("LL", "K").replace("RR", "W")
    reading = read_words(f"{text}\nCHAT".encode(), TILE_SETS[key])
    assert reading.words == sorted({*words, "CHAT"})


def test_a_selection_is_not_doubted():
    two_letters = ["".join(pair) for pair in product("AEIOQZ", repeat=2)]
    sevens = [word for word in some_of("practice-en", 1) if len(word) == 7]
    for words in (two_letters, sevens, some_of("practice-en", 100)):
        assert read_words("\n".join(words).encode(), ENGLISH).doubts == []


@pytest.mark.parametrize(
    "data",
    [
        (CASES / "stand-ins.txt").read_bytes(),
        "casa\nmuço\nkave\npewo".encode("cp1252"),
        "CASA\r\nMUÇO\r\nKAVE\r\nPEWO".encode("utf-16"),
        b"CASA\nMU1O\n2AVE\nPE3O",
        b"CASA hogar\nMU1O bastante\n2AVE de la calle 2\nPE3O un chucho",
        "palabra,puntos\ncasa,6\nmuço,10\nkave,14\npewo,13".encode(),
    ],
)
def test_signs_that_stand_for_long_tiles_are_read_and_named(data):
    reading = read_words(data, SPANISH)
    assert reading.words == ["CASA", "LLAVE", "MUCHO", "PERRO"]
    assert any("Read with CH, LL and RR" in note for note in reading.notes)


@pytest.mark.parametrize("text", ["casa\nkilo\nweb", "choza\nbarça\nkilo", "casa\nb2a"])
def test_a_k_or_a_figure_is_not_always_a_stand_in(text):
    assert not any("LL" in word for word in read_words(text.encode(), SPANISH).words)


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "footer.csv").read_text("utf-8"),
        "CAT\nDOG\nTotal",
        "CAT;5\nDOG;5\n;\nAverage;5\n\n",
        "CAT\tpet\nDOG\tpet\nCOUNT\t2",
        "cat\ndog\nEnd",
        "CAT a pet\nDOG a pet\nTotal 2 words",
    ],
)
def test_a_footer_is_no_word(text):
    reading = read_words(text.encode(), ENGLISH)
    assert (reading.words, reading.doubts) == (["CAT", "DOG"], [])
    assert "Skipped as a footer" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "doubts"), [("CAT,5\nDOG,5\nTOTAL,10", 1), ("cat\ndog\ntotal", 0)]
)
def test_a_last_word_that_may_be_a_footer_is_kept(text, doubts):
    reading = read_words(text.encode(), ENGLISH)
    assert (reading.words, len(reading.doubts)) == (["CAT", "DOG", "TOTAL"], doubts)


def test_the_command_refuses_a_misfit_unless_told_to_insist(db, tmp_path, capsys):
    (file := tmp_path / "list.txt").write_text("\n".join(CATALAN), encoding="utf-8")
    with pytest.raises(CommandError, match=r"(?s)“Catalan” better.*AIGUA.*--insist"):
        call_command("load_lexicon", "Club", file)
    assert not WordList.objects.filter(name="Club").exists()
    call_command("load_lexicon", "Club", file, "--insist")
    assert capsys.readouterr().out.startswith("Club: 14 words")
