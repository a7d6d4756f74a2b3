"""Frozen values: their ids, their digests, and their way to and from JSON."""

import hashlib
import secrets
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")
ID_LENGTH = 16


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def digest(*parts: object) -> str:
    """A short stand-in for `parts`, the same in every process."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=ID_LENGTH // 2).hexdigest()


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object) -> Any:
    """A dataclass, or a tuple of them, as dicts and lists."""
    return _adapter(Any).dump_python(value, mode="json")


def from_json(kind: type[T], data: object) -> T:
    """The reverse of `to_json`; a field that is missing takes its default."""
    value: T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    return value
