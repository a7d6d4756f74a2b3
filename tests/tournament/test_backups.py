import errno
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from benchmarks.harness import new_site
from benchmarks.services import wait_for
from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.services import rule
from lexicon.tiles import ENGLISH
from rackside.base import background, backups
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Job, Level, Role, User
from rackside.base.plain.errors import Refusal
from tests.made_up import in_playoff, played, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.results import Result
from tournament.core.snapshot import Start
from tournament.models import Event
from tournament.services import backups as service
from tournament.services import playoffs, rounds
from tournament.services.backups import back_up, backups_of, restore
from tournament.services.judge import keep_to_devices
from tournament.services.private_links import renew_link
from tournament.services.records import begin_record
from tournament.services.results import record_result
from tournament.services.settings import update_division
from tournament.services.undo import undo
from tournament.storage.load import load

PAGE = "/e/maple-open/backups/"


@pytest.fixture
def event(make_event):
    """In round 3, with both games out."""
    return make_event(with_rounds(played(4, 2), [(1, 2), (3, 4)]))


@pytest.fixture
def stick(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    (tmp_path / "stick").mkdir()
    backups.name_second_folder(f'"{tmp_path / "stick"}"')
    return tmp_path / "stick"


def state():
    return load(Event.objects.get(slug="maple-open").divisions.get())


def enter(event, table):
    game = state().round(3).games[table - 1]
    record_result(event.divisions.get(), COMMAND_LINE, game.id, game.version, Result(447, 400))


def test_publishing_a_round_makes_a_backup(transactional_db, make_event, desk):
    event = make_event(played(4, 0))
    rounds.pair(event.divisions.get(), COMMAND_LINE, 1)
    assert "No backups yet" in desk.get(PAGE).text
    rounds.publish(event.divisions.get(), COMMAND_LINE, 1)
    wait_for(lambda: backups_of(event))
    assert "Round 1 was published" in desk.get(PAGE).text
    saved = json.loads(desk.get(f"{PAGE}{backups_of(event)[0].path.name}/file/").content)
    assert saved["tables"]["tournament.round"][0]["published"]


def test_a_playoffs_backup_is_not_taken_for_a_rounds(transactional_db, make_event, desk):
    event = make_event(in_playoff(played(4, 2), (3,)))
    playoffs.pair_next(event.divisions.get(position=2), COMMAND_LINE)
    wait_for(lambda: "playoff" in (backup.kind for backup in backups_of(event)))
    assert "A playoff game was paired" in desk.get(PAGE).text


def test_a_restore_goes_back_and_can_itself_be_taken_back(event, desk, finish_job):
    desk.post(PAGE + "new/")
    before = state()
    enter(event, 1)
    after = state()
    for wanted in (before, after):
        address = f"{PAGE}{backups_of(event)[0].path.name}/restore/"
        assert "Restore this backup?" in desk.get(address).text
        desk.post(address)
        assert finish_job().state == "done"
        assert state() == wanted
    assert [g.id for _, g in state().games()] == [g.id for _, g in after.games()]
    assert "Restored the backup" in str(event.space.changes.latest("number"))


def test_a_restore_leaves_access_as_it_is_now(event, director):
    back_up(event, "manual")
    helper = User.objects.create_user("helper")
    Role.objects.create(space=event.space, user=helper, level=Level.SCOREKEEPER)
    event.space.public = False
    event.space.save()
    restore(event, COMMAND_LINE, backups_of(event)[0].path.name)
    space = Event.objects.get().space
    assert (space.owner, space.public, space.roles.get().user) == (director, False, helper)


def test_a_damaged_backup_changes_nothing(event):
    back_up(event, "manual")
    file, before = backups_of(event)[0].path, state()
    file.write_bytes(file.read_bytes()[:-500])
    with pytest.raises(Refusal, match="damaged"):
        restore(event, COMMAND_LINE, file.name)
    assert state() == before


def test_a_bounded_number_of_each_kind_is_kept_in_both_folders(event, stick, monkeypatch):
    monkeypatch.setattr(backups, "MAX_BACKUPS", 2)
    for kind in ("replaced", "round", "round", "round"):
        back_up(event, kind)
    assert [backup.kind for backup in backups_of(event)] == ["round", "round", "replaced"]
    assert {path.name for path in stick.rglob("*.json")} == {b.path.name for b in backups_of(event)}


def test_an_unplugged_stick_stops_nothing_and_is_told_of(event, stick, desk):
    (stick / backups.SECOND).rmdir()
    page = desk.post(PAGE + "new/", follow=True).text
    assert "The second folder is not there" in page
    assert len(backups_of(event)) == 1
    assert not any(stick.iterdir())


def test_only_the_administrator_names_or_sees_folders(event, stick, desk, director):
    assert str(stick.parent) not in desk.get(PAGE).text
    assert desk.post(PAGE, {"folder": ""}).status_code == 403
    User.objects.update(is_superuser=True)
    assert "There is no folder" in desk.post(PAGE, {"folder": stick / "missing"}).text
    assert "also in the second" in desk.post(PAGE, {"folder": stick}, follow=True).text


def test_a_later_event_at_the_same_address_cannot_reach_them(event, make_event, desk):
    back_up(event, "manual")
    name = backups_of(event)[0].path.name
    event.space.delete()
    make_event(played(2, 1))
    assert "no longer kept" in desk.get(f"{PAGE}{name}/file/").text


def test_with_no_room_for_the_present_state_nothing_is_restored(event, stick, monkeypatch):
    def fill(path, content):
        if stick not in path.parents:
            raise OSError(errno.ENOSPC, "No space left on device")

    back_up(event, "manual")
    enter(event, 1)
    before, kept = state(), backups_of(event)
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(OSError, match="No space"):
        restore(event, COMMAND_LINE, kept[0].path.name)
    assert state() == before
    assert list(kept[0].path.parent.iterdir()) == [kept[0].path]
    assert any(stick.rglob("*-replaced-3.json"))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="fills SQLite's file")
