"""The chances of those who can still win a prize."""

from typing import Self

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.rounding import halves, signed, whole
from rackside.base.tables import Number
from tournament.pairing.chances import Chance
from tournament.tables.quick import QuickTable


def percent(share: float) -> str:
    """Rounding never makes a chance look settled."""
    if share in (0, 1):
        return gettext("certain") if share else "–"
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{whole(100 * share)}%"


class ChancesTable(QuickTable):
    rank = Number(_("Rank"))
    name = tables.Column(_("Player"))
    wins = Number(_("Won"), show=halves, wide=True)
    spread = Number(_("Spread"), show=signed, wide=True)
    first = Number(_("First place"), show=percent)
    prize = Number(_("A prize"), show=percent)

    class Meta:
        orderable = False

    @classmethod
    def of(cls, chances: list[Chance], in_playoff: bool) -> Self:
        """First place is not for anyone here where a playoff decides it."""
        return cls([_row(chance) for chance in chances], exclude=["first"] if in_playoff else [])


def _row(chance: Chance) -> dict[str, object]:
    standing, name = chance.standing, chance.standing.player.name
    if chance.clinched:
        name = format_html('{} <span class="badge success">{}</span>', name, gettext("clinched"))
    record = {"rank": standing.rank, "wins": standing.wins, "spread": standing.spread}
    return {**record, "name": name, "first": chance.first, "prize": chance.prize}
