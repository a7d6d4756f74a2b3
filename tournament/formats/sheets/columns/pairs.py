"""Telling a roster of pairs from the other sheets that have two names on a line."""

from rackside.base.plain.i18n import gettext as _
from tournament.formats.columns import Column
from tournament.formats.sheets.columns.contents import Guess
from tournament.formats.sheets.columns.headers import (
    NAME_PARTS,
    Columns,
    heads_pairs,
    named_columns,
    names_person,
    names_pupils,
    numbered_columns,
)

# A pair has one rating, and one member number.
PARTNERS = {
    Column.NAME: Column.PARTNER,
    Column.GIVEN: Column.PARTNER_GIVEN,
    Column.FAMILY: Column.PARTNER_FAMILY,
    Column.AGE: Column.PARTNER_AGE,
    Column.GRADE: Column.PARTNER_GRADE,
}


def halves_of_names(guess: Guess) -> bool:
    """Whether `Name 1, Name 2` head one person's given name and surname."""
    cells = guess.headers
    if not heads_pairs(cells) or any(map(names_person, cells)):
        return False
    first = numbered_columns(cells)[1]
    if first.keys() != {Column.NAME} or named_columns(cells).keys() & {Column.SCHOOL, Column.TEAM}:
        return False
    return not guess.values[first[Column.NAME]].whole_names


def take_pairs(guess: Guess) -> None:
    """The columns of each of the two, with a doubt if the header could mean something else."""
    shared, people = named_columns(guess.headers), numbered_columns(guess.headers)
    first, second = people[1], people[2]
    numbered = {at for own in people.values() for at in own.values()}
    guess.columns = {column: at for column, at in guess.columns.items() if at not in numbered}
    guess.columns |= {column: first[column] for column in PARTNERS if column in first}
    guess.columns |= {PARTNERS[column]: second[column] for column in PARTNERS if column in second}
    name, partner = (own.get(Column.GIVEN, own.get(Column.NAME, 0)) for own in (first, second))
    at_school = names_pupils(guess.headers[name]) or shared.keys() & {Column.SCHOOL, Column.TEAM}
    of_games = shared.keys() & {Column.ROUND, Column.TABLE, Column.STARTED}
    # `Nombre 1, Nombre 2, Apellido 1, Apellido 2` is how one person's whole name is asked for.
    of_one = {Column.NAME, Column.FAMILY} <= first.keys() and not names_person(guess.headers[name])
    if len(people) > 2:
        guess.doubts[partner] = _(
            "An entrant is one player or a pair. Give each member of a team a line of their own."
        )
    elif of_games or of_one or not at_school or first.keys() & {Column.SCHOOL, Column.TEAM}:
        guess.doubts[partner] = _(
            "It is not clear whether this is a partner, an opponent or part of one player’s name."
        )
        if of_one and Column.FAMILY in second:
            guess.doubts[second[Column.FAMILY]] = guess.doubts[partner]


def pupils_columns(columns: Columns) -> tuple[Columns, ...]:
    """The columns of each of the two, if there are two. An age or a grade may be the pair's."""
    second = {own: columns[theirs] for own, theirs in PARTNERS.items() if theirs in columns}
    first = {column: at for column, at in columns.items() if column in (*NAME_PARTS, *second)}
    return (first, second) if second else ()
