"""The text of a division file (`.t`): one line for each player."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.formats.cards import Side
from tournament.formats.names import surname_first
from tournament.formats.reading import Notes, Place, quoted

NO_VALUE = "00"
_NUMBER = re.compile(r"([-+]?\d{1,18})(?:\.\d*)?(?:\+[\d.]+)*")
_SECTION = re.compile(r"(?:\\.|[^;])*", re.DOTALL)


class PlayerData(NamedTuple):
    """A player as tsh holds them. Their number is their position in the division, from 1."""

    name: str  # with any `:` and member number
    rating: int
    opponents: Sequence[int | None]  # 0 for nobody
    scores: Sequence[int | None]
    tags: Mapping[str, str]  # each with its words, between spaces
    place: Place = Place("")  # where it was read

    @classmethod
    def of(cls, name: str, rating: int, sides: Sequence[Side], tags: Mapping[str, str]) -> Self:
        scores = [side.score for side in sides]
        while scores and scores[-1] is None:
            scores.pop()
        return cls(name, rating, [side.opponent for side in sides], scores, tags)


def read_players(lines: Iterable[tuple[Place, str]], notes: Notes) -> Iterator[PlayerData]:
    return (_data(place, line, notes) for place, line in lines if not line.startswith("#"))


def split_head(head: str) -> tuple[str, list[str]]:
    """The name, and the numbers that end the text before the first semicolon."""
    words = head.split()
    end = len(words)
    while end > 1 and _NUMBER.fullmatch(words[end - 1]):
        end -= 1
    return " ".join(words[:end]), words[end:]


def numbers_in(place: Place, text: str) -> list[int | None]:
    values: list[int | None] = []
    for word in text.replace("−", "-").split():
        if not (number := _NUMBER.fullmatch(word)):
            raise place.refusal(_("“%(text)s” is not a number.") % {"text": quoted(word)})
        values.append(None if word == NO_VALUE else int(number[1]))
    return values


def _data(place: Place, line: str, notes: Notes) -> PlayerData:
    head, _semicolon, rest = line.partition(";")
    scores, _semicolon, rest = rest.partition(";")
    name, numbers = split_head(head)
    if not numbers or not tidy(name) or _has_stray_word(name):
        raise place.refusal(
            _("“%(text)s” should be a name, a rating and the opponents' numbers.")
            % {"text": quoted(head)}
        )
    sections = (tidy(section).partition(" ") for section in _SECTION.findall(rest))
    tags = {tag: re.sub(r"\\([;\\])", r"\1", value) for tag, _space, value in sections}
    return data_from(place, name, " ".join(numbers), scores, tags, notes)


def data_from(
    place: Place, name: str, numbers: str, scores: str, tags: Mapping[str, str], notes: Notes
) -> PlayerData:
    """`numbers` are the rating and then the opponents."""
    if re.search(r"\.0*[1-9]", scores):
        text = _("Scores are whole numbers here, so those of %(name)s lose their decimals.")
        notes.change(place, text % {"name": quoted(name)})
    rating, *opponents = numbers_in(place, numbers)
    return PlayerData(name, rating or 0, opponents, numbers_in(place, scores), tags, place)


def _has_stray_word(name: str) -> bool:
    """A slip among the numbers (`1790 2 3x 0`) would make all before it part of the name."""
    return re.search(r" (?:\d{3,}(?: \S*\d\S*)+|\d+ \d+ \S+|\d{3,} \S{1,2})$", name) is not None


def plain_name(name: str) -> str:
    """`name` in a form that tsh reads as a name and nothing more."""
    return "".join(("_" if _NUMBER.fullmatch(word) else " ") + word for word in _words(name))[1:]


def tsh_name(name: str, turned: bool = True) -> str:
    """With `turned`, the surname comes first. A last number stays apart: see `player_line`."""
    *words, last = _words(name)
    if words and _NUMBER.fullmatch(last):
        return f"{plain_name(' '.join(words))} {last}"
    plain = plain_name(name)
    return plain_name(surname_first(plain)) if turned else plain


def _words(name: str) -> list[str]:
    return re.sub(r"[;:\\]", " ", tidy(name)).lstrip("# ").rstrip(", ").split() or ["_"]


def player_line(data: PlayerData) -> str:
    """A name of one letter, or that ends in a number, needs a last comma, which tsh drops."""
    name = data.name
    name += "," if len(name) == 1 or _NUMBER.fullmatch(name.split()[-1]) else ""
    tags = (f"; {t} " + re.sub(r"([;\\])", r"\\\1", tidy(v)) for t, v in data.tags.items())
    results = f"{spaced(data.opponents)}; {spaced(data.scores)}"
    return f"{name:<22} {data.rating:>5} {results}" + "".join(tags)


def spaced(values: Iterable[int | None]) -> str:
    return " ".join(NO_VALUE if value is None else str(value) for value in values)
