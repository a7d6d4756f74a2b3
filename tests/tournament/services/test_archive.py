import json
from dataclasses import replace
from functools import reduce
from operator import getitem

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from games.models import Record
from games.rules import PROFILES, Game
from games.services.records import create_record
from lexicon.models import Ruling, WordList
from rackside.base.accounts import set_role
from rackside.base.changes import COMMAND_LINE, Actor
from rackside.base.models import Change, Level, Role, Space, User
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tests.made_up import field, with_rounds
from tests.pictures import upload
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow, Round
from tournament.core.standings import standings
from tournament.formats.pictures import read_photo
from tournament.models import Countdown, Event, Person, Report
from tournament.services.archive import dump_event, import_archive, read_archive
from tournament.services.pictures import encoded
from tournament.services.results import record_result
from tournament.services.settings import update_event
from tournament.services.undo import undo
from tournament.storage.load import load, load_event
from tournament.storage.registry import TABLES, rows_of
from tournament.storage.save import edit


@pytest.fixture
def stranger(db):
    return User.objects.create_user("stranger")


@pytest.fixture
def event(make_event, director, stranger):
    """In mid-round, with a row in every table, a draft, and a scorekeeper."""
    words = WordList.objects.create(
        space=Space.objects.create(owner=director, public=False),
        name="Club words",
        tiles="english",
        count=2,
        fingerprint="f" * 64,
    )
    start = with_rounds(
        field(5), [(1, 2, 410, 380), (3, 4, 300, 300), (5,)], [(1, 3), (2, 5), (4,)]
    )
    event = make_event(start, word_list=words, public=False)
    division = event.divisions.get()
    done, out, _bye = load(division).round(2).games
    record_result(division, Actor("desk"), done.id, done.version, Result(450, 333))
    game = Game(("Bram Birch", "Edie Egret"), PROFILES["naspa"])
    record = create_record(Space(parent=event.space), COMMAND_LINE, game, word_list=words)
    draft = Round(3, (PairingRow(1, 4), PairingRow(2, 3), PairingRow.alone(5, 50)), published=False)
    linked = replace(out, record=record.pk)
    edit(
        division, COMMAND_LINE, phrase("Paired"), lambda d: d.with_game(2, linked).with_round(draft)
    )
    result = to_json(Result(400, 390))
    entry = division.entries.get(number=2)
    Report.objects.create(pairing_id=out.id, entry=entry, version=out.version, result=result)
    Ruling.objects.create(space=event.space, word_list="Club words", words=["QI"], acceptable=True)
    Countdown.objects.create(round=division.rounds.get(number=3), seen="", due=None)
    division.dismissals.create(finding="0" * 16)
    event.notices.create(text="Lunch is upstairs")
    event.pictures.create(
        person=entry.person, content=encoded(read_photo(upload().read(), "bram.jpg"))
    )
    set_role(event.space, COMMAND_LINE, User.objects.create_user("keeper"), Level.SCOREKEEPER)
    return event


def without_records(event):
    (division,) = load_event(event).divisions
    for number, game in division.games():
        division = division.with_game(number, replace(game, record=game.record and "recorded"))
    return division


def changed(event, path, value):
    archive = json.loads(dump_event(event))
    reduce(getitem, path[:-1], archive)[path[-1]] = value
    return json.dumps(archive).encode()


def test_an_event_comes_back_whole(event, director):
    copy, warnings = import_archive(dump_event(event), COMMAND_LINE, director)

    assert (warnings, copy.slug, copy.space.public) == ([], "maple-open-2", False)
    assert without_records(copy) == without_records(event)
    assert copy.divisions.get().word_list.name == "Club words"
    assert {p.token for p in copy.people.all()} == {p.token for p in event.people.all()}
    for model in (table.model for table in TABLES.values()):
        old, new = (set(rows_of(model, e).values_list("pk", flat=True)) for e in (event, copy))
        assert len(new) == len(old) > 0
        assert not old & new
    *history, last = map(str, copy.space.changes.order_by("number"))
    assert history == [str(entry) for entry in event.space.changes.order_by("number")]
    assert last == "Imported the event from its archive"


