"""A club's season."""

import django_tables2 as tables
from django.utils.translation import gettext_lazy as _

from rackside.base.tables import Number
from rackside.base.templatetags.base import halves, signed
from tournament.day.season import Total
from tournament.tables.quick import QuickTable


class SeasonTable(QuickTable):
    rank = Number(_("Rank"))
    name = tables.Column(_("Player"))
    attended = Number(_("Nights"), wide=True, initial_sort_descending=True)
    wins = Number(_("Won"), show=halves, initial_sort_descending=True)
    losses = Number(_("Lost"), show=halves)
    spread = Number(_("Spread"), show=signed, initial_sort_descending=True)
    average = Number(_("Average"), wide=True, initial_sort_descending=True)
    high = Number(_("High game"), wide=True, initial_sort_descending=True)

    def __init__(self, totals: list[Total], order_by: str | None) -> None:
        rows = [
            {**vars(t), "attended": t.attended, "average": t.average, "high": t.high}
            for t in totals
        ]
        super().__init__(rows, order_by=order_by)
