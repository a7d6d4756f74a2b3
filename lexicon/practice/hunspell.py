"""Enough of Hunspell's affix files to inflect the Spanish dictionary."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Affix:
    strip: str
    add: str
    condition: re.Pattern[str]
    then: str  # flags that apply in turn to the new word


class Affixes:
    def __init__(self, text: str) -> None:
        self.prefixes: dict[str, list[Affix]] = defaultdict(list)
        self.suffixes: dict[str, list[Affix]] = defaultdict(list)
        for fields in map(str.split, text.splitlines()):
            if len(fields) >= 5 and fields[0] in ("PFX", "SFX"):
                self._add(*fields[:5])

    def _add(self, kind: str, flag: str, strip: str, added: str, condition: str) -> None:
        add, _, then = added.partition("/")
        pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
        table = self.prefixes if kind == "PFX" else self.suffixes
        table[flag].append(Affix(strip.strip("0"), add.strip("0"), pattern, then))

    def inflect(self, stem: str, flags: str) -> Iterator[str]:
        for word in self._suffixed(stem, flags):
            yield word
            for affix in _fitting(self.prefixes, flags, word):
                yield affix.add + word.removeprefix(affix.strip)

    def _suffixed(self, word: str, flags: str) -> Iterator[str]:
        yield word
        for affix in _fitting(self.suffixes, flags, word):
            yield from self._suffixed(word.removesuffix(affix.strip) + affix.add, affix.then)


def _fitting(table: dict[str, list[Affix]], flags: str, word: str) -> Iterator[Affix]:
    return (affix for flag in flags for affix in table[flag] if affix.condition.search(word))
