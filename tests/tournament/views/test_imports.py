import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from rackside.base.models import User
from rackside.base.plain import limits
from tests.made_up import field, played
from tournament.models import Event
from tournament.services.archive import dump_event
from tournament.storage.load import load_event

DIVISION = "Alder, Ann 1790 2 2; 410\nBirch, Bob 1900 1 1; 380; password SESAMES\n"
CONFIG = "division A a.t\nconfig event_name = 'Maple Open'\nconfig director_password = 'hush'\n"
HEADER = "Round,Winner,Winners Score,Opponent,Opponents Score\n"
TWICE = HEADER + "1,Ann,400,Bob,300\n1,Ann,410,Cy,310\n"
SLIP = HEADER + "1,Kai Lindström,400,Bob Birch,300\n2,Bob Birch,410,Kai Lindstrom,310\n"


def upload(client, **files):
    given = [SimpleUploadedFile(n.replace("_", "."), t.encode()) for n, t in files.items()]
    return client.post("/import/", {"uploads": given}, follow=True)


def save(client, page, **values):
    return client.post(page.request["PATH_INFO"], {"name": "Maple Open", **values}, follow=True)


def test_an_import_is_previewed_and_only_then_saved(desk, director):
    page = upload(desk, a_t=DIVISION, config_tsh=CONFIG)
    assert "2 players, 2 rounds, 1 game played, 1 game still out" in page.text
    assert not Event.objects.exists()

    assert save(desk, page).redirect_chain == [("/e/maple-open/desk/", 302)]
    space = Event.objects.get().space
    assert (space.owner, space.public) == (director, False)


def test_passwords_are_kept_nowhere_not_even_for_the_preview(desk, settings):
    page = upload(desk, a_t=DIVISION, config_tsh=CONFIG)
    kept = b"".join(path.read_bytes() for path in settings.DATA_DIR.glob("previews/*/*"))
    save(desk, page)
    for content in kept, dump_event(Event.objects.get()):
        assert b"Alder" in content
        assert b"SESAMES" not in content
        assert b"hush" not in content


def test_saving_twice_makes_one_event(desk):
    page = upload(desk, a_t=DIVISION)
    save(desk, page)
    assert "saved already" in save(desk, page).text
    assert Event.objects.count() == 1


def test_a_preview_is_only_for_whoever_uploaded_it(desk, client):
    page = upload(desk, a_t=DIVISION)
    client.force_login(User.objects.create_user("other"))
    assert "Alder" not in save(client, page).text
    assert not Event.objects.exists()


def test_the_director_must_agree_to_import_only_what_is_consistent(desk):
    page = upload(desk, results_csv=TWICE)
    assert "results.csv, line 3, round 1: Ann has another game" in page.text
    assert page.text.index("Ann has another game") < page.text.index("<table")
    save(desk, page)
    assert not Event.objects.exists()
    save(desk, page, partial="on")
    assert len(load_event(Event.objects.get()).divisions[0].round(1).games) == 1


@pytest.mark.parametrize(("answer", "people"), [("no", 3), ("yes", 2)])
def test_a_near_match_is_merged_as_the_director_says(desk, answer, people):
    page = upload(desk, results_csv=SLIP)
    assert "Is “Kai Lindstrom” the same person as Kai Lindström?" in page.text
    (key,) = page.context["notes"].questions
    save(desk, desk.post(page.request["PATH_INFO"], {f"answer:{key}": answer}, follow=True))
    assert Event.objects.get().people.count() == people


def test_an_archive_is_previewed_and_imported(desk, make_event):
    event = make_event(played(4, 2))
    page = upload(desk, copy_json=dump_event(event).decode())
    assert "4 players, 2 rounds" in page.text
    assert Event.objects.count() == 1
    save(desk, page, public="on")
    assert load_event(Event.objects.get(slug="maple-open-2")) == load_event(event)


def test_a_file_that_cannot_be_read_is_refused_on_the_form(desk, monkeypatch):
    assert "cannot be read" in upload(desk, scan_pdf="%PDF-1.7").text
    monkeypatch.setattr(limits, "EVENT_FILE", 10)
    assert "larger than the limit" in upload(desk, a_t=DIVISION).text


@pytest.fixture
def command(db, tmp_path, monkeypatch):
    monkeypatch.setattr("rackside.base.commands.prepare", lambda: None)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text, encoding="utf-8")
        out, err = io.StringIO(), io.StringIO()
        paths = (a if a.startswith("--") else tmp_path / a for a in arguments)
        call_command("import_event", "maple", *paths, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


@pytest.mark.parametrize("given", [["a.t", "config.tsh"], ["config.tsh"], ["."]])
def test_the_command_finds_a_configs_files_and_names_a_missing_one(command, given):
    out, err = command(*given, a_t=DIVISION, config_tsh=CONFIG + "division B b.t")
    assert out.splitlines()[0] == "Maple Open: /e/maple/"
    assert "Division A: 2 players" in out
    assert "b.t is missing" in err


def test_the_command_refuses_contradictions_unless_told_to_go_on(command):
    with pytest.raises(CommandError, match="line 3, round 1") as refusal:
        command("r.csv", r_csv=TWICE)
    assert refusal.value.returncode == 2
    assert not Event.objects.exists()
    assert "1 game played" in command("r.csv", "--partial")[0]


def test_the_command_imports_an_archive_as_a_public_event(command, make_event):
    command("e.json", e_json=dump_event(make_event(field(3), public=False)).decode())
    assert Event.objects.get(slug="maple").space.public
