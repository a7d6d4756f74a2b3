"""Undoing a change to an event."""

from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from lexicon.services import check_word_list
from rackside.base.changes import Actor, Columns, change, lock
from rackside.base.models import Change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import from_json
from rackside.base.undo import RowChange, UndoConflict, undoing, written
from tournament.core.invariants import validate
from tournament.core.plan import Plan
from tournament.core.playoff import with_playoff
from tournament.core.posted import after_rule_change
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.references import numbers_in
from tournament.core.room import crowded, new_clashes
from tournament.core.seeding import following
from tournament.core.snapshot import Snapshot
from tournament.core.word_entry import with_recorded
from tournament.core.words import Origin
from tournament.mishaps.leftovers import Leftover, left_by_undo
from tournament.models import Division, Entry, Event, Pairing, Round
from tournament.pairing.playoff import without_needless
from tournament.services.record_undo import check_later_turns
from tournament.services.settings import share_word_lists
from tournament.storage.load import load, load_reported
from tournament.storage.registry import TABLES, rows_of
from tournament.storage.save import save


def own_rows(event: Event) -> list[QuerySet[Any]]:
    """What an undo may write. Access is changed only on its own pages."""
    return [rows_of(table.model, event) for table in TABLES.values() if table.logged]


@transaction.atomic
def undo(event: Event, actor: Actor, entry: Change) -> list[tuple[Division, Leftover]]:
    """Returns what the director must still see to."""
    lock(event.space)
    check_later_turns(entry)
    before = {division.pk: load(division) for division in event.divisions.all()}
    with undoing(_leaving_rounds(event, entry), actor, own_rows(event)):
        divisions = event.divisions.select_related("word_list")
        if not divisions:
            raise UndoConflict
        for division in divisions:
            if not division.bracket:  # a playoff is checked as it is saved
                _check(division)
            _check_numbers(division, entry)
            old = before.get(division.pk) or load(division)
            with change(event.space, actor, phrase("Changed the rules")) as log:
                now = load(division)
                save(log, division, now, _settled(division, old, now))
                share_word_lists(log, event)
        after = {division: load(division) for division in divisions}
        _check_tables(entry, list(before.values()), list(after.values()))
        pairs = ((d, before[d.pk], new) for d, new in after.items() if d.pk in before)
        left = [
            (d, found) for d, old, new in pairs for found in left_by_undo(old, new, club=event.club)
        ]
    event.refresh_from_db()
    return left


def _leaving_rounds(event: Event, entry: Change) -> Change:
    """`entry` without the rounds that it only added to a playoff.

    Other series may have put their games in them since. Saving drops those that end up empty.
    """
    playoffs = set(event.divisions.exclude(source=None).values_list("pk", flat=True))
    rows = written(entry)
    rounds = [row for row in rows if row.model == Round._meta.label_lower]
    if any(row.before for row in rounds) or any(r.pk in playoffs and not r.before for r in rows):
        return entry
    shared = {row.pk for row in rounds if row.after and row.after["division_id"] in playoffs}
    entry = copy(entry)
    entry.rows = [row for row in rows if row.pk not in shared]
    return entry


def _settled(division: Division, old: Snapshot, now: Snapshot) -> Snapshot:
    """An old rule or seed must not flip a posted start, and a playoff follows what came back."""
    for number, game in list(now.games()):  # a change of release 1.0 says nothing of words
        if not game.record and any(word.origin is Origin.RECORDED for word in game.words):
            now = now.with_game(number, with_recorded(game, ()))
    if now.bracket:
        now = without_needless(old, now, load_reported(division))
    if now.playoff:
        now = with_playoff(now, following(old, now, now.playoff))
    return after_rule_change(old, now)


def _check(division: Division) -> None:
    snapshot = load(division)
    try:
        validate(snapshot)
    except Refusal as refusal:
        # An undo can leave results in a draft, or a last round that the division cannot have.
        drafts = (round_ for round_ in snapshot.rounds if not round_.published)
        results = [game.id for round_ in drafts for game in round_.games if game.played]
        last = division.rounds.order_by("-number").values_list("pk", flat=True)[:1]
        seeded = division.event.divisions.filter(source=division).values_list("pk", flat=True)
        raise UndoConflict(results or [*last, *seeded]) from refusal
    check_word_list(division.word_list, snapshot.profile.tiles)


def _check_tables(entry: Change, before: list[Snapshot], after: list[Snapshot]) -> None:
    """A game cannot come back to a table that another has taken since, or has been played at."""
    if found := new_clashes(before, after):
        raise UndoConflict([other.game.id for _seated, other in found])
    rows = [row for row in written(entry) if row.model == Pairing._meta.label_lower]
    moved = (row.before for row in rows if row.before and "table" in row.altered)
    seats = {(values["round_id"], values["table"]) for values in moved}
    others = Pairing.objects.filter(round__in={round_ for round_, _table in seats})
    others = others.filter(round__division__source=None)  # a playoff's round is no sitting
    others = others.exclude(pk__in=[row.pk for row in rows]).exclude(table=None)
    there = {other.pk for other in others if (other.round_id, other.table) in seats}
    if there and (taken := [g.id for each in after for g in crowded(each) if g.id in there]):
        raise UndoConflict(taken)


def _check_numbers(division: Division, entry: Change) -> None:
    """Wishes and prizes name players by number, and must go on meaning the same people."""
    rows = written(entry)
    own = [row for row in rows if row.pk == division.pk and row.before and row.after]
    was = _numbers(own[0].before or {}) if own else set()
    added = (row.after for row in _entries(rows) if row.after and not row.before)
    going = {values["number"] for values in added if values["division_id"] == division.pk}
    # One that dangled before the change may dangle again: loading leaves it out.
    if (_numbers(vars(division)) - was) & going:
        raise UndoConflict([division.pk], ["plan", "prize_list"])
    if back := own and was - _numbers(own[-1].after or {}) - going:
        later = division.event.space.changes.filter(number__gt=entry.number).order_by("-number")
        # The first thing that the log says of a row tells whether it was there at the time.
        since = (row for other in later.iterator(200) for row in _entries(written(other))[::-1])
        first = {row.pk: row for row in since}
        holders = division.entries.filter(number__in=back).values_list("pk", flat=True)
        newcomers = [pk for pk in holders if pk in first and not first[pk].before]
        gone = [
            pk
            for pk, row in first.items()
            if row.before and row.before["division_id"] == division.pk
            if row.before["number"] in back and pk not in holders
        ]
        if newcomers or gone:
            raise UndoConflict(newcomers or gone)


def _entries(rows: list[RowChange]) -> list[RowChange]:
    return [row for row in rows if row.model == Entry._meta.label_lower]


def _numbers(columns: Columns) -> set[int]:
    return numbers_in(from_json(Plan, columns["plan"]), from_json(PrizeList, columns["prize_list"]))
