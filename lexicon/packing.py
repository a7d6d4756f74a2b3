"""A list's words as a file: a trie, which is small and is ready as soon as it is read."""

import hashlib
from collections.abc import Iterable, Sequence

from marisa_trie import Trie


def fingerprint(words: Iterable[str]) -> str:
    """The SHA-256 of the words in order, one a line: the same whatever file they came from."""
    return hashlib.sha256(("\n".join(sorted(words)) + "\n").encode()).hexdigest()


def pack(words: Sequence[str]) -> bytes:
    return bytes(Trie(words).tobytes())


def unpack(data: bytes) -> Trie:
    return Trie().frombytes(data)
