"""What a name says. Two pupils who play as one entrant have one: `Ada Alder & Bram Birch`."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

JOINT = " & "
SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?", re.IGNORECASE)
# Signs that depend on the keyboard or the typist: apostrophes, hyphens, stops and joiners.
_SIGNS = str.maketrans("’‘ʼʻ`´′‐‑–.", "'''''''--- ", "\u200c\u200d")


def partners(name: str) -> list[str]:
    """The two of a pair, or else the name alone."""
    parts = name.split(JOINT)
    return parts if len(parts) == 2 else [name]


def pair_name(*names: str) -> str:
    return JOINT.join(filter(None, names))


def given_first(name: str) -> str:
    """`Alder, Ann, Jr` as `Ann Alder Jr`."""
    if len(pair := partners(name)) == 2:
        return pair_name(*map(given_first, pair))
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) > 1 and not SUFFIX.fullmatch(parts[1]):
        given, _space, last = parts[1].rpartition(" ")
        suffixed = given and SUFFIX.fullmatch(last)  # `Alder, Ann Jr`
        parts[:2] = (given, parts[0], last) if suffixed else (parts[1], parts[0])
    return " ".join(parts) or name


@lru_cache(maxsize=2**14)
def name_key(name: str, plain: Callable[[str], str] = str.casefold) -> str:
    """The same for `O’Neil, Ann` and `ann o'neil`, and for a pair in either order."""
    names = partners(unicodedata.normalize("NFC", given_first(name)).translate(_SIGNS))
    return JOINT.join(sorted(plain(" ".join(one.split())) for one in names)) or name
