"""A list's words as a file: a trie, which is small and is ready as soon as it is read."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from marisa_trie import Trie


@dataclass(frozen=True)
class Packed:
    trie: bytes
    count: int
    # The SHA-256 of the words in order, one a line: the same whatever file they came from.
    fingerprint: str


def pack(words: Iterable[str]) -> Packed:
    ordered = sorted(words)
    fingerprint = hashlib.sha256(("\n".join(ordered) + "\n").encode()).hexdigest()
    return Packed(Trie(ordered).tobytes(), len(ordered), fingerprint)


def unpack(trie: bytes) -> Trie:
    return Trie().frombytes(trie)
