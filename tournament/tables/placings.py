"""Who finishes where, once a playoff has decided it."""

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from rackside.base.tables import Number
from tournament.core.overview import Overview
from tournament.core.prizes.reasons import explained
from tournament.models import Division
from tournament.tables.public import Rows
from tournament.tables.quick import QuickTable


class PlacesTable(QuickTable):
    place = Number(_("Place"))
    name = tables.Column(_("Player"))

    class Meta:
        orderable = False


def final_places(division: Division, overview: Overview, seeds_only: bool) -> PlacesTable | None:
    if not overview.final_places:
        return None
    rows = Rows(division, overview)
    return PlacesTable(
        [
            {
                "place": each.place,
                "name": format_html(
                    "{}<small>{}</small>", rows.name(each.standing.player.number), why
                ),
            }
            for each, why in explained(overview.snapshot, overview.final_places)
            if each.seed or not seeds_only
        ]
    )
