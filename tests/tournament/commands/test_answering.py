"""The flags by which `import_event` and `import_roster` settle what the page would ask."""

import re
import shlex
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from tests.tournament.views.test_previews import BIG_BYE, FORM, GAMES, UNKNOWN, players
from tournament.core.snapshot import Snapshot
from tournament.models import Event, Person
from tournament.storage.load import load_event


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    monkeypatch.setattr("rackside.base.commands.prepare", lambda: None)

    def run(command, files, flags=""):
        """Returns the warnings."""
        for name, text in files.items():
            if text:
                (tmp_path / name).write_text(text, encoding="utf-8")
        paths, err = (tmp_path / name for name in files), StringIO()
        flags = shlex.split(flags)
        call_command(command, "maple-open", *paths, *flags, stdout=StringIO(), stderr=err)
        return err.getvalue()

    return run


@pytest.fixture(params=["import_event", "import_roster"])
def command(request, make_event):
    if request.param == "import_roster":
        make_event(Snapshot("A"))
    return request.param


def refusal(run, *arguments):
    with pytest.raises(CommandError) as caught:
        run(*arguments)
    assert not Person.objects.exists()
    return str(caught.value)


@pytest.mark.parametrize("flags", ["--column 3=rating", "--column old=RATING --header-row 1"])
def test_a_column_is_named_by_number_or_by_header(run, command, flags):
    run(command, {"a.csv": FORM}, f"{flags} --column Diet=note")
    assert players("rating", "note")[0] == (1410, "Diet: vegan")


def test_a_doubt_is_refused_with_its_column_and_its_flag(run, command):
    said = refusal(run, command, {"a.csv": UNKNOWN}, "--header-row 1")
    assert said.count("Column 1, “ชื่อ-นามสกุล”") == 1
    assert "--column 1=KIND" in said
    run(command, {"a.csv": UNKNOWN}, "--header-row 1 --column 1=name --column 2=team")
    assert players("name", "team")[0] == ("สมชาย ใจดี", "โรงเรียนริมน้ำ")


def test_the_flag_for_one_sheet_of_two_leaves_the_other_as_it_was(run):
    files = {"my roster.csv": UNKNOWN, "games.csv": GAMES}
    said = refusal(run, "import_event", files, "--header-row 1")
    flags = re.search(r"--sheet .*--column 1=KIND", said)[0].replace("KIND", "name")
    run("import_event", files, f"--header-row 1 {flags} --column 2=team")
    assert [name for (name,) in players("name")][1:3] == ["สมหญิง ใจงาม", "Ada Alder"]


def test_only_the_sheets_that_are_named_are_read(run, command, tmp_path):
    book = Workbook()
    for title, name in ("Last year", "Ada Alder"), ("This year", "Bram Birch"):
        sheet = book.create_sheet(title)
        sheet.append(["Name", "Rating"])
        sheet.append([name, 1500])
    book.save(tmp_path / "a.xlsx")
    said = refusal(run, command, {"a.xlsx": None}, "--sheet Next")
    assert re.search("no sheet is called “Next”.*Last year.*This year", said)
    run(command, {"a.xlsx": None}, "--sheet 'this year'")
    assert players("name") == [("Bram Birch",)]


@pytest.mark.parametrize(("option", "spread"), [(0, 350), (1, 50)])
def test_a_question_is_refused_with_a_flag_for_each_answer(run, option, spread):
    files = {"Dov's = games.csv": BIG_BYE}
    said = refusal(run, "import_event", files)
    assert "line 3: Dov Dunlin has 350 with no opponent" in said.replace(", round 1", "")
    run("import_event", files, re.findall(r"(--answer .*?)  ", said)[option])
    assert load_event(Event.objects.get()).divisions[0].round(1).by_player[3].score_a == spread


def test_what_only_wants_confirming_is_taken_with_a_warning(run):
    warned = run("import_event", {"a.csv": GAMES.replace("410", "1410")})
    assert re.search(r"--answer a.csv:2:\S+=keep .* \(assumed\)", warned)
    assert load_event(Event.objects.get()).divisions[0].round(1).games[0].score_a == 1410


@pytest.mark.parametrize(
    ("name", "flags", "words"),
    [
        ("a.csv", "--column 9=rating", "no column “9”"),
        ("a.csv", "--column Elo=rating", "no column “Elo”"),
        ("a.csv", "--column 2=elo", "“elo” is none of ignore, note, name"),
        ("a.csv", "--column rating", "on each side of an ="),
        ("a.csv", "--header-row first", "not a whole number"),
        ("a.csv", "--header-row 9", "Line 9 has no headers"),
        ("a.csv", "--answer a.csv:2:score=keep", "nothing is asked as “a.csv:2:score”"),
        ("a.t", "--column 1=name", "these files have none"),
    ],
)
def test_a_flag_that_fits_nothing_is_refused(run, command, name, flags, words):
    text = FORM if name == "a.csv" else "Alder, Ada 1500 2; 400\nBirch, Bram 900 1; 300\n"
    assert words in refusal(run, command, {name: text}, flags)
