"""The sortable tables of the statistics and ratings pages."""

from functools import partial

import django_tables2 as tables
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from rackside.base.tables import Number
from rackside.base.templatetags.base import halves, signed
from tournament.core.ratings import Rated
from tournament.core.snapshot import Player
from tournament.core.statistics import Average
from tournament.tables.public import Rows
from tournament.tables.quick import QuickTable, Row

Highest = partial(Number, initial_sort_descending=True)
tenths = partial(floatformat, arg=1)


class AveragesTable(QuickTable):
    name = tables.Column(_("Player"), order_by="name_key")
    games = Highest(_("Games"), wide=True)
    score = Highest(_("For"), show=tenths)
    against = Number(_("Against"), show=tenths)
    high = Highest(_("High"))
    low = Number(_("Low"), wide=True)


class RatingsTable(QuickTable):
    name = tables.Column(_("Player"), order_by="name_key")
    rating = Highest(_("Before"))
    estimate = Highest(_("Estimate"))
    change = Highest(_("Change"), show=signed, wide=True)
    wins = Highest(_("Wins"), show=halves, wide=True)
    expected = Highest(_("Expected wins"), show=tenths, wide=True)
    performance = Highest(_("Played like"))


def average_rows(rows: Rows, averages: list[Average]) -> list[Row]:
    return [row._asdict() | _named(rows, row.player) for row in averages]


def rating_rows(rows: Rows, table: list[Rated]) -> list[Row]:
    return [
        row._asdict()
        | _named(rows, row.player)
        | {"rating": row.player.rating or None, "change": row.change}
        for row in sorted(table, key=lambda row: -(row.estimate or row.player.rating))
    ]


def _named(rows: Rows, player: Player) -> Row:
    return {"name": rows.name(player.number), "name_key": rows.keys[player.number]}
