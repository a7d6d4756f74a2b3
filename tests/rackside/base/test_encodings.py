import pytest

from rackside.base.plain.text import decode

WESTERN = ["José Peña,1500", "Kai Lindström", "Zoë Müller", "AÑO\nÑU", "Françoise Sánchez"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("text", WESTERN)
def test_western_names_are_read_in_every_usual_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Łukasz Wałęsa", "cp1250"),
        ("Tomáš Dvořák", "cp1250"),
        ("ŻÓŁĆ\nGĘŚ\nMĄKA", "iso8859-2"),
        ("Иван Петров", "cp1251"),
        ("สมชาย ใจดี", "cp874"),
        ("Ann O’Wren – “the winner’s prize” £200", "cp1252"),
        ("Søren Åberg, Þór, Miloš, João", "cp1252"),
        ("Ann\xa0Alder, Bob\xa0de\xa0Birch", "cp1252"),
    ],
)
def test_other_languages_and_punctuation_are_told_apart(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_line_added_in_windows_to_a_utf8_file_spoils_nothing():
    assert decode("Peña\n".encode() + "José".encode("cp1252")) == "Peña\nJosé"


def test_a_stated_encoding_settles_a_doubt_but_does_not_overrule_utf8():
    assert decode("Kovač".encode("cp1250"), "Windows-1250") == "Kovač"
    assert decode("Kovač".encode(), "isolatin1") == "Kovač"
    assert decode("Peña".encode("cp1252"), "rot13") == "Peña"
