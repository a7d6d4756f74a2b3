"""A record's log holds each edit, and Ctrl+Z walks back through it."""

import json

import pytest

from games.rules.amending import Action, Edit
from games.rules.profiles import GoingOut
from games.services.records import create_record, edit_turns, undo_edit
from games.services.settings import update_settings
from rackside.base.changes import COMMAND_LINE, change
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tests.games.made_up import OPENING, WHOLE, game
from tests.made_up import field
from tournament.services.archive import dump_event, import_archive

pytestmark = pytest.mark.django_db


def begun(*lines, parent=None):
    return create_record(Space(parent=parent), COMMAND_LINE, game(*lines))


def apply(record, edit):
    return edit_turns(record, COMMAND_LINE, record.version, edit, None)[1].turns


def undo(record):
    return undo_edit(record, COMMAND_LINE, record.version)[1].turns


def test_a_late_turn_takes_no_more_log_than_an_early_one():
    record = begun()
    for line in WHOLE:
        apply(record, Edit(line=line))
    sizes = [len(json.dumps(entry.rows)) for entry in record.space.changes.filter(number__gt=1)]
    assert len(sizes) == len(WHOLE)
    assert max(sizes) < 2 * sizes[0]


def test_undo_walks_back_through_every_kind_of_edit():
    record = begun()
    edits = [
        *(Edit(line=line) for line in (*OPENING, "-", "-")),
        Edit(Action.REMOVE, chosen=1),
        Edit(Action.REORDER),
        Edit(Action.INSERT, "-3", 1),
        Edit(line="8D WINTER 30", chosen=0),
    ]
    states = [(), *(apply(record, edit) for edit in edits)]
    assert [undo(record) for _edit in edits] == states[-2::-1]
    assert undo(record) == ()


def test_an_edit_after_an_undo_does_not_bring_the_undone_one_back():
    record = begun()
    first, _second = (apply(record, Edit(line=line)) for line in OPENING[:2])
    undo(record)
    apply(record, Edit(line="-"))
    assert [undo(record), undo(record)] == [first, ()]


def test_with_no_edit_left_undo_takes_turns_off_the_end():
    record, turns = begun(*OPENING), game(*OPENING).turns
    apply(record, Edit(Action.REMOVE, chosen=0))
    assert [undo(record) for _ in range(3)] == [turns, turns[:2], turns[:1]]


def test_undo_is_refused_to_someone_who_has_not_seen_the_last_edit():
    record = begun()
    seen = record.version
    apply(record, Edit(line=OPENING[0]))
    with pytest.raises(Refusal, match="somebody else"):
        undo_edit(record, COMMAND_LINE, seen)


def test_edits_in_either_form_of_log_are_undone_after_an_import(make_event):
    event = make_event(field(2))
    record, turns = begun(*OPENING, parent=event.space), game(*OPENING).turns
    with change(record.space, COMMAND_LINE, phrase("Amended")) as log:  # as release 1.0 logged it
        log.update(record, turns=to_json(turns[1:]))
    apply(record, Edit(Action.REMOVE))
    copy = import_archive(dump_event(event), COMMAND_LINE).event.space.children.get().record
    assert [undo(copy), undo(copy)] == [turns[1:], turns]


def test_undo_does_not_reach_a_game_that_release_1_0_replaced():
    record, turns = begun(*WHOLE), game(*OPENING).turns
    with change(record.space, COMMAND_LINE, phrase("Began the record again")) as log:
        log.update(record, turns=to_json(turns))
    assert undo(record) == turns[:2]


def test_undo_does_not_bring_back_a_turn_that_was_undone_in_release_1_0():
    record, turns = begun(*OPENING[:2]), game(*OPENING).turns
    for summary, kept in (("Entered a turn", turns), ("Undid a turn", turns[:2])):
        with change(record.space, COMMAND_LINE, phrase(summary)) as log:
            log.update(record, turns=to_json(kept))
    assert [undo(record) for _ in range(3)] == [turns[:1], (), ()]


def test_a_change_of_rules_counts_the_last_rack_again_and_is_no_edit_to_undo():
    record = begun(*WHOLE)
    apply(record, Edit(line="="))
    update_settings(record, COMMAND_LINE, lambda _stored: {"going_out": GoingOut.TRANSFER})
    assert record.replay().scores == (974, 957)
    assert undo(record) == game(*WHOLE).turns
