"""Undoing a change to an event."""

from typing import Any

from django.db.models import QuerySet

from lexicon.services import check_word_list
from rackside.base.changes import Actor
from rackside.base.models import Change, Space
from rackside.base.plain.errors import Refusal
from rackside.base.undo import InTheWay, undoing, written
from tournament.archive.schema import rows_of
from tournament.core.invariants import validate
from tournament.loading import load
from tournament.models import Division, Entry, Event, Pairing, Person, Report, Round, Seat


def own_rows(event: Event) -> list[QuerySet[Any]]:
    """What an undo may write. Access and recorded games are changed only on their own pages."""
    models = (Space, Event, Division, Person, Entry, Round, Pairing, Seat, Report)
    return [rows_of(model, event) for model in models]


def undo(event: Event, actor: Actor, entry: Change) -> None:
    with undoing(entry, actor, own_rows(event)):
        divisions = event.divisions.select_related("word_list")
        if not divisions:
            raise InTheWay
        for division in divisions:
            _check(division)
        _check_tables(entry)
    event.refresh_from_db()


def _check(division: Division) -> None:
    snapshot = load(division)
    try:
        validate(snapshot)
    except Refusal as refusal:
        # An undo can leave results in a draft, or a last round that the division cannot have.
        drafts = (round_ for round_ in snapshot.rounds if not round_.published)
        results = [game.id for round_ in drafts for game in round_.games if game.played]
        last = division.rounds.order_by("-number").values_list("pk", flat=True)[:1]
        raise InTheWay(results or list(last)) from refusal
    check_word_list(division.word_list, snapshot.profile.tiles)


def _check_tables(entry: Change) -> None:
    """A game cannot come back to a table that another has taken since."""
    rows = [row for row in written(entry) if row.model == Pairing._meta.label_lower]
    moved = (row.before for row in rows if row.before and "table" in row.altered)
    seats = {(values["round_id"], values["table"]) for values in moved}
    others = Pairing.objects.filter(round__in={round_ for round_, _table in seats})
    others = others.exclude(pk__in=[row.pk for row in rows]).exclude(table=None)
    if taken := [other.pk for other in others if (other.round_id, other.table) in seats]:
        raise InTheWay(taken)
