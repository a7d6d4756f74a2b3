"""Which names are the same, and which are only alike. Whatever matches names asks here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from rackside.base.plain.text import search_words, tidy
from tournament.core.pairs import SUFFIX, given_first, name_key, partners
from tournament.formats.names import MOST_NEAR, NearNames

Bearer = TypeVar("Bearer")
Words = tuple[str, ...]


def plain_key(name: str) -> str:
    """As `name_key`, and with no accents or signs: as any keyboard can type it."""
    return name_key(name, lambda one: " ".join(search_words(one)))


class Names(Generic[Bearer]):
    """Finds whoever bears a name."""

    def __init__(self, bearers: Iterable[tuple[str, Bearer]]) -> None:
        self._bearers: dict[str, list[Bearer]] = defaultdict(list)
        self._by_key: dict[str, list[Bearer]] = defaultdict(list)
        for name, bearer in bearers:
            self._bearers[name].append(bearer)
            self._by_key[name_key(name)].append(bearer)

    def same(self, name: str) -> list[Bearer]:
        return self._by_key.get(name_key(name), [])

    def typed(self, name: str) -> list[Bearer]:
        """Those whom someone means by typing it: the closest of the names that read the same."""
        for key in (tidy, name_key, plain_key):
            if found := [called for called in self._bearers if key(called) == key(name)]:
                return [bearer for called in found for bearer in self._bearers[called]]
        return []

    def like(self, name: str) -> list[Bearer]:
        """Those with another name that it may be a slip for, or a short or long form of."""
        initials = _initials(name)
        # `A. Alder` is like Ada Alder, but Ada Alder is not like Ann Alder.
        short = self._by_initials.get((*initials[:2], not initials[2]), []) if initials else []
        words = _words(name)
        longer = self._by_start.get((words, False), [])
        shorter = [n for start in _starts(words) for n in self._by_start.get((start, True), [])]
        others = (n for found in (short, longer, shorter) for n in found[:MOST_NEAR])
        names = dict.fromkeys([*self._near.of(name), *others])
        return [bearer for called in names for bearer in self._bearers[called]]

    @cached_property
    def _near(self) -> NearNames:
        return NearNames(self._bearers)

    @cached_property
    def _by_initials(self) -> dict[tuple[str, str, bool] | None, list[str]]:
        found = defaultdict(list)
        for name in self._bearers:
            found[_initials(name)].append(name)
        return found

    @cached_property
    def _by_start(self) -> dict[tuple[Words, bool], list[str]]:
        """By its first words, and whether they are all of it: a surname or `Jr` may be added."""
        found = defaultdict(list)
        for name in self._bearers:
            words = _words(name)
            for start in (*_starts(words), words):
                found[start, start == words].append(name)
        return found


def _words(name: str) -> Words:
    return search_words(given_first(name))


def _starts(words: Words) -> list[Words]:
    return [words[:n] for n in range(2, min(len(words), 6)) if not words[n].isdecimal()]


def _initials(name: str) -> tuple[str, str, bool] | None:
    """The first letter, the surname, and whether that letter is all of the given name."""
    words = _words(name)
    if len(words) < 2 or words[-1].isdecimal() or not words[0].isascii():
        return None
    return words[0][0], words[-1], len(words[0]) == 1


def alike(one: str, other: str) -> bool:
    return plain_key(one) == plain_key(other) or bool(Names([(one, one)]).like(other))


def may_be_slip(one: str, other: str) -> bool:
    """Alike, and neither a father and his son nor a pair with another partner."""
    ones, others = partners(one), partners(other)
    if len(ones) > 1 or len(others) > 1:
        orders = (others, others[::-1])
        return len(ones) == len(others) and any(all(map(may_be_slip, ones, o)) for o in orders)
    suffixes = [set(filter(SUFFIX.fullmatch, _words(name)[2:])) for name in (one, other)]
    return suffixes[0] == suffixes[1] and alike(one, other)


def same_given_name(one: str, other: str) -> bool:
    """`Q.` will do for Quin, and Dan for Daniel. Paul and Paula may be brother and sister."""
    a, b = _words(one) or ("",), _words(other) or ("",)
    short, full = sorted((a[0], b[0]), key=len)
    cut = full.startswith(short) and (len(short) == 1 or len(full) - len(short) > 2)
    return (
        cut or sorted(short) == sorted(full) or sorted(a) == sorted(b) or "".join(a) == "".join(b)
    )


def likely_same(one: str, other: str) -> bool:
    return may_be_slip(one, other) and same_given_name(one, other)


def fuller(new: str, old: str) -> bool | None:
    """Whether `new` writes the same name better than `old`. None if it has other letters."""
    short, full = _initials(new), _initials(old)
    if short and full and short[:2] == full[:2] and short[2] != full[2]:
        return full[2]
    if sorted(_words(new)) != sorted(_words(old)):
        return None

    def care(name: str) -> tuple[int, bool]:
        accents = sum(letter.isalpha() and not letter.isascii() for letter in name)
        return accents, not (name.isupper() or name.islower())

    if care(new) != care(old):
        return care(new) > care(old)
    if name_key(new) == name_key(old):  # `McAdam` for `Mcadam`, but not `Ada ALDER`
        shouted = any(word.isupper() and len(word) > 2 for word in new.split())
        return new != old and new.casefold() == old.casefold() and not shouted
    return None


def in_order(given: Sequence[str], names: Sequence[str]) -> bool | None:
    """Whether a game's two names are `names` in that order, or crossed. None if they do not tell.

    With only two to choose from, a part of a name will do.
    """
    tests: tuple[Callable[[str, str], bool], ...] = (
        lambda one, other: name_key(one) == name_key(other),
        _part_of,
        lambda one, other: _part_of(one, other) or alike(one, other),
    )
    for fits in tests:
        straight, crossed = (all(map(fits, given, order)) for order in (names, names[::-1]))
        if straight or crossed:
            return None if straight and crossed else straight
    return None


def _part_of(one: str, other: str) -> bool:
    """“Alder, Ada”, “A. Alder” and “ada” fit Ada Alder. “Zed Alder” does not."""
    short, full = sorted(map(search_words, (one, other)), key=len)

    def found(word: str) -> bool:
        return any(word in (own, own[0]) or word[0] == own for own in full)

    return any(word in full for word in short) and all(map(found, short))
