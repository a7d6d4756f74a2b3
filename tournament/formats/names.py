"""People's names: their order in each format, and which of them are nearly the same."""

import re
from collections.abc import Iterable

from rackside.base.plain.text import fold
from tournament.formats.written import without_accents

MOST_NEAR = 3

_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?", re.IGNORECASE)
_PARTICLES = {"da", "de", "del", "della", "den", "der", "di", "du", "la", "le", "st.", "van", "von"}


def given_first(name: str) -> str:
    """`Alder, Ann, Jr` as `Ann Alder Jr`."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) > 1 and not _SUFFIX.fullmatch(parts[1]):
        parts[:2] = parts[1], parts[0]
    return " ".join(parts) or name


def surname_first(name: str) -> str:
    """`Ann van Alder Jr` as `van Alder, Ann, Jr`. A name with a comma is taken to be so already."""
    words = name.replace(",", " ").split()
    suffix = [words.pop()] if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else []
    if len(words) < 2 or name.count(",") > len(suffix) or (suffix and words[0] + "," in name):
        return name
    split = next((i for i in range(1, len(words)) if words[i].lower() in _PARTICLES), -1)
    return ", ".join([" ".join(words[split:]), " ".join(words[:split]), *suffix])


def is_bye(name: str) -> bool:
    """Whether `name` stands for nobody: `Bye`, `Z Bye` or `(bye 2)`, but not `Robin Bye`."""
    words = {word for word in re.findall(r"[^\W\d_]+", name.casefold()) if len(word) > 1}
    return bool(words) and words <= {"bye", "descanso", "descansa", "libre"}


class NearNames:
    """Finds the names that differ from a given one by accents, order, a slip or a short form."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = {}
        for name in names:
            for key in _keys(name):
                self._by_key.setdefault(key, []).append(name)

    def of(self, name: str) -> list[str]:
        """The nearest first, and not `name` itself."""
        found = (other for key in _keys(name) for other in self._by_key.get(key, [])[:MOST_NEAR])
        return [other for other in dict.fromkeys(found) if other != name][:MOST_NEAR]


def _keys(name: str) -> list[str]:
    plain = fold(without_accents(given_first(name)))
    words, digits = re.findall(r"[^\W\d_]+", plain), re.sub(r"\D", "", plain)
    joined = "".join(words)
    keys = [joined or plain, "".join(sorted(words)) or plain]
    if len(joined) > 6:
        keys += [joined[:i] + joined[i + 1 :] for i in range(len(joined))]
    if len(words) > 1:
        keys.append(f"{words[0][:3]} {words[-1]}")
    return [key + digits for key in dict.fromkeys(keys)]


def division_key(name: str) -> str:
    """The same for `Division B` and `b`."""
    return re.sub(r"^div(ision|\.)? +", "", fold(name))


def in_division_order(names: Iterable[str]) -> list[str]:
    """Letters and numbers in their order; real names as they first come."""
    names = list(dict.fromkeys(names))
    keys = {name: division_key(name) for name in names}
    short = all(len(key) <= 2 for key in keys.values())
    return sorted(names, key=lambda name: keys[name].zfill(2)) if short else names
