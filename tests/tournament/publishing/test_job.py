"""The Publishing page and its job, from the director's press to the files at the destination."""

import logging
import stat
from contextlib import ExitStack
from datetime import date, timedelta
from io import StringIO
from itertools import pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from celery import current_app
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from benchmarks import hosts
from games.rules import Game
from rackside.base import jobs
from rackside.base.access import may_reach_out
from rackside.base.changes import COMMAND_LINE, change
from rackside.base.models import Job, Level, Role, User
from rackside.base.plain.i18n import phrase
from tests.made_up import played, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.results import Result
from tournament.core.snapshot import Start
from tournament.models import Destination, Event, Pairing
from tournament.publishing import github, sending
from tournament.publishing.places import Kind, Place, Sent, Trouble
from tournament.services import outgoing, publishing
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up
from tournament.services.club import start_next_night
from tournament.services.records import begin_record
from tournament.services.results import record_result
from tournament.services.settings import update_event
from tournament.services.static_site import site_files
from tournament.storage.load import load
from tournament.storage.save import edit
from tournament.tasks.publishing import jobs_of

HERE = "/e/maple-open/"
PAGE = HERE + "publishing/"
PAIRS = [(1, 2), (3, 4), (5, 6)]
TOKEN = "a-made-up-token"
WEB = {"address": "127.0.0.1:1", "user": "club", "folder": "open", "secret": TOKEN}
REPOSITORY = {"repository": "Maple-Club/results", "secret": TOKEN, "folder": "open", "branch": "b"}


@pytest.fixture
def event(make_event, director):
    User.objects.filter(pk=director.pk).update(is_superuser=True)
    return make_event(with_rounds(played(6, 1, length=9), PAIRS))


@pytest.fixture
def clock(monkeypatch):
    """Stands still until it is moved. Whatever is then due is run, as the site's watcher does."""
    time = SimpleNamespace(now=timezone.now())
    monkeypatch.setattr(timezone, "now", lambda: time.now)

    def move(seconds=0):
        time.now += timedelta(seconds=seconds)
        work()

    return move


def work():
    Job.objects.filter(due__lte=timezone.now()).update(due=None)
    ours = Job.objects.filter(state=Job.State.WAITING, due=None, task__contains=".publishing.")
    while job := ours.first():
        current_app.tasks[job.task].apply(args=[job.pk])


@pytest.fixture
def far(monkeypatch):
    """Stands in for every host, so that nothing is drawn and nothing leaves this process."""
    host = SimpleNamespace(sends=[], trouble=None, meanwhile=lambda: None)

    def send(place, secret, uid, files=None):
        if files is not None:
            host.sends.append(SimpleNamespace(at=timezone.now(), secret=secret, files=files))
            host.meanwhile()
        if host.trouble:
            raise host.trouble
        return Sent(("index.html",))

    monkeypatch.setattr(sending, "send", send)
    monkeypatch.setattr(sending, "check", send)
    monkeypatch.setattr(sending, "take_down", lambda *where: send(*where, {}))
    monkeypatch.setattr(outgoing, "site_files", lambda event, _address: {"n": results(event)})
    return host


def results(event):
    return Pairing.objects.filter(round__division__event=event).exclude(score_a=None).count()


def enter(event):
    """The next result; or a new round, if none is out."""
    division = event.divisions.get()
    if game := next((g for g in load(division).rounds[-1].games if g.score_a is None), None):
        record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 300))
    else:
        edit(division, COMMAND_LINE, phrase("Paired"), lambda d: with_rounds(d, PAIRS))


def set_to(event, **values):
    update_event(event, COMMAND_LINE, lambda _stored: values)


def choose(desk, kind, /, **typed):
    """Fill in a kind's form and press Test. Returns the page that it leads to."""
    answer = desk.post(f"{PAGE}to/{kind}/", {"language": "en", **typed})
    work()
    return desk.get(answer.url, follow=True) if answer.status_code == 302 else answer


def press(desk, action, page=None):
    for form in forms_of(page or desk.get(PAGE)):
        for button in form.buttons:
            if button.get("formaction", form.action) == PAGE + action:
                answer = desk.post(PAGE + action, form.values, follow=True, HTTP_REFERER=PAGE)
                work()
                return answer
    raise AssertionError(f"The page has no button for {action}")


