"""Reading a division file (`.t`): one line for each player."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.snapshot import Player
from tournament.formats.cards import Card, Side, Went
from tournament.formats.reading import Notes, Place, check_count, checked_rating, quoted, short_text

NO_VALUE, NO_SCORE = "00", 9999
MEMBER = re.compile(r"[A-Za-z]{0,4}\d+")  # what may follow a colon in a name
TAG = re.compile(r"[A-Za-z_][\w.-]*")
# Caches, which would go stale, and the kiosk's code, which is private.
DROPPED_TAGS = {"newr", "excwins", "rrank", "rcrank", "password"}
_CHANGE_STANDINGS = ("cume", "handicap")
_NUMBER = re.compile(r"([-+]?\d{1,18})(?:\.\d*)?(?:\+[\d.]+)*")
_SECTION = re.compile(r"(?:\\.|[^;])*", re.DOTALL)


def read_cards(lines: Iterable[tuple[Place, str]], notes: Notes) -> list[Card]:
    cards: list[Card] = []
    for place, line in lines:
        if not line.startswith("#"):
            cards.append(_card(place, line, len(cards) + 1, notes))
    return cards


def split_head(head: str) -> tuple[str, list[str]]:
    """The name, and the numbers that end the text before the first semicolon."""
    words = head.split()
    end = len(words)
    while end > 1 and _NUMBER.fullmatch(words[end - 1]):
        end -= 1
    return " ".join(words[:end]), words[end:]


def plain_name(name: str) -> str:
    """`name` in a form that tsh reads as a name and nothing more."""
    words = re.sub(r"[;:\\]", " ", tidy(name)).strip().lstrip("# ").split() or ["_"]
    return "".join(("_" if _NUMBER.fullmatch(word) else " ") + word for word in words)[1:]


def _card(place: Place, line: str, number: int, notes: Notes) -> Card:
    head, _semicolon, rest = line.partition(";")
    scores, _semicolon, rest = rest.partition(";")
    name, numbers = split_head(head)
    if not numbers or not tidy(name) or _has_stray_word(name):
        raise place.refusal(
            _("“%(text)s” should be a name, a rating and the opponents' numbers.")
            % {"text": quoted(head)}
        )
    check_count(place, rounds=max(len(numbers) - 1, len(scores.split())))
    tags = _tags(rest)
    columns = (" ".join(numbers[1:]), scores, tags.pop("p12", ""), tags.pop("board", ""))
    sides = [
        _side(place.in_round(round_), notes, *values)
        for round_, values in enumerate(zip_longest(*(_list(place, c) for c in columns)), 1)
    ]
    return Card(place, _player(place, number, name, numbers[0], tags, notes), sides)


def _has_stray_word(name: str) -> bool:
    """A slip among the numbers (`1790 2 3x 0`) would make all before it part of the name."""
    return re.search(r" (?:\d{3,}(?: \S*\d\S*)+|\d+ \d+ \S+|\d{3,} \S{1,2})$", name) is not None


def _side(
    place: Place,
    notes: Notes,
    opponent: int | None,
    score: int | None,
    went: int | None,
    table: int | None,
) -> Side | None:
    score = None if score == NO_SCORE else score
    if opponent is None:
        if score is not None:
            notes.problem(place, _("The score %(score)d has no opponent.") % {"score": score})
        return None
    start = Went(went) if went is not None and 0 <= went <= Went.UNKNOWN else Went.UNSAID
    return Side(opponent, score, start, table if table and 0 < table <= limits.TABLE else None)


def _player(
    place: Place, number: int, name: str, rating: str, tags: dict[str, str], notes: Notes
) -> Player:
    start, _colon, suffix = name.rpartition(":")
    name, suffix = (start, suffix) if tidy(start) and MEMBER.fullmatch(suffix) else (name, "")
    whole_name = tags.pop("fullname", "")
    name = short_text(place, whole_name if whole_name and plain_name(whole_name) == name else name)
    member = tags.pop("member", "") or tags.pop("naspa", "") or suffix
    off, career = tags.pop("off", None), _first(place, tags.pop("lifeg", ""))
    missed = _first(place, off or "")
    for tag in _CHANGE_STANDINGS:
        if re.search("[1-9]", tags.get(tag, "")):
            text = _("%(name)s has the tag “%(tag)s”. It is kept, but standings here ignore it.")
            notes.warn(place, text % {"name": name, "tag": tag})
    return Player(
        number,
        name,
        checked_rating(notes, place, name, _first(place, rating) or 0),
        group=short_text(place, tags.pop("class", "")),
        team=short_text(place, tags.pop("team", "")),
        member=short_text(place, member),
        career_games=career if career is not None and 0 <= career < 10**6 else None,
        withdrawn=off is not None,
        missed_score=missed if abs(missed or 0) <= limits.SCORE else None,
        tags=tuple(sorted(item for item in tags.items() if item[1])),
    )


def _tags(text: str) -> dict[str, str]:
    tags = {}
    for section in _SECTION.findall(text):
        tag, _space, value = tidy(section).partition(" ")
        if TAG.fullmatch(tag) and tag.lower() not in DROPPED_TAGS:
            tags[tag] = re.sub(r"\\([;\\])", r"\1", value)
    return tags


def _list(place: Place, text: str) -> list[int | None]:
    values: list[int | None] = []
    for word in text.replace("−", "-").split():
        if not (number := _NUMBER.fullmatch(word)):
            raise place.refusal(_("“%(text)s” is not a number.") % {"text": quoted(word)})
        values.append(None if word == NO_VALUE else int(number[1]))
    return values


def _first(place: Place, text: str) -> int | None:
    return next(iter(_list(place, text)), None)
