"""Telling which columns of a roster have the names, where its headers leave that open."""

import re
from itertools import dropwhile
from operator import attrgetter

from rackside.base.plain.i18n import gettext as _
from tournament.formats.columns import Column
from tournament.formats.sheets.columns.contents import NASPA_ID, Guess, Values, division_in
from tournament.formats.sheets.columns.headers import (
    NAMES,
    mentions,
    named_columns,
    names_player,
)
from tournament.formats.sheets.columns.pairs import halves_of_names

_PERSON = re.compile(r"[^\d\s_#=<>]+( [^\d\s_#=<>]+){0,6}( \d+)?")


def take_half(guess: Guess) -> None:
    """`Child's first name` beside `Surname`."""
    if (at := guess.columns.get(Column.NAME)) is None:
        for column in (Column.GIVEN, Column.FAMILY):
            guess.take(column, _speaking_of(guess, column))
    elif any(  # a header may be merged over two columns
        v.at == at + 1 and v.words and not v.header and _are_halves(guess.values[at], v)
        for v in guess.spare
    ):
        guess.doubts[at + 1] = _("Is this part of the player’s name?")


def take_name(guess: Guess) -> None:
    """Where no header plainly says."""
    take_half(guess)
    if {Column.GIVEN, Column.FAMILY} <= guess.columns.keys():
        return
    for column in (Column.GIVEN, Column.FAMILY):
        guess.columns.pop(column, None)
    words = [v for v in guess.spare if v.words and not v.mostly(NASPA_ID.fullmatch)]
    words = [v for v in words if mentions(v.header) & NAMES or not mentions(v.header)]
    words = [v for v in words if not mentions(v.header) & {Column.SCHOOL, Column.TEAM}]
    words = [v for v in words if not v.repeats or not v.whole_names] or words
    words = list(dropwhile(attrgetter("sparse"), words)) or words
    if not words:
        return
    spoken = [values for values in words if Column.NAME in mentions(values.header)]
    name = next(iter(spoken or [v for v in words if v.whole_names and not v.repeats] or words))
    others = [values for values in words if values is not name]
    if (not spoken or halves_of_names(guess)) and words[1:] and _are_halves(*words[:2]):
        guess.columns |= {Column.GIVEN: words[0].at, Column.FAMILY: words[1].at}
        guess.joined = True
        return
    guess.columns[Column.NAME] = name.at
    if spoken:
        sure = not spoken[1:] and not any(v.whole_names and not v.sameness for v in others)
    elif name is words[0] and others:
        beside = others[0]
        apart = beside.repeats or (beside.at > name.at + 1 and name.sameness < 0.5)
        sure = beside.sameness >= name.sameness if beside.whole_names else apart
        sure = sure and name.whole_names
    else:
        # Where the other headers are understood, so would a header for names be.
        sure = not others and (name.whole_names or not named_columns(guess.headers))
    sure = sure and (bool(spoken) or Column.NAME not in named_columns(guess.headers))
    if not sure or name.repeats or not name.mostly(_PERSON.fullmatch):
        guess.doubts[name.at] = _whose_name()


def doubt_other_names(guess: Guess) -> None:
    """A form may be filled in by a parent, and two lists may stand side by side."""
    name = next((guess.values[at] for c, at in guess.columns.items() if c in NAMES), None)
    if name is None:
        return
    vague = name.at == guess.columns.get(Column.NAME) and not names_player(name.header)
    for other in (v for v in guess.spare if v.words and v.cells != name.cells):
        tops = (values.header or values.cells[0] for values in (name, other) if values.cells)
        if (other.header and other.header == name.header) or all(map(division_in, tops)):
            guess.doubts[other.at] = _(
                "This may be a second list of players. If so, move it below the first. If not, "
                "say what it is."
            )
        elif vague and names_player(other.header) and other.whole_names:
            guess.doubts[name.at] = _whose_name()


def _speaking_of(guess: Guess, column: Column) -> list[Values]:
    return [v for v in guess.spare if v.words and mentions(v.header) - {Column.NAME} == {column}]


def _are_halves(a: Values, b: Values) -> bool:
    """Words that are each someone's own, with the capitals that mark a name."""
    surnames = not b.whole_names or (not (a.header or b.header) and b.sameness < 0.5)
    own = not any(values.repeats or values.caseless for values in (a, b))
    return b.at == a.at + 1 and own and surnames and not a.whole_names


def _whose_name() -> str:
    return _("Is this the player’s whole name? If not, say where that is.")
