"""What was read from an upload, kept between its preview and its saving."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from rackside.base.models import User
from rackside.base.plain.values import digest, from_json, new_id, to_json
from rackside.base.scratch import Scratch

T = TypeVar("T")
PREVIEWS = Scratch("previews", max_files=20)  # for each user; an upload takes two


@dataclass(frozen=True)
class Preview:
    user: User
    subject: str  # what it may be saved to
    token: str = field(default_factory=new_id)

    @property
    def _name(self) -> str:
        return f"{self.user.pk}/{digest(self.subject, self.token)}"

    def keep(self, value: object, attachment: bytes = b"") -> None:
        PREVIEWS.put(self._name, [json.dumps(to_json(value)).encode(), b"\n", attachment])

    def value(self, kind: type[T]) -> T | None:
        """None once it is saved or swept away."""
        with suppress(FileNotFoundError), PREVIEWS.path(self._name).open("rb") as file:
            return from_json(kind, json.loads(file.readline()))
        return None

    def attachment(self) -> bytes:
        with suppress(FileNotFoundError):
            return PREVIEWS.path(self._name).read_bytes().partition(b"\n")[2]
        return b""

    def whole(self, kind: type[T]) -> tuple[T, bytes] | None:
        """The value with the attachment that was kept with it, whatever is kept meanwhile."""
        with suppress(FileNotFoundError), PREVIEWS.path(self._name).open("rb") as file:
            return from_json(kind, json.loads(file.readline())), file.read()
        return None

    def drop(self) -> None:
        PREVIEWS.drop(self._name)