def test_a_full_disk_is_told_and_damages_nothing(transactional_db, make_event, director):
    event = make_event(with_rounds(played(60, 0), [(n, n + 1) for n in range(1, 60, 2)]))
    desk = Client(raise_request_exception=False)
    desk.force_login(director)

    def send(game):
        slip = {"version": game.version, "score_a": 447, "score_b": 400}
        return desk.post(f"/e/{event.slug}/d/1/game/{game.id}/slip/", slip)

    background.finish()
    cursor, games = connection.cursor(), state().round(1).games
    cursor.execute("VACUUM")
    cursor.execute("PRAGMA max_page_count = 1")  # which SQLite takes as the present size
    try:
        answers = [send(game) for game in games]
    finally:
        cursor.execute("PRAGMA max_page_count = 1000000")
    assert "The disk is full" in answers[-1].text
    assert [a.status_code for a in answers] == [
        200 if g.played else 507 for _, g in state().games()
    ]
    assert send(games[-1]).json()["saved"]


def test_an_event_moves_to_another_data_folder_in_mid_round(event, desk, tmp_path):
    enter(event, 1)
    (tmp_path / "moved.json").write_bytes(desk.get(PAGE + "now/").content)
    with new_site() as other:
        assert other.launch("import_event", "maple-open", str(tmp_path / "moved.json")).wait() == 0
        assert other.inside("stored") == (state(), 1)
    assert len(state().round(3).open_games) == 1


@pytest.mark.parametrize("when", ["before the press", "before the job"])
def test_a_restore_takes_back_nothing_that_it_did_not_show(event, desk, finish_job, when):
    address = f"{PAGE}{back_up(event, 'manual').path.name}/restore/"
    enter(event, 1)
    page = desk.get(address)
    assert "takes back 1 change. Round 3: Ada Alder 447, Bram Birch 400" in text_of(page)
    steps = [lambda: enter(event, 2), lambda: desk.post(address, forms_of(page)[0].values)]
    for step in steps[:: 1 if when == "before the press" else -1]:
        step()
    job = finish_job()
    assert (job.state, job.back) == ("failed", address)
    assert "has changed since you looked" in job.messages[0]
    assert not state().round(3).open_games


