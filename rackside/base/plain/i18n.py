"""Translation for code that cannot import Django. Text is English until the site plugs in."""

import gettext as stdlib_gettext
import re
from dataclasses import dataclass, field
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_FIELD = re.compile(r"%\((\w+)\)[sd]")
_translator: Translator = stdlib_gettext.NullTranslations()


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


@dataclass(frozen=True)
class Phrase:
    """Text that is kept or stored now, and put into the reader's language when it is shown."""

    text: str
    values: dict[str, "str | int | Phrase"] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        # Not `%`, which obeys any width that the text of an imported file may ask for.
        return _FIELD.sub(lambda name: str(self.values.get(name[1], name[0])), gettext(self.text))


def phrase(text: str, /, **values: str | int | Phrase) -> Phrase:
    """Mark `text` for translation; its `%(name)s` fields are filled from `values`."""
    return Phrase(text, values)
