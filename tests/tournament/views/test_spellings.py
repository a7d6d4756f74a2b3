import re
import shlex
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from rackside.base.jobs import FILES
from tests.made_up import field, with_rounds
from tests.pages import forms_of, text_of

PAGE = "/e/maple-open/export/"
NAMES = ("李明", "Ada Alder", "Ada Alder", "Bram Birch")


@pytest.fixture
def event(make_event):
    division = field(4)
    division = division.with_players(*map(lambda p, n: replace(p, name=n), division.players, NAMES))
    return make_event(with_rounds(division, [(1, 2, 400, 300), (3, 4, 350, 300)]))


def opened(desk, suffix=".tou"):
    page = desk.post(PAGE, {"suffix": suffix}, follow=True)
    return next(form for form in forms_of(page) if "spellings" in form.action)


def send(desk, event, form, *spellings):
    people = [entry.person.identity for entry in event.entries.order_by("number")]
    typed = {person: text for person, text in zip(people, spellings, strict=False) if text}
    return desk.post(form.action, form.values | typed)


def stored(event):
    return list(event.entries.order_by("number").values_list("person__spelling", flat=True))


@pytest.mark.parametrize(("suffix", "written"), [(".tou", b"Ming Li"), (".txt", b"Li, Ming")])
def test_the_page_asks_once_and_then_gives_the_file(desk, event, finish_job, suffix, written):
    send(desk, event, opened(desk, suffix), "Ming Li", "", "Ada B Alder")
    assert written in FILES.path(finish_job().pk).read_bytes()
    assert stored(event) == ["Ming Li", "", "Ada B Alder", ""]
    assert "Spelled names" in text_of(desk.get("/e/maple-open/history/"))
    assert "/jobs/" in desk.post(PAGE, {"suffix": suffix}).url


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (("Ming 2", "Ada B Alder"), "cannot have a digit"),
        (("", "Ada B Alder"), "must be in the letters A to Z"),
        (("Ming Li",), "Alder”, the same as another"),
        (("Bram Birch", "Ada B Alder"), "Bram Birch: In this file"),
    ],
)
def test_a_spelling_that_will_not_do_is_refused_and_all_stay_typed(desk, event, typed, said):
    page = send(desk, event, opened(desk), *typed)
    assert said in text_of(page)
    assert f'value="{typed[-1]}"' in page.text
    assert not any(stored(event))


def test_a_second_tab_replaces_no_spelling_unseen(desk, event):
    first, second = opened(desk), opened(desk)
    send(desk, event, first, "Ming Li", "Ada B Alder")
    assert "changed this to: Ming Li" in text_of(send(desk, event, second, "Ming Lee"))
    assert stored(event)[0] == "Ming Li"


def test_the_command_names_flags_that_settle_it(event, tmp_path):
    command = ("export_event", "maple-open", path := tmp_path / "a.tou")
    with pytest.raises(CommandError) as refusal:
        call_command(*command)
    assert (refusal.value.returncode, path.exists()) == (2, False)
    ming, ada, _other = (shlex.split(f)[0] for f in re.findall("--spell.*'", str(refusal.value)))
    assert ada == "--spell=Ada Alder (1625)=SPELLING"
    call_command(*command, ming.replace("SPELLING", "Ming Li"), ada.replace("SPELLING", "Ad Al"))
    assert re.findall(r"(?m)^\w+ \w+", path.read_text())[:3] == ["Ming Li", "Ad Al", "Ada Alder"]
    assert not any(stored(event))


@pytest.mark.parametrize(
    ("name", "flag"),
    [("a.tou", "Nobody=No Body"), ("a.tou", "李明"), ("a.txt", "李明="), ("a.csv", "李明=Ming Li")],
)
def test_a_flag_that_would_do_nothing_is_refused(event, tmp_path, name, flag):
    with pytest.raises(CommandError, match=r"--spell takes|takes --spell"):
        call_command("export_event", "maple-open", tmp_path / name, "--spell", flag)
