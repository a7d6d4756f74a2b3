"""Tags for the pages that pair a round or lead to its draft."""

from django import template

from rackside.base.plain.i18n import Phrase
from tournament.core.snapshot import Snapshot
from tournament.pairing import basis

register = template.Library()
register.filter("version", basis.version)


@register.filter
def changes(snapshot: Snapshot, number: int) -> list[Phrase]:
    return basis.changes(snapshot, snapshot.round(number))
