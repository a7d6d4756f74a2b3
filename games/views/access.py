"""Turning an address into a record that the visitor may use."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.models import Record
from rackside.base.access import allowed, require
from rackside.base.models import Level
from rackside.base.web import offer_way_on


def find_record(request: HttpRequest, pk: str, level: Level, alone: bool = False) -> Record:
    """With `alone`, only a game of no event: an event changes its games on its own pages."""
    records = Record.objects.select_related("space__parent", "word_list")
    record = get_object_or_404(records.filter(space__parent=None) if alone else records, pk=pk)
    require(request, record.space, level)
    if record.set_loose and not allowed(request, record.space, Level.SCOREKEEPER):
        offer_way_on(request, record.space.root.event.get_absolute_url(), _("Go to the event"))
        raise Http404
    return record
