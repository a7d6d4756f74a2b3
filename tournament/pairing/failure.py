"""One way in which a round fails a wish."""

from typing import NamedTuple

from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import digest


class Failure(NamedTuple):
    """Players go by their numbers in `wish` and `facts`, so that respelling changes neither."""

    note: Phrase
    wish: object = None  # which of its kind
    facts: tuple[object, ...] = ()  # how this round fails it

    @property
    def wish_key(self) -> str:
        """The same in every round that fails one wish, whoever then meets whom, and wherever."""
        return digest(self.note.text, self.wish)
