"""Text as people save and type it."""

import re
import unicodedata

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
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def fold(text: str) -> str:
    """For searching and sorting: no case and no accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char))
