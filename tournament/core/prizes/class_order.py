"""The order of prize classes, from their names, which people type in either language."""

import re
from collections.abc import Iterable

from rackside.base.plain import limits
from rackside.base.plain.text import fold, search_words

_YOUNGEST = re.compile("kindergarten|reception|infantil|preescolar")
_BELOW = re.compile("u|under|sub|menos|menores")
_OF_AGE = re.compile(
    r"over|ages?|years?|y|yr|grades?|st|nd|rd|th|o|anos|mas|mayores|grados?|cursos?"
)


def in_class_order(names: Iterable[str]) -> list[str]:
    """Each once: ages and grades from the youngest up, and then A, B, C."""
    return sorted(set(names) - {""}, key=_order)


def in_ceremony_order(names: Iterable[str]) -> list[str]:
    """Building up to the best: from the youngest, and then C, B, A."""
    listed = in_class_order(names)
    by_age = [name for name in listed if _age(name) is not None]
    return by_age + listed[len(by_age) :][::-1]


def _order(name: str) -> tuple[bool, float, list[str], str]:
    age = _age(name)
    numbers_by_size = [part.zfill(9) if part.isdecimal() else part for part in _parts(name)]
    return age is None, age or 0, numbers_by_size, name


def _parts(name: str) -> list[str]:
    return re.split(r"(\d+)", fold(name))


def _age(name: str) -> float | None:
    """The first age or grade in a name such as `U12`, `16 and over` or `Grades 5–6`."""
    words = search_words(name)
    if not (numbers := [word for word in words if word.isdecimal()]):
        return 0 if any(map(_YOUNGEST.fullmatch, words)) else None
    if (first := float(numbers[0])) > limits.AGE:  # a rating
        return None
    if any(map(_BELOW.fullmatch, words)):
        return first - 0.5
    return first if name.endswith("+") or any(map(_OF_AGE.fullmatch, words)) else None
