"""A club's season."""

from typing import Any

import django_tables2 as tables
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.rounding import halves, signed
from rackside.base.plain.text import sort_key
from rackside.base.tables import Number
from rackside.base.templatetags.base import tenths
from tournament.club.season import Season
from tournament.core.ranking import Key
from tournament.core.ranking_words import extra_columns
from tournament.tables.ranking import RankedTable, ranked_cells


class SeasonTable(RankedTable):
    rank = Number(_("Rank"))
    name = tables.Column(_("Player"), order_by="name_key")
    attended = Number(_("Nights"), wide=True, initial_sort_descending=True)
    wins = Number(_("Won"), show=halves, initial_sort_descending=True)
    losses = Number(_("Lost"), show=halves)
    spread = Number(_("Spread"), show=signed, initial_sort_descending=True)
    average = Number(_("Average"), show=tenths, wide=True, initial_sort_descending=True)
    high = Number(_("High game"), wide=True, initial_sort_descending=True)

    def __init__(self, season: Season, **options: Any) -> None:
        extra = extra_columns(season.snapshot)
        rows = [
            {
                **ranked_cells(row, extra),
                "name": row.player.name,
                "name_key": sort_key(row.player.name),
                "attended": len(member.nights),
                "average": sum(member.scores) / len(member.scores),
                "high": max(member.scores),
            }
            for row, member in season.table
        ]
        twice = ["average"] if Key.AVERAGE in extra else []
        super().__init__(rows, season.snapshot, exclude=twice, **options)
