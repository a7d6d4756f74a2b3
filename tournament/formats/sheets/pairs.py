"""Telling a roster of pairs from the other sheets that have two names on a line."""

from rackside.base.plain.i18n import gettext as _
from tournament.formats.columns import Column
from tournament.formats.sheets.headers import (
    NAMES,
    Columns,
    heads_pairs,
    named_columns,
    named_sides,
    names_person,
    names_pupils,
    numbered_columns,
)
from tournament.formats.sheets.tables import Line


def halves_of_names(header: Line, lines: list[Line]) -> bool:
    """Whether `Name 1, Name 2` head one person's given name and surname."""
    cells = header.cells
    if not heads_pairs(cells) or named_sides(cells) or any(map(names_person, cells)):
        return False
    first = numbered_columns(cells)[1]
    if first.keys() != {Column.NAME} or named_columns(cells).keys() & {Column.SCHOOL, Column.TEAM}:
        return False
    return sum(" " in line.at(first[Column.NAME]) for line in lines) < len(lines) / 2


def pupils_columns(header: Line) -> tuple[Columns, ...]:
    """The columns of each of the two. A header that could mean something else is refused."""
    shared, people = named_columns(header.cells), numbered_columns(header.cells)
    if len(people) > 2:
        raise header.place.refusal(
            _("An entrant is one player or a pair. Give each member of a team a line of their own.")
        )
    first = people[1]
    name = header.at(first.get(Column.GIVEN, first.get(Column.NAME, 0)))
    at_school = names_pupils(name) or shared.keys() & {Column.SCHOOL, Column.TEAM}
    of_games = shared.keys() & {Column.ROUND, Column.TABLE, Column.STARTED}
    # `Nombre 1, Nombre 2, Apellido 1, Apellido 2` is how one person's whole name is asked for.
    of_one = {Column.NAME, Column.FAMILY} <= first.keys() and not names_person(name)
    if of_games or of_one or not at_school or first.keys() & {Column.SCHOOL, Column.TEAM}:
        raise header.place.refusal(
            _(
                "It is not clear whether each line is a pair. For pairs, head the columns "
                "Player 1, Player 2 and School, with no round or table. For single players, head "
                "one column Name."
            )
        )
    own = (*NAMES, Column.AGE, Column.GRADE)  # a pair has one rating, and one member number
    return tuple({c: at for c, at in columns.items() if c in own} for columns in people.values())
