"""Turning an address into a record that the visitor may use."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.models import Record
from rackside.base.access import require
from rackside.base.models import Level


def find_record(request: HttpRequest, pk: str, level: Level, alone: bool = False) -> Record:
    """With `alone`, only a game of no event: an event changes its games on its own pages."""
    records = Record.objects.select_related("space__parent", "word_list")
    record = get_object_or_404(records.filter(space__parent=None) if alone else records, pk=pk)
    require(request, record.space, level)
    return record
