"""People's names in the order that each format wants."""

import re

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
