"""What the previews of an event and of a roster share: questions, columns, jobs and stale tabs."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rackside.base.models import Job, User
from tests.made_up import played
from tests.pages import Reading, forms_of, rows_of, text_of
from tests.site.test_spanish import SPANISH, words_of_english_alone
from tests.site.world import client_of
from tournament.core.snapshot import Snapshot
from tournament.models import ColumnChoice, Event, Person
from tournament.services.archive import dump_event
from tournament.services.uploads import Upload
from tournament.storage.load import load_event

FORM = "Name,Rating,Old,Diet\nAda Alder,1500,1410,vegan\nBram Birch,900,1020,no nuts\n"
UNKNOWN = "ชื่อ-นามสกุล,โรงเรียน\nสมชาย ใจดี,โรงเรียนริมน้ำ\nสมหญิง ใจงาม,โรงเรียนเชิงเขา\n"
GAMES = "Round,Winner,Score,Loser,Score\n1,Ada Alder,410,Bram Birch,380\n"
BIG_BYE = GAMES + "1,Dov Dunlin,350,BYE,\n"


@pytest.fixture(params=["event", "roster", "club night"])
def where(request, make_event):
    """The address of a page that takes a file."""
    if request.param == "event":
        return "/import/"
    return f"/e/{make_event(Snapshot('A'), club=request.param == 'club night').slug}/roster/"


def upload(client, where, *texts, **options):
    files = [SimpleUploadedFile(f"{n}.csv", t.encode()) for n, t in zip("ab", texts, strict=False)]
    return client.post(where, {"uploads": files}, follow=True, **options)


def values_of(page):
    return next(form for form in forms_of(page) if form.id == "preview").values


def send(client, page, button, changes=None):
    data = values_of(page) | {button: ""} | (changes or {})
    return client.post(page.request["PATH_INFO"], data, follow=True)


def columns(**kinds):
    return {f"sheet-0-column-{number[1:]}": kind for number, kind in kinds.items()}


def can_save(page):
    return any(b.get("name") == "save" for form in forms_of(page) for b in form.buttons)


def players(*details):
    newest = load_event(Event.objects.get()).divisions[0].players
    return [tuple(getattr(player, detail) for detail in details) for player in newest]


def test_a_sheet_is_shown_under_what_its_columns_were_taken_for(desk, where):
    page = upload(desk, where, FORM)
    assert ["2", "Ada Alder", "1500", "1410", "vegan"] in rows_of(page)
    taken = [values_of(page)[f"sheet-0-column-{number}"] for number in (1, 2, 4)]
    assert taken == [["name"], ["rating"], ["ignore"]]


def test_a_column_is_changed_and_another_kept_as_a_note(desk, where):
    page = send(desk, upload(desk, where, FORM), "again", columns(c3="rating", c4="note"))
    assert not Person.objects.exists()
    send(desk, page, "save")
    assert players("rating", "note") == [(1410, "Diet: vegan"), (1020, "Diet: no nuts")]


def test_a_kind_moves_to_the_column_that_was_chosen_last(desk, where):
    page = send(desk, upload(desk, where, FORM), "again", columns(c3="rating"))
    send(desk, send(desk, page, "again", columns(c2="rating")), "save")
    assert players("rating") == [(1500,), (900,)]


def test_a_change_that_was_not_previewed_is_not_saved(desk, where):
    page = send(desk, upload(desk, where, FORM), "save", columns(c3="rating"))
    assert "Not saved yet" in page.text
    assert values_of(page)["sheet-0-column-3"] == ["rating"]
    assert not Person.objects.exists()


def test_a_stale_tab_saves_nothing_and_changes_nothing(desk, where):
    stale = upload(desk, where, FORM)
    send(desk, stale, "again", columns(c3="rating"))
    for button, changes in ("save", {}), ("again", columns(c4="team")):
        page = send(desk, stale, button, changes)
        assert "changed in another tab" in page.text
        assert values_of(page)["sheet-0-column-4"] == ["ignore"]
    assert not Person.objects.exists()
    send(desk, page, "save")
    assert players("rating") == [(1410,), (1020,)]


def test_of_two_tabs_that_change_it_at_once_the_slower_is_told(desk, where, monkeypatch):
    one = upload(desk, where, FORM)
    other, read = desk.get(one.request["PATH_INFO"]), Upload.read

    def overtaken(*arguments):
        monkeypatch.setattr(Upload, "read", read)
        send(desk, other, "again", columns(c3="rating"))
        return read(*arguments)

    monkeypatch.setattr(Upload, "read", overtaken)
    page = send(desk, one, "again", columns(c4="team"))
    assert "changed in another tab" in page.text
    assert [values_of(page)[f"sheet-0-column-{n}"] for n in (3, 4)] == [["rating"], ["ignore"]]


def test_the_choice_of_columns_is_remembered_once_saved_and_only_for_its_director(desk):
    told = "as you chose them last time"
    page = send(desk, upload(desk, "/import/", FORM), "again", columns(c3="rating", c4="note"))
    assert told not in upload(desk, "/import/", FORM).text
    send(desk, page, "save")
    Event.objects.get().space.delete()

    page = upload(desk, "/import/", FORM.replace("Bram Birch", "Cleo Cedar"))
    assert told in page.text
    send(desk, page, "save")
    assert players("name", "rating", "note")[1] == ("Cleo Cedar", 1020, "Diet: no nuts")
    assert told not in upload(client_of(User.objects.create_user("other")), "/import/", FORM).text

    page = send(desk, upload(desk, "/import/", FORM), "again", columns(c4="ignore"))
    send(desk, page, "save")
    assert ColumnChoice.objects.get().columns["columns"] == ["name", "ignore", "rating", "ignore"]

    page = upload(desk, "/import/", "Old,Name,Town,Diet,Rating\n1020,Cleo Cedar,Ely,vegan,900")
    assert told in page.text
    assert "new since then: Town" in page.text


def test_a_choice_that_was_kept_without_its_headers_is_still_used(desk):
    send(desk, send(desk, upload(desk, "/import/", FORM), "again", columns(c3="rating")), "save")
    Event.objects.get().space.delete()
    ColumnChoice.objects.update(columns=["name", "ignore", "rating", "ignore"])
    send(desk, upload(desk, "/import/", FORM), "save")
    assert players("rating") == [(1410,), (1020,)]


def test_a_guess_is_not_remembered_as_a_choice(desk, where):
    send(desk, upload(desk, where, FORM), "save")
    assert (Person.objects.count(), ColumnChoice.objects.count()) == (2, 0)


def test_a_doubt_must_be_settled_before_anything_is_saved(desk, where):
    page = upload(desk, where, UNKNOWN)
    assert "Say what column 1 is" in text_of(page)
    assert not can_save(page)
    assert "Not saved. First settle" in send(desk, page, "save").text
    page = send(desk, desk.get(page.request["PATH_INFO"]), "again", {"sheet-0-header": 1})
    send(desk, send(desk, page, "again", columns(c1="name", c2="team")), "save")
    assert players("name", "team")[0] == ("สมชาย ใจดี", "โรงเรียนริมน้ำ")


def test_a_refused_file_still_shows_its_table_and_is_put_right(desk, where):
    page = send(desk, upload(desk, where, FORM), "again", {"sheet-0-header": 9})
    assert "Line 9 has no headers" in page.text
    assert ["2", "Ada Alder", "1500", "1410", "vegan"] in rows_of(page)
    assert not can_save(page)
    assert can_save(send(desk, page, "again", {"sheet-0-header": 1}))


@pytest.mark.parametrize("typed", ["-1", "one", "1.5", "9" * 5000])
def test_a_header_row_that_is_no_number_is_refused(desk, where, typed):
    page = send(desk, upload(desk, where, FORM), "save", {"sheet-0-header": typed})
    assert "Give the header row as the number" in page.text
    assert not Person.objects.exists()


def test_a_sheet_is_left_out_and_taken_back(desk, where):
    page = upload(desk, where, FORM, "Name,Rating\nCleo Cedar,700\n")
    page = send(desk, page, "again", {"sheet-0-used": "no", "sheet-1-used": "no"})
    assert not can_save(page)
    send(desk, send(desk, page, "again", {"sheet-1-used": "yes"}), "save")
    assert players("name") == [("Cleo Cedar",)]


@pytest.mark.parametrize(("answer", "spread"), [("keep", 350), ("usual", 50)])
def test_a_question_must_be_answered_and_its_answer_can_be_changed(desk, answer, spread):
    page = upload(desk, "/import/", BIG_BYE)
    assert "Dov Dunlin has 350 with no opponent" in page.text
    assert not can_save(page)
    assert "Not saved. First settle" in send(desk, page, "save").text
    for given in "usual", "keep", answer:
        page = send(desk, page, "again", {"answer:a.csv:3:spread": given})
    send(desk, page, "save")
    assert load_event(Event.objects.get()).divisions[0].round(1).by_player[3].score_a == spread


def test_the_page_puts_first_what_matters_most(desk):
    odd = BIG_BYE + "2,Ada Alder,0,Dov Dunlin,0\n2,Bram Birch,390,,\n"
    text = text_of(upload(desk, "/import/", odd, "Name,Rating\nAda Alder,3500\n"))
    parts = "Settle these", "1 problem", "What changes a result", "Column 1", "to know"
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


def test_a_sheet_of_results_given_as_a_roster_is_read_as_the_director_says(desk, make_event):
    make_event(Snapshot("A"))
    games = "Umpire,Winner,Score,Loser,Score\nCleo Cedar,Ada Alder,410,Bram Birch,380\n"
    page = send(desk, upload(desk, "/e/maple-open/roster/", games), "again", columns(c1="winner"))
    send(desk, page, "save")
    assert players("name") == [("Cleo Cedar",), ("Bram Birch",)]


def test_a_roster_loses_no_player_to_a_question_about_their_game(desk, make_event):
    make_event(Snapshot("A"))
    page = upload(desk, "/e/maple-open/roster/", BIG_BYE)
    assert not can_save(page)
    send(desk, send(desk, page, "again", {"answer:a.csv:3:spread": "keep"}), "save")
    assert players("name")[-1] == ("Dov Dunlin",)


def test_a_roster_that_is_opened_again_shows_what_it_would_do_now(desk, make_event):
    make_event(Snapshot("A"))
    address = upload(desk, "/e/maple-open/roster/", FORM).request["PATH_INFO"]
    desk.post("/e/maple-open/d/1/new-player/", {"name": "Ada Alder"})
    page = desk.get(address)
    assert "1 new player. 1 player to update." in text_of(page)
    assert "New: 1. Updated: 1." in send(desk, page, "save").text


def test_a_date_in_a_roster_is_still_a_date_when_it_is_saved(desk, make_event):
    make_event(Snapshot("A"))
    dated = "Name,Last played\nAda Alder,2025-03-31\n"
    send(desk, upload(desk, "/e/maple-open/roster/", dated), "save")
    assert players("last_played") == [(date(2025, 3, 31),)]
    again = send(desk, upload(desk, "/e/maple-open/roster/", dated), "save")
    assert "New: 0. Updated: 0." in again.text


@pytest.mark.parametrize("sheet", [FORM, UNKNOWN, BIG_BYE])
def test_a_preview_follows_its_reader_into_spanish(desk, where, sheet):
    page = desk.get(upload(desk, where, sheet).request["PATH_INFO"], headers=SPANISH, follow=True)
    assert "Columna 1" in page.text
    assert Reading(page.text).words & words_of_english_alone() <= Reading(sheet).words


def test_a_file_is_read_and_saved_off_the_request(desk, where, finish_job, slow_imports):
    waiting = upload(desk, where, FORM)
    assert "<progress" in waiting.text
    finish_job()
    page = desk.get(waiting.request["PATH_INFO"], follow=True)
    twice = [send(desk, page, "save").request["PATH_INFO"] for _ in range(2)]
    assert twice[0] == twice[1]
    assert not Person.objects.exists()
    assert finish_job().next == f"/e/{Event.objects.get().slug}/desk/"
    assert players("rating") == [(1500,), (900,)]


def test_a_job_saves_only_the_reading_that_was_shown(desk, where, finish_job, slow_imports):
    upload(desk, where, FORM)
    page = desk.get(finish_job().next)
    send(desk, page, "save")
    saving = Job.objects.filter(pk=Job.objects.get(state="waiting").pk)
    saving.update(state="running")
    send(desk, page, "again", columns(c3="rating"))
    finish_job()
    saving.update(state="waiting")
    assert "changed in another tab" in finish_job().messages[0]
    assert not Person.objects.exists()


def test_a_preview_writes_nothing_but_the_state_of_its_job(desk, make_event):
    archive = dump_event(make_event(played(4, 2))).decode()
    with CaptureQueriesContext(connection) as queries:
        assert can_save(upload(desk, "/import/", archive))
        assert can_save(upload(desk, "/e/maple-open/roster/", FORM))
    others = [query["sql"] for query in queries if "base_job" not in query["sql"]]
    assert {sql.split()[0] for sql in others} <= {"SELECT", "SAVEPOINT", "RELEASE"}
    assert not [sql for sql in others if " FOR " in sql]


def test_a_change_that_is_sent_twice_is_not_blamed_on_another_tab(desk, where):
    page = upload(desk, where, FORM)
    for _try in range(2):
        again = send(desk, page, "again", columns(c3="rating"))
    assert "another tab" not in again.text
    send(desk, again, "save")
    assert players("rating") == [(1410,), (1020,)]


def test_a_remembered_choice_fits_its_table_which_only_postgresql_enforces(desk):
    page = send(desk, upload(desk, "/import/", FORM), "again", columns(c3="rating"))
    send(desk, page, "save")
    ColumnChoice.objects.get().full_clean()
