import errno
import json
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from benchmarks.harness import new_site
from rackside.base import background, backups
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, User
from rackside.base.plain.errors import Refusal
from tests.made_up import played, with_rounds
from tournament.core.results import Result
from tournament.loading import load
from tournament.models import Event
from tournament.services import rounds
from tournament.services.backups import back_up, backups_of, restore
from tournament.services.results import record_result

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
    background.finish()
    assert "Round 1 was published" in desk.get(PAGE).text
    saved = json.loads(desk.get(f"{PAGE}{backups_of(event)[0].path.name}/file/").content)
    assert saved["tables"]["tournament.round"][0]["published"]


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
    monkeypatch.setattr(backups, "KEPT", 2)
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