def test_undo_works_on_the_copy_and_leaves_the_original(event, director):
    copy = import_archive(dump_event(event), COMMAND_LINE, director).event
    undo(copy, COMMAND_LINE, copy.space.changes.get(who="desk"))
    assert load(copy.divisions.get()).round(2).games[0].open
    assert load(event.divisions.get()).round(2).games[0].score_a == 450


def test_another_directors_word_list_and_staff_do_not_come_along(event, stranger):
    content = dump_event(event)
    copy, warnings = import_archive(content, COMMAND_LINE, stranger)
    assert "Club words is not on this site" in warnings[0]
    assert copy.divisions.get().word_list is None
    assert rows_of(Record, copy).get().word_list is None
    assert copy.space.owner == stranger
    assert not Role.objects.filter(space=copy.space).exists()
    assert b"owner_id" not in content
    assert b"user_id" not in content


def test_history_that_names_another_events_rows_cannot_touch_them(event, make_event, stranger):
    victim = make_event(field(2), name="Other").people.first()
    row = ["tournament.person", victim.pk, {"name": "Changed"}, {"name": victim.name}]
    copy = import_archive(changed(event, ["history", 1, "rows"], [row]), Actor(), stranger).event
    with pytest.raises(Refusal):
        undo(copy, COMMAND_LINE, copy.space.changes.get(number=2))
    assert Person.objects.get(pk=victim.pk).name == victim.name


def test_undoing_an_old_setting_keeps_the_new_owner_and_address(event, stranger):
    update_event(event, Actor("settings"), lambda _: {"public": True, "name": "Renamed"})
    copy = import_archive(dump_event(event), COMMAND_LINE, stranger, slug="moved").event
    undo(copy, COMMAND_LINE, copy.space.changes.get(who="settings"))
    copy = Event.objects.get(slug="moved")
    assert (copy.name, copy.space.public, copy.space.owner) == ("Maple Open", False, stranger)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 2, "A later release"),
        (["format"], "other", "not an event"),
        (["tables", "base.user"], [], "base.user"),
        (["tables", "base.space", 0, "owner_id"], 1, "owner_id"),
        (["tables", "base.space", 0, "parent_id"], "elsewhere", "parent_id"),
        (["tables", "tournament.person", 0, "event_id"], "elsewhere", "event_id"),
        (["tables", "tournament.pairing", 0, "kind"], "duel", "kind"),
        (["tables", "tournament.person", 0, "name"], "A\0", "damaged"),
        (["tables", "tournament.seat"], [], "tournament.seat"),
        (["tables", "tournament.round", 0, "number"], 9, "needs the rounds before"),
        (["history", 0, "space_id"], "elsewhere", "history"),
    ],
)
def test_an_archive_that_cannot_be_right_is_refused_whole(event, path, value, message):
    before = Space.objects.count(), Change.objects.count()
    with pytest.raises(Refusal, match=message):
        import_archive(changed(event, path, value), COMMAND_LINE)
    assert (Space.objects.count(), Change.objects.count()) == before


def paths(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, part in inner:
        yield (*path, key)
        if len(path) < 4:
            yield from paths(part, (*path, key))


@given(
    st.randoms(use_true_random=True), st.sampled_from([None, -1, 0, 10**30, "", "x", [], {}, [[]]])
)
def test_a_damaged_archive_is_imported_or_refused_cleanly(event, rng, value):
    path = rng.choice(list(paths(json.loads(dump_event(event)))))
    before = Event.objects.count()
    try:
        copy = import_archive(changed(event, path, value), COMMAND_LINE).event
    except Refusal:
        assert Event.objects.count() == before
    else:
        assert len(load_event(copy).divisions[0].players) == 5


def test_an_archive_past_the_limit_gives_up_old_history_and_can_be_imported(event, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FILE", len(dump_event(event)) - 100)
    copy = import_archive(dump_event(event), COMMAND_LINE).event
    assert without_records(copy) == without_records(event)
    assert copy.space.changes.get(who="desk").rows == []


def test_a_preview_gives_what_would_be_saved_and_writes_nothing(event, director):
    archive = dump_event(event)
    with CaptureQueriesContext(connection) as queries:
        found, public, warnings = read_archive(archive, director, "event.json")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    (division,) = found.divisions
    assert (found.name, public, warnings) == (event.name, False, [])
    assert standings(division) == standings(load_event(event).divisions[0])
    assert [round_.published for round_ in division.rounds] == [True, True, False]
