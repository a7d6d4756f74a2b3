"""The high-word prize, and the words that must be settled before it is given."""

from dataclasses import replace

import pytest
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db.migrations import Migration

from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from rackside.base.undo import can_undo
from tests.made_up import field, in_playoff, played, with_rounds
from tests.pages import text_of
from tests.tournament.views.test_words import EVENT, TURNS, Table, record
from tournament.services import records
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up, restore
from tournament.services.settings import update_division
from tournament.services.undo import own_rows, undo
from tournament.storage.load import load
from tournament.storage.save import edit

LIST, SCRIPT = EVENT + "d/1/prizes/list/", EVENT + "d/1/prizes/ceremony/"
HIGH_WORD = {"form": "add", "add-kind": "high-word"}


@pytest.fixture
def table(make_event, desk):
    """With the practice list, as no other is chosen."""
    return Table(make_event(with_rounds(field(4), [(1, 2), (3, 4)]), players_report=True), desk)


def test_the_desk_overrules_a_practice_list_but_no_other(table, desk, director, capsys):
    table.enter(words_a="MUZJIKZ 140, XAZ* 150", words_b="QUIZ 62, ZZA 30")
    desk.post(LIST, HIGH_WORD)
    script = text_of(desk.get(SCRIPT))
    assert "MUZJIKZ 140 · Ada Alder · not in the practice list High word Bram Birch" in script
    assert "XAZ" not in script
    call_command("prizes", "maple-open")
    assert "MUZJIKZ* 140" in capsys.readouterr().err

    good = table.game.words[0].id
    table.add(allow=good)
    script = text_of(desk.get(SCRIPT))
    assert "High word Ada Alder MUZJIKZ for 140" in script
    assert "practice list" not in script

    real = add_list("Real", pack(["QUIZ"]), ENGLISH, COMMAND_LINE, director)
    update_division(table.division, COMMAND_LINE, lambda stored: {"word_list": real})
    assert "look again" in text_of(table.add(allow=good))
    assert table.winners == [(2, "QUIZ")]


def test_a_recorded_word_stays_allowed_when_its_record_changes(table):
    record(table, [turn.replace("RETAINS", "RATEINS") for turn in TURNS])
    table.add(allow=table.game.words[0].id)
    records.swap_seats(table.division, COMMAND_LINE, table.id)
    assert table.winners[0] == (2, "RATEINS")


def test_a_claim_that_could_win_is_named(table, desk):
    table.enter(words_a="QUIZ 62")
    table.phone(2, "words", words_b="JUKEBOX 62, AH 10")
    desk.post(LIST, HIGH_WORD)
    page = text_of(desk.get(LIST))
    assert "JUKEBOX 62 · Bram Birch · not confirmed yet" in page
    assert "AH 10" not in page


@pytest.mark.parametrize("arrival", ["folder", "archive", "backup"])
def test_a_record_of_1_0_gives_its_words_as_it_arrives(table, arrival):
    record(table)
    event = table.division.event
    bare = replace(table.game, words=())
    edit(table.division, COMMAND_LINE, phrase("Swapped"), lambda old: old.with_game(1, bare))
    if arrival == "folder":
        plan = [(Migration("0003_rankings_playoffs_and_words", "tournament"), False)]
        emit_post_migrate_signal(0, False, "default", plan=plan)
    elif arrival == "archive":
        event = import_archive(dump_event(event), COMMAND_LINE).event
    else:
        restore(event, COMMAND_LINE, back_up(event, "manual").path.name)
    words = load(event.divisions.get()).round(1).games[0].words
    assert [(word.by_b, word.word) for word in words] == [(False, "RETAINS"), (True, "AH")]
    assert not can_undo(event.space.changes.latest("number"), own_rows(event))


def test_undoing_a_recording_of_1_0_takes_its_words_along(table):
    record(table)
    event = table.division.event
    entry = event.space.changes.latest("number")
    for _model, _pk, *sides in entry.rows:
        for values in filter(None, sides):
            values.pop("words", None)
    entry.save()
    undo(event, COMMAND_LINE, entry)
    assert (table.game.record, table.game.words) == (None, ())


def test_a_playoff_word_wins_a_prize_that_includes_it(make_event, desk):
    event = make_event(in_playoff(played(4, 2, length=2), (1,), [(1, 2, 400, 300)]))
    playoff = event.divisions.last()
    address = f"{EVENT}d/{playoff.position}/game/{load(playoff).round(1).games[0].id}/words/"
    desk.post(address, {"words_b": "QUIZ 62, XAZ 70"})
    desk.post(LIST, HIGH_WORD | {"add-playoff": "on"})
    script = desk.get(SCRIPT)
    assert "QUIZ for 62, in the playoff" in text_of(script)
    assert address in script.text
