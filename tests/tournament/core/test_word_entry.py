from dataclasses import replace

import pytest

from lexicon.tiles import ENGLISH, TILE_SETS
from rackside.base.plain.errors import Refusal
from tests.made_up import field, with_rounds
from tournament.core.best_words import best_words, listed, played_words
from tournament.core.snapshot import PairingRow
from tournament.core.word_entry import read_words, with_words
from tournament.core.words import NotableWord, Origin, Verdict

GAME, NAMES = PairingRow(1, 2, 400, 300), ("Ada", "Bram")


@pytest.mark.parametrize(
    ("tiles", "typed", "read"),
    [
        ("english", " quixotic 131, Zax62; qi: +22 ", "QUIXOTIC 131, ZAX 62, QI 22"),
        ("english", "QUIxOTIC 131 (Z)AX 62", "QUIxOTIC 131, ZAX 62"),
        ("english", "PIZZA* 90", "PIZZA* 90"),
        ("spanish", "achicharrábamos 140, año 30", "ACHICHARRABAMOS 140, AÑO 30"),
        ("spanish", "[ch]OZAS 44", "chOZAS 44"),
        ("german", "STRAßE 40", "STRASSE 40"),
    ],
)
def test_words_are_read_as_people_type_them(tiles, typed, read):
    assert listed(read_words(typed, TILE_SETS[tiles], False)) == read


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ZAX", "and then its score"),
        ("62 ZAX", "and then its score"),
        ("ZAX 6.5", "and then its score"),
        ("ZAX 0", "cannot score 0"),
        ("ZAX -5", "cannot score -5"),
        ("ZAX 9000", "cannot score 9000"),
        ("Q 10", "Q has 1"),
        ("INCOMPREHENSIBLE 90", "has 16"),
        ("PIZZAZZ 90", "3 blanks"),
        ("QUIxotIC 90", "3 blanks"),
        ("Z@X 30", "no “@”"),
    ],
)
def test_what_cannot_be_is_refused(typed, said):
    with pytest.raises(Refusal, match=said):
        read_words(typed, ENGLISH, False)


def test_a_spanish_word_is_counted_in_tiles():
    spanish = TILE_SETS["spanish"]
    assert read_words("ACHICHARRARIAMOS 90", spanish, False)
    with pytest.raises(Refusal, match="CH has 1"):
        read_words("CH 10", spanish, False)
    with pytest.raises(Refusal, match="no “K”"):
        read_words("KILO 10", spanish, False)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ZAX 301", "Bram scored 300"),
        ("ZAX 200, QI 101", "come to 301"),
        ("ZAX 62, zax 26", "already, for 62"),
        (", ".join(f"A{letter} 5" for letter in "ABCDEFGHIJKLM"), "at most 12"),
    ],
)
def test_words_must_fit_their_game(typed, said):
    with pytest.raises(Refusal, match=said):
        with_words(GAME, read_words(typed, ENGLISH, True), NAMES)


def test_phonies_claims_and_unfinished_games_never_win():
    words = (
        NotableWord(False, "ZAX", 62),
        NotableWord(True, "XAZ", 99, verdict=Verdict.PHONY),
        NotableWord(True, "ZXA", 98, starred=True),
        NotableWord(True, "QUIZ", 97, Origin.CLAIMED),
        NotableWord(True, "JINX", 96),
        NotableWord(True, "JInX", 69, Origin.RECORDED),
    )
    unfinished = PairingRow(3, 4, words=(NotableWord(False, "QI", 200),))
    division = with_rounds(field(4), [replace(GAME, words=words), unfinished])
    assert [(p.player, str(p.word), p.score) for p in best_words(division)] == [
        (2, "JInX", 69),
        (1, "ZAX", 62),
    ]
    assert [str(p.word) for p in played_words(division)[:2]] == ["XAZ*", "ZXA*"]
