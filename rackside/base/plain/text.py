"""Text as people save and type it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rackside.base.plain.encodings import guess_encoding


def decode(data: bytes, stated: str = "") -> str:
    """The text of a file. `stated` is believed only if the bytes are not plainly Unicode."""
    encoding = guess_encoding(data, stated)
    if encoding != "utf-8":
        return data.decode(encoding, errors="replace").removeprefix("\ufeff")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:  # a few lines were added in Windows
        return data.decode("utf-8-sig", errors="surrogateescape").translate(_STRAY_BYTES)


_STRAY_BYTES = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(0x80, 0x100)}


def lines(text: str) -> list[str]:
    """Split at CR, LF and CRLF only: `str.splitlines` also breaks at characters of Latin-1."""
    return re.split(r"\r\n|\r|\n", text)


def tidy(text: str) -> str:
    """One line, single spaces, composed accents and no invisible characters."""
    if not text or (text.isascii() and text.isalnum()):  # as most cells of a sheet are
        return text
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if text.isprintable():
        return text
    joiners = {found.start() for found in _JOINER.finditer(text)}
    shown = "".join(char for at, char in enumerate(text) if char.isprintable() or at in joiners)
    return " ".join(unicodedata.normalize("NFC", shown).split())


# After a letter of Arabic script or of South Asia, or an emoji, a joiner changes what is shown.
_JOINER = re.compile(
    r"(?<=[\u0620-\u109f\u1780-\u18af\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])[\u200c\u200d]"
)
_NO_JOINERS = {0x200C: None, 0x200D: None}


def fold(text: str) -> str:
    """For telling whether two texts are the same: no case, accents or joiners."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_NO_JOINERS))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


# Letters and signs that Unicode does not take apart into a plain one and an accent.
PLAIN_LETTERS = str.maketrans(
    dict(zip("łŁøØđĐðÐħĦı’‘–", "lLoOdDdDhHi''-", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


@lru_cache(maxsize=4096)
def search_words(text: str) -> tuple[str, ...]:
    """The words and numbers of `text` as a plain keyboard types them. `names.js` does the same."""
    if text.isascii():  # as most of a rating list is
        return tuple(re.findall(r"[a-z]+|\d+", text.lower().replace("'", "").replace("`", "")))
    letters = unicodedata.normalize("NFKD", re.sub("['’‘ʼʻ`´\u200c\u200d]", "", text)).casefold()
    plain = "".join(char for char in letters if unicodedata.category(char)[0] != "M")
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain.translate(PLAIN_LETTERS)))


def finds(query: str, text: str) -> bool:
    """Whether each word of `query` is in a word of `text`, or runs some together: `annemarie`."""
    words = search_words(text)
    return all(
        any(typed in word or "".join(words[i:]).startswith(typed) for i, word in enumerate(words))
        for typed in search_words(query)
    )


def sort_key(name: str) -> str:
    """A comma sorts before a space, so `Alder, Zoë` comes before `Alder Birch, Ada`."""
    return "\t".join(" ".join(search_words(part)) for part in name.split(","))


def name_list(names: Iterable[str]) -> str:
    """With semicolons between, where a name is like `Cedar, Cleo`."""
    names = list(names)
    return ("; " if any("," in name for name in names) else ", ").join(names)