def said(desk):
    return text_of(desk.get(HERE + "desk/"))


def laptops(event, address=""):
    with translation.override("en"):
        return dict(site_files(Event.objects.get(pk=event.pk), address))


@pytest.mark.parametrize("kind", ["git", "sftp", "ftps"])
def test_a_host_catches_up_after_a_cut_and_its_secret_is_nowhere(kind, event, desk, clock, caplog):
    caplog.set_level(logging.INFO)
    with ExitStack() as stack:
        try:
            server = {"git": hosts.git_http, "sftp": hosts.sshd, "ftps": hosts.ftps}[kind]
            host = stack.enter_context(server())
        except hosts.Missing as missing:
            pytest.skip(str(missing))
        network = stack.enter_context(hosts.relay(host.port))
        place = host.place("open", network.port)
        typed = vars(place) | {"user": hosts.USER, "branch": "gh-pages"}
        page = choose(desk, kind, **typed, secret="not " + host.secret)
        if kind != "git":
            assert host.host_key in text_of(page)
            press(desk, "accept/")
        assert "Not published yet" in said(desk)
        assert Destination.objects.get().trouble["lasting"]
        pages = [choose(desk, kind, **typed, secret=host.secret), desk.get(PAGE)]
        assert "Published 1 s ago" in said(desk)
        assert host.files("open") == laptops(event)

        before = network.up
        enter(event)
        work()
        network.cut_after((network.up - before) * 2 // 3)
        enter(event)
        work()
        assert "The site is not up to date" in said(desk)
        assert host.files("open") != laptops(event)
        enter(event)
        clock(5)
        enter(event)
        network.restore()
        clock(10)
        assert host.files("open") == laptops(event)
        assert "not up to date" not in said(desk)

        kept = [page.content for page in (*pages, desk.get(HERE + "history/"))]
        kept += [dump_event(event), back_up(event, "manual").path.read_bytes()]
        kept += [caplog.text.encode(), every_row(), *host.files("open").values()]
        assert not any(host.secret.encode() in each for each in kept)
        files = (file for file in settings.DATA_DIR.rglob("*") if file.is_file())
        # Closing a file would let go of the locks that SQLite holds on it.
        files = (file for file in files if "sqlite3" not in file.name)
        [file] = (file for file in files if host.secret.encode() in file.read_bytes())
        assert (file.name, stat.S_IMODE(file.stat().st_mode)) == ("secret", 0o600)

        press(desk, "take-down/")
        assert host.files("open") == {}


def every_row():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return repr(
            [(cursor.execute(f"SELECT * FROM {t}"), cursor.fetchall()) for t in tables]
        ).encode()


def test_a_folder_catches_up_after_its_stick_was_pulled(event, desk, clock, tmp_path, monkeypatch):
    stick, address = tmp_path / "stick", "https://example.org/open/"
    stick.mkdir()
    choose(desk, "folder", folder=f'"{stick}"', public_address="example.org/open")
    assert hosts.files_in(stick) == laptops(event, address)
    renamed, rename = [], Path.replace

    def pull_out(old, new):
        renamed.append(rename(old, new))
        if len(renamed) == 3:
            stick.rename(tmp_path / "pocket")

    monkeypatch.setattr(Path, "replace", pull_out)
    enter(event)
    work()
    assert "plug in the drive" in said(desk)
    enter(event)
    (tmp_path / "pocket").rename(stick)
    clock(5)
    assert hosts.files_in(stick) == laptops(event, address)
    assert address in desk.get(HERE + "print/poster/?address=public").text
    assert address not in desk.get(HERE + "print/poster/").text


def test_the_projector_has_the_public_address_if_asked_or_if_the_room_has_none(
    event, desk, far, monkeypatch
):
    def shown(query="", host="192.0.2.1"):
        monkeypatch.setenv("RACKSIDE_LISTENING_ON", host)
        page = desk.get(f"{HERE}projector/{query}", HTTP_HOST="localhost")
        return text_of(page).replace(" /", "/")  # host, then path

    address = "https://example.org/open/"
    assert "192.0.2.1" in shown("?address=public")
    choose(desk, "sftp", **WEB, public_address=address)
    assert address not in shown()
    assert address in shown("?address=public")
    assert address in shown(host="127.0.0.1")
    press(desk, "take-down/")
    assert "192.0.2.1" in shown("?address=public")


def test_a_site_that_is_up_is_not_lost_to_a_mistyped_folder(event, desk, far):
    choose(desk, "sftp", **WEB)
    assert "still up" in text_of(choose(desk, "sftp", **WEB | {"folder": "opne"}))
    far.trouble = Trouble(phrase("There is no network."))
    press(desk, "take-down/")
    assert "Not saved" in text_of(choose(desk, "sftp", **WEB | {"folder": "opne"}))
    stored = Destination.objects.get()
    assert (stored.place["folder"], stored.state) == ("open", "closing")


def test_a_copy_asks_before_it_takes_over_and_the_original_stops(
    event, desk, director, tmp_path, monkeypatch
):
    monkeypatch.setattr(outgoing, "site_files", lambda event, _: {"name": event.slug.encode()})
    choose(desk, "folder", folder=tmp_path)
    import_archive(dump_event(event), COMMAND_LINE, director, slug="copy")
    with monkeypatch.context() as patch:
        patch.setitem(globals(), "PAGE", "/e/copy/publishing/")
        assert "another copy of this event" in text_of(choose(desk, "folder", folder=tmp_path))
        assert hosts.files_in(tmp_path) == {"name": b"maple-open"}
        press(desk, "take-over/")
    enter(event)
    work()
    assert "is now published from another computer" in said(desk)
    press(desk, "take-down/")
    assert hosts.files_in(tmp_path) == {"name": b"copy"}
    with pytest.raises(CommandError, match="add --take-over"):
        call_command("publish", "maple-open", str(tmp_path))
    assert press(desk, "take-over/").redirect_chain == [(PAGE, 302)]
    assert hosts.files_in(tmp_path) == {}
    assert "press Publish now" in text_of(desk.get(PAGE))


def test_each_host_has_a_thread_of_its_own(event, desk, far, monkeypatch):
    pools = []
    monkeypatch.setattr(jobs.background, "start", lambda _work, pool, _threads: pools.append(pool))
    monkeypatch.setattr(jobs, "redis_is_up", lambda: False)
    for host in ("127.0.0.1:1", "127.0.0.1:2", "127.0.0.1:1"):
        publishing.set_destination(event, Place(Kind.SFTP, host), TOKEN, "", "en")
        jobs._send(jobs_of(event).get())
    assert pools[0] == pools[2] != pools[1]


def test_a_season_follows_its_other_nights(event, desk, far, clock):
    Event.objects.update(club=True)
    choose(desk, "sftp", **WEB)
    night = start_next_night(Event.objects.get(), COMMAND_LINE, "Next", date(2031, 1, 2))
    clock(599)
    assert len(far.sends) == 1
    clock(1)
    assert len(far.sends) == 2
    set_to(night, initials=True)
    clock()
    assert len(far.sends) == 3, "whole names do not wait"
    clock(600)
    set_to(night, venue="Annex")
    clock()
    assert len(far.sends) == 4
    for count, public in enumerate((False, True), 5):
        set_to(night, public=public)
        clock()
        assert len(far.sends) == count, "nor does a night that is hidden"
    night.space.delete()
    clock()
    assert len(far.sends) == 7


def test_pauses_grow_and_no_change_shortens_them(event, desk, far, clock):
    choose(desk, "sftp", **WEB)
    far.trouble = Trouble(phrase("There is no network."))
    enter(event)
    clock()
    for _ in range(140):
        set_to(event, venue=str(timezone.now()))
        clock(5)
    times = [send.at for send in far.sends[1:]]
    pauses = [(b - a).seconds for a, b in pairwise(times)]
    assert pauses == [5, 10, 20, 40, 80, 160, 180, 180]
    assert "There is no network. Last published 11 min ago. It is tried again in 2 min" in said(
        desk
    )
    assert jobs_of(event).count() <= 3
    far.trouble = None
    press(desk, "now/")
    assert "Published 1 s ago" in said(desk)


def test_lasting_trouble_waits_for_a_director(event, desk, far, clock):
    choose(desk, "sftp", **WEB)
    far.trouble = Trouble(phrase("Wrong password."), lasting=True)
    for _ in range(3):
        enter(event)
        clock(600)
    assert len(far.sends) == 2
    assert "Wrong password." in said(desk)
    far.trouble = None
    assert "The test passed" in text_of(choose(desk, "sftp", **WEB | {"secret": "new"}))
    assert (far.sends[-1].secret, far.sends[-1].files) == ("new", {"n": 6})


def test_a_fault_is_tried_again_and_logged_without_the_secret(event, desk, far, clock, caplog):
    choose(desk, "sftp", **WEB)
    far.trouble = KeyError(TOKEN)
    enter(event)
    clock()
    clock(5)
    assert len(far.sends) == 3
    assert "KeyError" in caplog.text
    assert TOKEN not in caplog.text + said(desk)


def test_one_send_at_a_time_and_the_last_has_the_latest(event, desk, far, clock):
    choose(desk, "sftp", **WEB)

    def results_come_in():
        far.meanwhile = lambda: None
        for _ in range(2):
            enter(event)
            work()  # as another worker would

    far.meanwhile = results_come_in
    enter(event)
    work()
    assert "Sending the latest changes" in said(desk)
    assert (
        jobs_of(event).filter(state=Job.State.WAITING, arguments={"event": event.pk}).count() == 1
    )
    clock(2)
    assert [send.files["n"] for send in far.sends] == [3, 4, 6]


def test_a_send_survives_a_restart_and_the_desk_says_if_it_gives_up(event, desk, far, clock):
    choose(desk, "sftp", **WEB)
    for attempts in (1, jobs.MAX_ATTEMPTS):
        enter(event)
        long_ago = timezone.now() - timedelta(minutes=1)
        begun = jobs_of(event).filter(state=Job.State.WAITING, due=None)
        begun.update(state=Job.State.RUNNING, attempts=attempts, touched=long_ago)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(jobs, "_send", lambda *_, **__: None)
            jobs.requeue_stale()
        work()
        assert far.sends[-1].files == {"n": 4}
    assert "The last try was cut short" in said(desk)


def test_a_recorded_game_and_the_passing_of_time_go_out(event, desk, far, clock):
    division = event.divisions.get()
    game = load(division).round(2).games[0]
    begin_record(division, COMMAND_LINE, game.id, Start.A, Game(("one", "two")))
    choose(desk, "sftp", **WEB)
    record = Pairing.objects.get(pk=game.id).record
    with change(record.space, COMMAND_LINE, phrase("Played")) as log:
        log.wrote = True
    work()
    assert len(far.sends) == 2
    clock(17 * 3600)
    assert len(far.sends) == 2
    clock(14 * 86400)  # nobody came back, so the front page no longer says Live
    assert len(far.sends) == 3
    assert not jobs_of(event).filter(state=Job.State.WAITING)


def test_with_no_destination_a_change_costs_one_query(event):
    with CaptureQueriesContext(connection) as queries:
        enter(event)
    assert sum("destination" in q["sql"] or "base_job" in q["sql"] for q in queries) == 1


def test_github_gets_pairings_at_once_and_results_in_time(event, desk, far, clock):
    page = choose(desk, "github", **REPOSITORY)
    assert "https://maple-club.github.io/results/open/" in text_of(page)
    for _ in range(3):
        enter(event)
        clock(60)
    assert len(far.sends) == 1
    assert "The next update goes in 5 min" in said(desk)
    enter(event)  # a new round
    clock()
    enter(event)
    clock(479)
    assert [send.files["n"] for send in far.sends] == [3, 6]
    clock(1)
    assert far.sends[-1].files == {"n": 7}
    for _ in range(12):
        press(desk, "now/")
    assert len(far.sends) == github.BUILDS
    choose(desk, "github", **REPOSITORY, own_workflow="on")
    enter(event)
    clock()
    assert far.sends[-1].files == {"n": 8}


@pytest.mark.parametrize("seed", range(5))
def test_no_hour_has_eleven_builds_and_three_pairings_never_wait(seed):
    rng, builds = Random(seed), []
    for now in range(0, 10 * github.HOUR, 20):
        urgent = rng.random() < 0.02
        if github.next_build(builds, now, github.BUILDS if urgent else github.ROUTINE) <= now:
            builds.append(now)
            assert len(github.recent(builds, now)) <= (10 if urgent else 7)
    assert len(builds) > 60
    assert github.next_build([10**9], 0, github.ROUTINE) == 0, "the clock was put back"


@pytest.mark.parametrize(
    ("typed", "folder", "address"),
    [
        ("https://github.com/Club/results.git", "", "https://club.github.io/results/"),
        ("github.com/club/Club.github.io/", "a/b", "https://club.github.io/a/b/"),
        ("git@github.com:club/results.git", "a", "https://club.github.io/results/a/"),
    ],
)
def test_a_repository_gives_its_public_address(typed, folder, address):
    assert github.pages_address(github.repository(typed), folder) == address


def test_a_secret_is_kept_for_its_host_alone(event, desk, far, django_capture_on_commit_callbacks):
    file = publishing.own_folder(event.space_id) / "secret"
    choose(desk, "sftp", **WEB)
    press(desk, "take-down/")
    choose(desk, "sftp", **WEB | {"secret": "", "folder": "other"})
    press(desk, "take-down/")
    assert [send.secret for send in far.sends] == [TOKEN] * 4
    before = Destination.objects.get()
    elsewhere = WEB | {"secret": "", "address": "127.0.0.1:2"}
    assert "Type it again" in text_of(choose(desk, "sftp", **elsewhere))
    choose(desk, "sftp", **elsewhere | {"secret": "theirs"})
    assert publishing.secret_of(before) == ""
    press(desk, "take-down/")
    publishing.set_destination(event, Place(Kind.SFTP, "127.0.0.1:3"), "", "", "en")
    assert not file.exists()
    for remove in (lambda: press(desk, "remove/"), event.space.delete):
        choose(desk, "sftp", **WEB)
        assert file.exists()
        with django_capture_on_commit_callbacks() as callbacks:
            remove()
        callbacks[0]()
        assert not file.exists()


@pytest.mark.parametrize(
    ("kind", "typed", "error"),
    [
        ("folder", {"folder": str(settings.DATA_DIR / "backups")}, "Rackside’s own files"),
        ("folder", {"folder": f"{settings.PACKAGE}/../docs"}, "Rackside’s own files"),
        ("folder", {"folder": "site"}, "whole path"),
        ("folder", {"folder": "/x", "public_address": "javascript://a.example/"}, "valid URL"),
        ("github", REPOSITORY | {"repository": "results"}, "its owner and its name"),
        ("github", REPOSITORY | {"folder": "../x"}, "Use only letters"),
        ("github", REPOSITORY | {"branch": "a..b"}, "name of a branch"),
        ("github", REPOSITORY | {"secret": ""}, "required"),
        ("git", WEB | {"address": "https://a:b@git.example/r"}, "no password"),
        ("git", WEB | {"address": "http://git.example/r"}, "must begin with https"),
        ("sftp", WEB | {"address": "club:pw@127.0.0.1"}, "name alone"),
        ("ftps", WEB | {"address": "127.0.0.1:99999"}, "name alone"),
        ("rackside", {"secret": TOKEN}, "not a key"),
    ],
)
def test_bad_input_is_named_and_not_saved(kind, typed, error, event, desk, far):
    page = choose(desk, kind, **typed)
    assert error in text_of(page)
    assert TOKEN not in page.text
    assert not Destination.objects.exists()


def test_a_tab_left_open_changes_nothing_unseen(event, desk, far):
    choose(desk, "sftp", **WEB)
    assert "just changed" not in text_of(choose(desk, "sftp", **WEB, seen="none")), "a double click"
    old = desk.get(PAGE)
    press(desk, "take-down/")
    choose(desk, "sftp", **WEB | {"folder": "other"})
    [form] = (form for form in forms_of(old) if form.id == "destination")
    answers = [desk.post(form.action, form.values)]
    answers += [press(desk, action, old) for action in ("take-down/", "remove/")]
    assert all("somebody has just changed" in text_of(answer) for answer in answers)
    stored = Destination.objects.get()
    assert (stored.place["folder"], stored.state) == ("other", "on")


def test_on_a_shared_site_only_the_administrator_sets_one(event, desk, far):
    choose(desk, "sftp", **WEB)
    other, theirs = User.objects.create_user("other"), Client()
    Role.objects.create(space=event.space, user=other, level=Level.DIRECTOR)
    theirs.force_login(other)
    for path in ("", "to/sftp/", "accept/", "take-over/", "remove/"):
        assert theirs.post(PAGE + path, WEB).status_code == 403
    assert WEB["address"] not in theirs.get(PAGE).text
    press(theirs, "stop/")
    enter(event)
    work()
    assert len(far.sends) == 1
    User.objects.exclude(pk=other.pk).update(may_create=False)
    assert may_reach_out(other) == (connection.vendor == "sqlite" and not settings.REDIS_URL)


def test_a_private_event_is_not_sent_and_its_site_can_be_taken_down(event, desk, far, clock):
    choose(desk, "sftp", **WEB, public_address="https://example.org/")
    [form, *_] = forms_of(desk.get(HERE + "settings/"))
    del form.values["public"]
    assert desk.post(form.action, form.values).url == PAGE
    enter(event)
    work()
    assert len(far.sends) == 1
    assert publishing.public_address(Event.objects.get()) == ""
    far.trouble = Trouble(phrase("There is no network."))
    press(desk, "take-down/")
    assert "The site is not down yet" in said(desk)
    far.trouble = None
    set_to(event, public=True)
    choose(desk, "sftp", **WEB | {"secret": "new"})
    clock(5)
    assert [send.files for send in far.sends[1:]] == [{}, {}]
    assert "The site is taken down" in text_of(desk.get(PAGE))


def test_nothing_leaves_if_it_turns_private_while_it_is_drawn(event, desk, far, monkeypatch):
    monkeypatch.setattr(outgoing, "site_files", lambda *_: set_to(event, public=False) or {})
    choose(desk, "sftp", **WEB)
    assert far.sends == []


def test_deleting_takes_the_site_down_first_or_deletes_nothing(event, desk, far):
    choose(desk, "sftp", **WEB)

    def delete():
        [form] = (f for f in forms_of(desk.get(HERE + "settings/")) if "take_down" in f.values)
        job = desk.post(form.action, form.values | {"slug": event.slug}).url
        work()
        return text_of(desk.get(job))

    far.trouble = Trouble(phrase("There is no network."))
    assert "was not deleted" in delete()
    far.trouble = None
    assert "its site is taken down" in delete()
    assert (far.sends[-1].files, Event.objects.count()) == ({}, 0)


def test_the_command(event, desk, tmp_path, clock):
    def publish(*folder):
        call_command("publish", "maple-open", *map(str, folder), stdout=(out := StringIO()))
        return out.getvalue().splitlines()

    site = tmp_path / "new" / "site"
    assert "wrote standings/index.html" in publish(site)
    assert hosts.files_in(site) == laptops(event)
    assert publish(site) == ["The site is up to date."]
    for folder, error in ([], "no tested destination"), ([settings.DATA_DIR], "own files"):
        with pytest.raises(CommandError, match=error):
            publish(*folder)
    import_archive(dump_event(event), COMMAND_LINE, slug="copy")
    call_command("publish", "copy", str(site), "--take-over", stdout=StringIO())
    publish(site, "--take-over")
    assert publish(site) == ["The site is up to date."]
    choose(desk, "folder", folder=site)
    enter(event)
    assert "wrote standings.csv" in publish()
    site.rename(tmp_path / "away")
    with pytest.raises(CommandError, match="is not there"):
        publish()
    set_to(event, public=False)
    with pytest.raises(CommandError, match="private"):
        publish(site)
