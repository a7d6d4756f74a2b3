import hashlib
import os

import pytest
from django.core.management import CommandError, call_command

from lexicon import packing, practice, storage
from lexicon.models import WordList

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path, capsys):
    def run(name, text, *options):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        call_command("load_lexicon", name, tmp_path / "list.txt", *options)
        return capsys.readouterr()

    return run


@pytest.fixture
def accepts(capsys):
    def run(*arguments):
        try:
            call_command("judge", *arguments)
        except SystemExit as stop:
            outcome = stop.code
        else:
            outcome = 0
        printed = capsys.readouterr()
        assert (outcome, *printed) in [(0, "ACCEPTABLE\n", ""), (1, "NOT ACCEPTABLE\n", "")]
        return outcome == 0

    return run


def test_a_loaded_list_gives_one_verdict_on_a_play(load, accepts):
    printed = load("Club", "cat\ndog\nb2b\n")
    edition = hashlib.sha256(b"CAT\nDOG\n").hexdigest()[:12]
    assert printed.out == f"Club: 2 words, fingerprint {edition}\n"
    assert "b2b" in printed.err
    assert accepts("club", "Cat", "DOG")
    assert not accepts("Club", "CAT", "DOGS")
    assert not accepts("Club", "CA")
    assert not accepts("Club", "C4T?")


def test_a_list_never_changes(load, accepts):
    assert load("Club", "cat\ndog\n").out == load("Club", '"DOG"\r\n"CAT"').out
    for name in ("club", "practice-en"):
        with pytest.raises(CommandError, match="Give this one a new name"):
            load(name, "emu\n")
    assert accepts("Club", "CAT")


def test_a_lost_file_is_named_and_can_be_loaded_again(load, accepts):
    load("Club", "gnu\nyak\n")
    storage.discard(WordList.objects.get(name="Club").fingerprint)
    with pytest.raises(CommandError, match="Load its file again"):
        accepts("Club", "GNU")
    load("Club", "gnu\nyak\n")
    assert accepts("Club", "GNU")


def test_enye_is_a_letter_and_accents_are_not(load, accepts):
    load("FILE", "año\ncanción\n", "--tiles", "spanish")
    assert accepts("FILE", "AÑO", "cancion", "CANCIÓN")
    if os.name == "posix":  # as arguments arrive in an ASCII locale
        assert accepts("FILE", "año".encode().decode("ascii", "surrogateescape"))
    assert not accepts("FILE", "ANO")


def test_an_unknown_list_is_refused_with_the_known_ones(accepts):
    with pytest.raises(CommandError, match="practice-en, practice-es") as refusal:
        accepts("NWL", "CAT")
    assert refusal.value.returncode == 2


def test_the_english_practice_list_has_words_and_no_abbreviations(accepts):
    assert accepts("practice-en", "AA", "QI", "ZA", "ED", "CWM", "RETINAS", "COLOUR", "QUIXOTIC")
    for phony in ("KG", "BD", "MPH", "ETC", "LBS", "BS", "XIV", "LONDON", "A", "QUATES"):
        assert not accepts("practice-en", phony), phony


def test_the_spanish_practice_list_has_inflections_and_no_abbreviations(accepts):
    assert accepts("practice-es", "CASAS", "cantábamos", "FUE", "NIÑAS", "[CH]OZA", "PERROS", "ÑU")
    for phony in ("KM", "ETC", "SR", "AVDA", "MADRID", "AMARLA", "NINAS", "KILO"):
        assert not accepts("practice-es", phony), phony


@pytest.mark.parametrize("name", practice.index())
def test_a_practice_list_is_what_its_index_says(name):
    word_list = WordList.objects.get(name=name)
    words = packing.pack(storage.words_of(word_list).keys())
    assert (words.count, words.fingerprint) == (word_list.count, word_list.fingerprint)
    assert word_list.practice
    assert "Copyright" in practice.licence_file(name).read_text("utf-8")