def test_a_restore_that_an_earlier_release_left_waiting_does_not_run(event, desk, finish_job):
    desk.post(f"{PAGE}{back_up(event, 'manual').path.name}/restore/")
    Job.objects.update(seen="")
    assert "Nothing was restored" in finish_job().messages[0]


def test_a_restore_does_not_revive_a_private_link_that_was_renewed(event):
    name, person = back_up(event, "manual").path.name, event.people.first()
    renew_link(person, COMMAND_LINE)
    restore(event, COMMAND_LINE, name)
    assert event.people.get(pk=person.pk).token == person.token


def test_a_result_that_waits_for_a_restore_is_saved_after_it(transactional_db, event, monkeypatch):
    name, restoring = back_up(event, "manual").path.name, threading.Event()
    in_place = service.restore_in_place

    def someone_waits():
        if connection.vendor == "sqlite":  # which cannot tell
            return True
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def held_up(*arguments):
        restoring.set()
        wait_for(someone_waits)
        return in_place(*arguments)

    monkeypatch.setattr(service, "restore_in_place", held_up)
    with ThreadPoolExecutor() as pool:
        pool.submit(background.run, lambda: restore(event, COMMAND_LINE, name))
        assert restoring.wait(20)
        enter(event, 1)
    log = [str(entry)[:8] for entry in event.space.changes.order_by("number")]
    assert log[-2:] == ["Restored", "Round 3:"]


def test_a_restore_takes_back_a_recorded_game_and_its_history(event):
    first, second = state().round(3).games
    begin_record(event.divisions.get(), COMMAND_LINE, first.id, Start.A)
    name = back_up(event, "manual").path.name
    begin_record(event.divisions.get(), COMMAND_LINE, second.id, Start.A)
    restore(event, COMMAND_LINE, name)
    (record,) = event.space.children.all()
    assert [game.record for game in state().round(3).games] == [record.record.pk, None]
    assert record.changes.count() == 1


def test_a_restore_keeps_a_co_directors_word_list_and_the_judges_log(event):
    other = User.objects.create_user("other")
    word_list = add_list("Theirs", pack(["QI"]), ENGLISH, COMMAND_LINE, other)
    update_division(event.divisions.get(), COMMAND_LINE, lambda _: {"word_list": word_list})
    rule(word_list, ["QI"], event.space)
    name = back_up(event, "manual").path.name
    rule(word_list, ["ZA"], event.space)
    assert restore(event, COMMAND_LINE, name) == []
    assert (event.divisions.get().word_list, event.space.rulings.count()) == (word_list, 2)


def test_closing_the_judge_is_still_undone_after_a_restore(event):
    keep_to_devices(event, COMMAND_LINE)
    restore(event, COMMAND_LINE, back_up(event, "manual").path.name)
    undo(event, COMMAND_LINE, event.space.changes.get(number=2))
    assert event.judge_key == ""


def test_a_restore_form_sent_twice_is_one_job(event, desk):
    address = f"{PAGE}{back_up(event, 'manual').path.name}/restore/"
    values = forms_of(desk.get(address))[0].values
    assert desk.post(address, values).url == desk.post(address, values).url


def test_with_the_clock_put_back_the_newest_backups_are_still_kept(event, monkeypatch):
    class AnHourBehind(datetime):
        now = staticmethod(lambda zone: datetime.now(zone) - timedelta(hours=1))

    monkeypatch.setattr(backups, "MAX_BACKUPS", 2)
    back_up(event, "manual")
    monkeypatch.setattr(backups, "datetime", AnHourBehind)
    later = [back_up(event, "manual") for _ in range(2)]
    assert backups_of(event) == later[::-1]


def test_a_backup_named_by_release_1_0_is_listed_as_older(event):
    old = back_up(event, "round").path
    old = old.rename(old.with_name("2099-01-01T10.00.00.000000Z-round-3.json"))
    new = back_up(event, "round").path
    assert [(b.path, b.number) for b in backups_of(event)] == [(new, 3), (old, 3)]
