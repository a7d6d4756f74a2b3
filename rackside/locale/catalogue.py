"""Refresh and compile the translations: `python -m rackside.locale.catalogue`.

Unlike `makemessages`, this needs none of gettext's programs, so the tests run it anywhere.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ("rackside", "lexicon", "games", "tournament", "templates")
CATALOGUES = sorted(Path(__file__).parent.glob("*/LC_MESSAGES/django.po"))

# What the first arguments of each marker are.
_MARKERS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop", "phrase"), ("text",)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), ("text", "plural")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ("context", "text")),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ("context", "text", "plural")),
}
_STRING = r"""u?'(?:\\.|[^'\\])*'|u?"(?:\\.|[^"\\])*\""""
_CALL = re.compile(rf"\b(?:_|n?p?gettext)\((?:(?:{_STRING}|count)(?:, )?)+\)")


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str | None = None

    @classmethod
    def of(cls, entry: polib.POEntry) -> "Message":
        return cls(entry.msgid, entry.msgid_plural, entry.msgctxt)


def marked() -> list[Message]:
    """Every marked string once, in the order of the source, so that a page's stay together."""
    paths = (path for folder in SOURCES for path in (ROOT / folder).rglob("*"))
    ordered = sorted(paths, key=Path.as_posix)
    return list(dict.fromkeys(message for path in ordered for message in marked_in(path)))


def marked_in(path: Path) -> Iterator[Message]:
    if path.suffix not in (".py", ".html"):
        return
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        source = "\n".join(_CALL.findall(templatize(source)))
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        parts = _MARKERS.get(ast.unparse(call.func).rpartition(".")[2], ())
        given = [str(arg.value) for arg in call.args[: len(parts)] if isinstance(arg, ast.Constant)]
        if parts and len(given) == len(parts):
            yield Message(**dict(zip(parts, given, strict=True)))


def refresh(path: Path, messages: list[Message]) -> list[polib.POEntry]:
    """Add what is new, drop what is gone, and compile. Returns what is still to translate."""
    catalogue = polib.pofile(path, wrapwidth=0)
    known = {Message.of(entry): entry for entry in catalogue}
    catalogue[:] = [known.get(message) or _blank(message) for message in messages]
    catalogue.save(newline="\n")
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
    return [entry for entry in catalogue if not entry.translated()]


def _blank(message: Message) -> polib.POEntry:
    return polib.POEntry(
        msgctxt=message.context,
        msgid=message.text,
        msgid_plural=message.plural,
        msgstr_plural={0: "", 1: ""} if message.plural else {},
    )


if __name__ == "__main__":
    for path in CATALOGUES:
        missing = refresh(path, marked())
        print(f"{path.relative_to(ROOT)}: {len(missing)} to translate")
        for entry in missing:
            print(" ", entry.msgid)
