"""Telling the encoding of a file that does not state it.

General detectors need more text than a roster with one accent has. This one asks which code page
makes the most words that some language could spell.
"""

import codecs
import re
from collections import Counter

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Where two do equally well, the earlier wins.
_CODE_PAGES = ("cp1252", "mac-roman", "cp850", "cp1250", "iso8859-2", "cp1251", "cp874")
_ACCENTS = (
    "áéíóúüñ",  # Spanish
    "àâçéèêëîïôûùüœ",  # French
    "àçéèíïóòúü",  # Catalan
    "àéèìòù",  # Italian
    "áàâãçéêíóôõú",  # Portuguese
    "äöüßé",  # German
    "åäöæøé",  # Scandinavian
    "áéíóúýðþæö",  # Icelandic
    "ąćęłńóśźż",  # Polish
    "áäčďéěíľňóôřšťúůýž",  # Czech and Slovak
    "áéíóöőúüű",  # Hungarian
    "čćđšž",  # Croatian
    "ăâîşţ",  # Romanian
)
_VOWELS = "aeiouyáàâãäåæąăéèêëęěíìîïóòôõöøőœúùûüůűý"
_LATIN = re.compile("|".join(f"[a-z{accents}]+" for accents in _ACCENTS))
_OTHER_SCRIPTS = re.compile("[а-яёіїє]{3,}|[ก-์]{3,}")
_LONE_CONSONANT = re.compile(f"(?<![{_VOWELS}])[^a-z{_VOWELS}](?![{_VOWELS}])")
_RARE = re.compile("[îûìòùœðþ]")
_APOSTROPHE = re.compile(r"(?<=^[a-z])’|’(?=(?:s|t|d|m|ll|re|ve)?$)", re.IGNORECASE)
_SAMPLE = 200_000


def guess_encoding(data: bytes, stated: str = "") -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2], data[1:2000:2]
    if abs(odd.count(0) - even.count(0)) > len(even) / 8:
        return "utf-16-le" if odd.count(0) > even.count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        sample = data[max(error.start - _SAMPLE // 2, 0) :][:_SAMPLE]
        return "utf-8" if _mostly_utf8(sample) else _code_page(stated) or _likeliest(sample)
    return "utf-8"


def _mostly_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", "replace")
    return len(re.findall("[\xa0-\u017f\u2010-\u2026]", text)) >= text.count("\ufffd") > 0


def _code_page(name: str) -> str:
    """Python's name for a stated encoding, if it is one that keeps ASCII as it is."""
    name = re.sub(r"^iso(?=latin)", "", re.sub(r"^windows-?", "cp", name.lower()))
    try:
        known = codecs.lookup(name).name
    except (LookupError, ValueError):
        return ""
    if known == "iso8859-1":
        return "cp1252"  # which is what editors save when asked for Latin-1
    return known if re.match(r"cp125|cp8[56]|cp874|iso8859|mac-|koi8|tis", known) else ""


def _likeliest(sample: bytes) -> str:
    words = Counter(w for w in re.findall(rb"[A-Za-z\x80-\xff]{2,60}", sample) if not w.isascii())
    common = [word for word, _count in words.most_common(500)]
    return max(_CODE_PAGES, key=lambda page: sum(_fit(w.decode(page, "replace")) for w in common))


def _fit(word: str) -> float:
    """From 0 to 1: how much `word` looks like a word."""
    parts = _APOSTROPHE.sub(" ", word.lstrip("“‘«¿¡").rstrip("”»…")).split()
    return min(map(_fit_letters, parts), default=0)


def _fit_letters(word: str) -> float:
    small, tail = word.lower(), re.sub("^Ma?c(?=[A-Z])", "", word)[1:]
    if not word.isupper() and tail != tail.lower():
        return 0
    if _OTHER_SCRIPTS.fullmatch(small):
        return 1
    if not _LATIN.fullmatch(small) or re.search("[^a-z]{4}", small):
        return 0
    return 0.5 if _LONE_CONSONANT.search(small) else 0.8 if _RARE.search(small) else 1
