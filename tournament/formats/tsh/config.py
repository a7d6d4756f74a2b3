"""Reading `config.tsh`. Its values are Perl, so only plain ones are taken, and nothing is run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.formats.reading import Notes, Place, quoted

Scalar = int | str
Value = Scalar | list[Scalar]
Command = tuple[Place, list[str]]  # the words after its keyword

_SCALAR = r"""[-+]?\d{1,9}(?:\.\d+)?(?![\w.])|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_VALUE = re.compile(
    rf"(?:({_SCALAR})|\[\s*((?:(?:{_SCALAR})\s*(?:,\s*|(?=\])))*)\])\s*(?:;\s*)?(?:#.*)?"
)
_SETTING = re.compile(
    r"""(\w+)\s*(?:\{\s*['"]?([\w -]*)['"]?\s*\}\s*)?(?:\[(\d{1,9})\]\s*)?=\s*(.*)""", re.ASCII
)
_PRIVATE = re.compile(r"^(ftp|hook|mirror)_|passw|email|secret|token|_key$|_command$")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Key(NamedTuple):
    name: str
    division: str = ""  # in capitals
    position: int | None = None

    def __str__(self) -> str:
        division = f"{{{perl(self.division)}}}" if self.division else ""
        return self.name + division + ("" if self.position is None else f"[{self.position}]")


@dataclass
class Config:
    place: Place
    files: dict[str, str] = field(default_factory=dict)  # by the division's name
    settings: dict[Key, Value] = field(default_factory=dict)
    commands: dict[str, list[Command]] = field(default_factory=dict)
    encoding: str = ""

    def take(self, name: str, division: str = "") -> Value | None:
        """A setting, which then no longer counts among those that mean nothing here."""
        return self.settings.pop(Key(name, division.upper()), None)

    def lines(self, keyword: str, division: str, position: int = 0) -> list[Command]:
        """The commands whose word at `position` names `division`."""
        given = self.commands.get(keyword, ())
        return [c for c in given if "".join(c[1][position:][:1]).upper() == division.upper()]

    def text(self, name: str, division: str = "") -> str:
        value = self.take(name, division)
        return tidy(str(value)) if isinstance(value, Scalar) else ""

    def numbers(self, name: str, division: str = "", most: int = limits.SCORE) -> tuple[int, ...]:
        """A list of numbers, or a lone one. One that is not from 0 to `most` is refused."""
        value = self.take(name, division)
        values = [] if value is None else value if isinstance(value, list) else [value]
        if not all(re.fullmatch(r"\d{1,9}", str(v)) and int(v) <= most for v in values):
            raise self.place.refusal(
                _("“%(key)s” takes whole numbers up to %(limit)d.") % {"key": name, "limit": most}
            )
        return tuple(map(int, values))

    def number(self, name: str, division: str = "", most: int = limits.SCORE) -> int | None:
        return next(iter(self.numbers(name, division, most)), None)


def read_config(name: str, lines: Iterable[tuple[Place, str]], notes: Notes) -> Config:
    config = Config(Place(name))
    for place, line in lines:
        keyword, rest = [*line.split(maxsplit=1), ""][:2]
        keyword = keyword.lower()
        if keyword == "division" and len(words := rest.split(maxsplit=1)) == 2:
            config.files[division_name(words[0])] = words[1]
        elif keyword == "config":
            _read_setting(config, place, rest, notes)
        elif keyword in ("classes", "autopair", "prize"):
            words = re.findall(r"""(?:'[^']*'|"[^"]*"|\S)+""", rest)
            config.commands.setdefault(keyword, []).append((place, [_unquote(w) for w in words]))
        elif keyword == "encoding":
            config.encoding = rest
        elif keyword not in ("begin", "perl") and not keyword.startswith("#"):
            notes.warn(place, _("“%(text)s” is not understood.") % {"text": quoted(keyword)})
    return config


def _read_setting(config: Config, place: Place, text: str, notes: Notes) -> None:
    if setting := parse_setting(text) or parse_setting(text.translate(_PLAIN_QUOTES)):
        config.settings[setting[0]] = setting[1]
    elif not _PRIVATE.search(name := re.split(r"\W", text)[0].lower()):
        message = _("“%(key)s” is skipped: its value is not a number, a text or a list.")
        notes.warn(place, message % {"key": quoted(name)})


def parse_setting(text: str) -> tuple[Key, Value] | None:
    """`key = value`, unless it is private or more than a plain value."""
    setting = _SETTING.fullmatch(text)
    value = _VALUE.fullmatch(setting[4]) if setting else None
    if not setting or not value or _PRIVATE.search(setting[1].lower()):
        return None
    position = int(setting[3]) if setting[3] else None
    key = Key(setting[1].lower(), (setting[2] or "").strip().upper(), position)
    return key, _scalar(value[1]) if value[1] else list(map(_scalar, re.findall(_SCALAR, value[2])))


def perl(value: Value) -> str:
    """`value` as a literal. Perl reads nothing into single quotes."""
    if isinstance(value, list):
        return f"[{', '.join(map(perl, value))}]"
    if isinstance(value, int):
        return str(value)
    return "'" + re.sub(r"(['\\])", r"\\\1", tidy(value)) + "'"


def division_name(text: str) -> str:
    return tidy(text.upper() if len(text) == 1 else text)[: limits.NAME].strip()


def _scalar(text: str) -> Scalar:
    if text[0] in "'\"":
        return re.sub(r"""\\(['"\\$@])""", r"\1", text[1:-1])
    return text if "." in text else int(text)


def _unquote(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"" else word
