import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon import wordnik
from lexicon.lists import add_list
from lexicon.models import WordList
from lexicon.packing import pack
from lexicon.services import choices
from lexicon.tasks import UPLOADS
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Job, User
from rackside.base.plain import limits
from tests.lexicon.test_fit import CATALAN
from tests.made_up import DATA, field, needs_data
from tests.pages import text_of


@pytest.fixture
def club(director):
    return add_list("Club", pack(["CAT", "DOG"]), ENGLISH, COMMAND_LINE, director)


@pytest.fixture
def fetch(desk, finish_job, settings, tmp_path, monkeypatch):
    """Press the button, with a server on this computer that has `content`, or nothing."""
    monkeypatch.setenv("no_proxy", "*")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        settings.WORDNIK_URL = f"http://127.0.0.1:{server.server_port}/list.txt"

        def press(content):
            if content:
                (tmp_path / "list.txt").write_bytes(content)
            threading.Thread(target=server.handle_request, daemon=True).start()
            desk.post("/word-lists/wordnik/")
            return finish_job()

        yield press


def upload(client, content):
    file = SimpleUploadedFile("list.txt", content)
    return client.post("/word-lists/", {"name": "Club", "tiles": "english", "file": file})


def test_a_list_is_read_by_a_job_and_shown_before_it_is_used(desk, finish_job, client):
    upload(desk, b"cat\ndog\nb2b\n")
    preview = finish_job().next
    report = text_of(desk.get(preview))
    assert "English · 2 words CAT · DOG" in report
    assert "more than letters: 1. Line 3: “b2b”" in report
    assert not WordList.objects.filter(name="Club").exists()
    for _twice in range(2):
        lists = text_of(desk.post(preview, {"name": "Club"}, follow=True))
    assert "Club: 2 words, fingerprint" in lists
    assert lists.count("Club English · 2 words") == 1
    client.force_login(User.objects.create_user("bram"))
    assert "no longer kept" in text_of(client.get(preview, follow=True))


def test_a_list_that_does_not_fit_is_used_only_if_the_director_insists(desk, finish_job):
    upload(desk, "\n".join(CATALAN).encode())
    preview = finish_job().next
    assert "fit the set “Catalan” better" in text_of(desk.post(preview, {"name": "Club"}))
    assert not WordList.objects.filter(name="Club").exists()
    desk.post(preview, {"name": "Club", "insist": "on"})
    assert WordList.objects.get(name="Club").count == len(CATALAN)


def test_a_file_without_words_saves_nothing(desk, finish_job):
    upload(desk, b"1\n2\n")
    assert finish_job().messages[0].startswith("There are no words in this file.")
    assert not WordList.objects.filter(name="Club").exists()
    assert not UPLOADS.path(Job.objects.get().arguments["file"]).exists()


def test_a_file_past_the_limit_starts_no_job(desk, monkeypatch):
    monkeypatch.setattr(limits, "WORD_LIST_FILE", 3)
    assert "larger than the limit" in text_of(upload(desk, b"cats"))
    assert not Job.objects.exists()


def test_only_a_director_loads_a_list(db, client):
    assert upload(client, b"cat").url.startswith("/login/")
    client.force_login(User.objects.create_user("bram", may_create=False))
    assert upload(client, b"cat").status_code == 403
    assert client.post("/word-lists/wordnik/").status_code == 403


def test_a_list_is_private_even_from_the_administrator(club, client):
    other = User.objects.create_user("bram", is_superuser=True)
    client.force_login(other)
    assert [word_list.name for word_list in choices(other)] == ["practice-en", "practice-es"]
    for page in ("judge", "offline", "delete"):
        assert client.post(f"/word-lists/{club.pk}/{page}/").status_code == 404
    assert add_list("Club", pack(["EMU"]), ENGLISH, COMMAND_LINE, other) != club


def test_anyone_may_try_a_practice_list(db, client):
    verdict = text_of(client.post("/word-lists/practice-en/judge/", {"words": "qi za"}))
    assert "Not for rated play" in verdict
    assert "The play is acceptable QI ZA" in verdict


def test_only_an_unused_list_can_be_deleted(club, desk, director, make_event):
    twin = add_list("Twin", pack(["CAT", "DOG"]), ENGLISH, COMMAND_LINE, director)
    make_event(field(2), word_list=club)
    User.objects.update(is_superuser=True)
    for word_list in (club.pk, twin.pk, "practice-en"):
        desk.post(f"/word-lists/{word_list}/delete/")
    assert [kept.name for kept in choices(director)] == ["Club", "practice-en", "practice-es"]
    assert "is acceptable" in text_of(desk.post(f"/word-lists/{club.pk}/judge/", {"words": "cat"}))


def test_wordniks_list_is_fetched_as_a_practice_list(fetch, monkeypatch):
    monkeypatch.setattr(wordnik, "SHA256", hashlib.sha256(b'"cat"\n').hexdigest())
    assert fetch(b'"cat"\n').state == Job.State.DONE
    assert WordList.objects.get(name=wordnik.NAME).practice


@needs_data
def test_the_published_file_has_the_expected_hash(fetch):
    job = fetch((DATA / "wordlists" / "wordnik-20210729.txt").read_bytes())
    assert "198422 words" in job.messages[0]


@pytest.mark.parametrize(
    ("content", "message"), [(b"welcome\n", "not Wordnik’s list"), (None, "could not be fetched")]
)
def test_a_fetch_that_goes_wrong_saves_nothing(fetch, content, message):
    assert message in fetch(content).messages[0]
    assert not WordList.objects.filter(name=wordnik.NAME).exists()
