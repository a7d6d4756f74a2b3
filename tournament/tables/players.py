"""The director's list of players."""

import django_tables2 as tables
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.text import fold
from rackside.base.tables import Number
from tournament.models import Entry
from tournament.tables.quick import QuickTable, Row

WIDE = {"cell": {"class": "wide-only"}}


class PlayersTable(QuickTable):
    """Heads and sorts the list. `players_table.html` writes the rows, which hold buttons."""

    checked_in = tables.Column(_("Here"))
    name = tables.Column(_("Player"), order_by="name_key")
    division = tables.Column(_("Division"), order_by=("position", "name_key"))
    rating = Number(_("Rating"), initial_sort_descending=True)
    group = tables.Column(_("Class"), attrs=WIDE)
    team = tables.Column(_("Team"), attrs=WIDE)


def row_of(entry: Entry) -> Row:
    keys = {"name_key": fold(entry.person.name), "position": entry.division.position}
    return {"entry": entry, **keys, **vars(entry)}
