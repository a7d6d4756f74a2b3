"""A club's season."""

import django_tables2 as tables
from django.utils.translation import gettext_lazy as _

from rackside.base.tables import Number
from rackside.base.templatetags.base import halves, signed


class SeasonTable(tables.Table):
    rank = Number(_("Rank"))
    name = tables.Column(_("Player"))
    attended = Number(_("Nights"), wide=True, initial_sort_descending=True)
    wins = Number(_("Won"), show=halves, initial_sort_descending=True)
    losses = Number(_("Lost"), show=halves)
    spread = Number(_("Spread"), show=signed, initial_sort_descending=True)
    average = Number(_("Average"), wide=True, initial_sort_descending=True)
    high = Number(_("High game"), wide=True, initial_sort_descending=True)
