"""A line of a sheet of results, and the words that stand on one for a bye or a forfeit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.snapshot import Kind, Start
from tournament.formats.names import is_bye
from tournament.formats.reading import Notes, Place
from tournament.formats.written import some


@dataclass(slots=True)  # a frozen one is three times as slow to make
class Slip:
    """One line, or (with no `stage`) just a player's name.

    As it is read it has two names and two scores, of which any may be missing. `outcomes.py` makes
    it a game, or else a round with no opponent: one name, a spread and a `kind`.
    """

    place: Place
    division: str
    stage: int | str | None  # the round's number, or its name, which may be empty
    names: tuple[str, ...]
    scores: tuple[int | None, ...] = (None, None)
    start: Start = Start.UNKNOWN
    table: int | None = None
    said: str = ""  # in the column of kinds
    winner_first: bool = False
    note: str = ""  # for its players
    kind: Kind | None = None
    lost: bool = False  # for a forfeit with no spread


class Meaning(StrEnum):
    """Of a word in place of an opponent, or in the column of kinds. Most are also answers."""

    PLAYER = "player"
    BYE = "bye"
    HALF_BYE = "half-bye"
    WIN = "forfeit-win"
    LOSS = "forfeit-loss"
    FORFEIT = "forfeit"  # whose, it does not say
    ABSENCE = "absence"
    BLANK = "blank"
    LEAVE_OUT = "leave-out"


_FORFEIT = (
    r"(double )?forf[ea]it(ed|s)?|ff|no[- ]?show|walk-?over|w[./]o\.?"
    r"|incomparecencia|no (se )?presenta\w*"
)
_WORDS = {
    Meaning.BLANK: r"[\W_0]*|n/a|none|null|nan",
    Meaning.HALF_BYE: r"(half|1.2)[- ]?(point )?bye|descanso de medio punto",
    Meaning.WIN: rf"({_FORFEIT}) \(?w[io]n\)?|(w[io]n|victoria) (by|por) ({_FORFEIT})",
    Meaning.LOSS: rf"({_FORFEIT}) \(?los[st]\)?|(los[st]|derrota) (by|por) ({_FORFEIT})",
    Meaning.FORFEIT: rf"{_FORFEIT}|wo|abandono|forfeit\b.*|.*(incomparecencia|no presenta).*",
    Meaning.ABSENCE: r"absen(ce|t)|not playing|ausen(cia|te)|no juega",
}


@lru_cache(maxsize=10_000)
def meaning(text: str) -> Meaning:
    word = fold(text[:100]).strip("()[]*-– ")
    found = (meaning for meaning, words in _WORDS.items() if re.fullmatch(words, word))
    return next(found, Meaning.BYE if is_bye(text) else Meaning.PLAYER)


def lone_name(name: str) -> str:
    text = _("%(name)s has no opponent. Give one, or write Bye or Forfeit in place of one.")
    return text % {"name": name}


def on_lines(places: Iterable[Place]) -> str:
    return _("Lines: %(lines)s.") % {"lines": some(str(place.line) for place in places)}


def change_once(notes: Notes, places: list[Place], text: str) -> None:
    """One note for all, since a note for each line would crowd out the other changes."""
    for file in dict.fromkeys(place.file for place in places):
        first, *more = (place for place in places if place.file == file)
        notes.change(first, f"{text} {on_lines([first, *more])}" if more else text)
