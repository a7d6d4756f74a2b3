"""A player's note, which only directors see, and their name for rating files."""

from dataclasses import replace

import pytest
from django.utils import translation

from rackside.base.changes import COMMAND_LINE
from tests.made_up import field
from tests.pages import forms_of, text_of
from tests.tournament.views.test_exports import unpacked
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.files import read_event
from tournament.mishaps.merging import merge
from tournament.services.archive import dump_event, import_archive
from tournament.services.exports import FORMATS, Export
from tournament.services.undo import undo
from tournament.storage.load import load_event

PLAYERS = "/e/maple-open/players/"
ROSTER = ".roster.csv"
TYPED = {"note": "Leaves <early>\r\n\r\n Vegan ", "spelling": "Lin Ming"}


def first(event):
    player = load_event(event).divisions[0].players[0]
    return player.note, player.spelling


@pytest.fixture
def event(desk, make_event):
    event = make_event(field(2))
    [form, *_] = forms_of(desk.get(f"{PLAYERS}{event.entries.get(number=1).pk}/edit/"))
    desk.post(form.action, form.values | TYPED)
    return event


def test_they_are_listed_told_in_the_history_and_undone(desk, event):
    assert first(event) == ("Leaves <early>\nVegan", "Lin Ming")
    assert "Leaves &lt;early&gt;<br>Vegan" in desk.get(PLAYERS).text
    history = text_of(desk.get("/e/maple-open/history/"))
    assert "Vegan" in history
    assert "Name in rating files: Lin Ming" in history
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    assert first(event) == ("", "")


def test_an_archive_keeps_them(event):
    assert first(import_archive(dump_event(event), COMMAND_LINE).event) == first(event)


def test_a_merge_keeps_both_notes():
    kept = Player(1, "林明", note="Vegan\nPaid")
    double = Player(2, "Lin Min", note="Paid\nLeaves early", spelling="Lin Ming")
    [after] = merge([Snapshot("A", (kept, double))], double, kept, set())
    assert after.players == (replace(kept, note="Vegan\nPaid\nLeaves early", spelling="Lin Ming"),)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_directors_roster_brings_them_back(event, language):
    [roster] = (kind for kind in FORMATS if kind.suffix == ROSTER)
    with translation.override(language):
        content = roster.write(Export(event)).content
    ada = read_event([("roster.csv", content)]).tournament.divisions[0].players[0]
    assert (ada.name, ada.note, ada.spelling) == ("Ada Alder", *first(event))


def test_no_other_export_has_the_note(event):
    kinds = (kind for kind in FORMATS if kind.suffix != ".zip")  # no game is recorded
    having = {k.suffix for k in kinds if b"Vegan" in unpacked(k.write(Export(event)).content)}
    assert having == {ROSTER, ".json"}
