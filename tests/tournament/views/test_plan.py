import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rackside.base.models import Level, Role, User
from tests.made_up import field, played
from tests.pages import text_of
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan, ScheduleEntry
from tournament.models import Division
from tournament.storage.load import load

PAGE = "/e/maple-open/d/1/plan/"
OPTIONS = {"gibson_spreads": "500, 700", "seed": 0}


@pytest.fixture
def send(desk, make_event):
    make_event(played(20, 2, length=10))

    def post(form, **values):
        return desk.post(PAGE, {form: "", **{f"{form}-{k}": v for k, v in values.items()}})

    return post


def plan():
    return load(Division.objects.get()).plan


def test_a_new_division_shows_the_proposed_schedule(desk, send):
    text = text_of(desk.get(PAGE))
    assert re.search("proposed.*1–3 Opening quartiles.*4–7 Swiss.*8–10 Contenders", text)


def test_a_new_stage_takes_over_the_proposal_until_the_director_goes_back(desk, send):
    send("stage", first=4, system="swiss", lag="on", repeats=1)
    assert plan().schedule == (
        ScheduleEntry(1, "quartiles"),
        ScheduleEntry(4, "swiss", 1, 1),
        ScheduleEntry(8, "contenders"),
    )
    assert "Swiss lagged repeats allowed: 1" in text_of(desk.get(PAGE))
    desk.post(PAGE + "propose/")
    assert plan().schedule == ()


def test_wishes_are_added_listed_and_removed(desk, send):
    send("fixed", round=3, a=1, b=2)
    send("fixed", round=3, a=3, b="")
    send("apart", name="<b>Car</b>", players=[5, 4], first=1, last=6)
    assert plan().fixed == (FixedPairing(3, 1, 2), FixedPairing(3, 3))
    assert plan().apart == (KeepApartGroup("<b>Car</b>", (4, 5), 1, 6),)
    page = desk.get(PAGE)
    assert "A bye for Cleo Cedar" in text_of(page)
    assert "<b>" not in page.text
    for item in re.findall(r'name="item" value="(\w+)"', page.text):
        desk.post(PAGE + "remove/", {"item": item})
    assert plan() == Plan()


def test_a_contradictory_fixed_game_is_refused_by_name_and_nothing_is_saved(send):
    send("fixed", round=3, a=1, b=2)
    assert "two fixed games for Bram Birch" in text_of(send("fixed", round=3, a=2, b=3))
    assert plan().fixed == (FixedPairing(3, 1, 2),)


@pytest.mark.parametrize("typed", ["11-13, 15", "11 – 13;15,", " 11 12 13 15 12"])
def test_tables_are_read_as_people_type_them(desk, send, typed):
    send("options", tables=typed, places=3, stay_seated="on", **OPTIONS)
    assert plan() == Plan(
        tables=(11, 12, 13, 15), places=3, stay_seated=True, gibson_spreads=(500, 700)
    )
    assert 'value="11-13, 15"' in desk.get(PAGE).text


@pytest.mark.parametrize(
    ("form", "values", "message"),
    [
        ("stage", {"first": 11, "system": "koth"}, "cannot have a round 11"),
        ("stage", {"first": 3, "system": "random", "lag": "on"}, "cannot lag"),
        ("stage", {"first": 3, "system": "swiss", "size": 4}, "Only factor pairing"),
        ("fixed", {"round": 2, "a": 1}, "Round 2 is paired already"),
        ("fixed", {"round": 3, "a": 1, "b": 1}, "cannot be both players"),
        ("apart", {"name": "Car", "players": [1], "first": 1}, "at least two"),
        ("apart", {"name": "Car", "players": [1, 2], "first": 5, "last": 4}, "before the first"),
        ("options", {**OPTIONS, "tables": "9-3"}, "“9-3” is not a table"),
        ("options", {**OPTIONS, "tables": "1-99999999"}, "from 1 to 9999"),
        ("options", {**OPTIONS, "gibson_spreads": "700, 500"}, "below the one before"),
        ("options", {**OPTIONS, "gibson_spreads": "500, 1,000"}, "below the one before"),
        ("options", {**OPTIONS, "gibson_spreads": "lots"}, "Type whole numbers"),
    ],
)
def test_bad_input_is_refused_with_its_cause(send, form, values, message):
    assert message in text_of(send(form, **values))
    assert plan() == Plan()


def test_only_directors_see_or_change_the_plan(client, send):
    keeper = User.objects.create_user("keeper")
    Role.objects.create(
        space=Division.objects.get().event.space, user=keeper, level=Level.SCOREKEEPER
    )
    client.force_login(keeper)
    assert client.get(PAGE).status_code == 403
    assert {client.post(PAGE + path).status_code for path in ("", "remove/", "propose/")} == {403}


@pytest.mark.parametrize("page", ["plan", "chances"])
def test_queries_do_not_grow_with_the_field(desk, make_event, page):
    counts = []
    for players in (6, 40):
        event = make_event(field(players, length=2))
        with CaptureQueriesContext(connection) as queries:
            text_of(desk.get(f"/e/{event.slug}/d/1/{page}/"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
