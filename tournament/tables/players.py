"""The director's list of players."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import django_tables2 as tables
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.text import sort_key
from rackside.base.tables import Number
from tournament.core.namesakes import distinct_names
from tournament.core.snapshot import Player
from tournament.formats.names import names_by_surname
from tournament.models import Entry

WIDE = {"cell": {"class": "wide-only"}}


class PlayersTable(tables.Table):
    """Heads and sorts the list. `players_table.html` writes the rows, which hold buttons."""

    checked_in = tables.Column(_("Here"))
    name = tables.Column(_("Player"), order_by="name_key")
    division = tables.Column(_("Division"), order_by=("position", "name_key"))
    rating = Number(_("Rating"), initial_sort_descending=True)
    group = tables.Column(_("Class"), attrs=WIDE)
    team = tables.Column(_("Team"), attrs=WIDE)


def rows_of(entries: Iterable[Entry], by_surname: bool) -> Iterator[dict[str, Any]]:
    by_division = defaultdict(list)
    for entry in entries:
        by_division[entry.division.position].append(entry)
    for position, own in by_division.items():
        players = (Player(e.number, e.person.name, e.rating, team=e.team) for e in own)
        names = (names_by_surname if by_surname else distinct_names)(players)
        for entry in own:
            keys = {"name_key": sort_key(names[entry.number]), "position": position}
            yield {"entry": entry, "name": names[entry.number], **keys, **vars(entry)}
