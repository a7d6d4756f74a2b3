import re
from html import unescape

import pytest

from rackside.base.changes import COMMAND_LINE
from tests.made_up import field, played, with_rounds
from tests.pages import text_of
from tests.tournament.mishaps.rows import rows
from tournament.core.results import Result
from tournament.forms.mishaps import MISHAPS
from tournament.services.results import record_result
from tournament.storage.load import load

MISHAP = "/e/maple-open/d/1/mishaps/{}/"


def confirmation(preview):
    form = re.search(r'correction">(.*?)</form>', preview.text, re.S)[1]
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    return {name: unescape(value) for name, value in hidden}


def mend(desk, key, **data):
    preview = desk.post(MISHAP.format(key), data)
    assert desk.post(MISHAP.format(key), confirmation(preview)).status_code == 302
    return text_of(preview)


@pytest.fixture
def division(make_event):
    posted = with_rounds(played(5, 1), [(1, 2), (3, 4), (5,)])
    return make_event(posted, field(2, name="B")).divisions.first()


@pytest.mark.parametrize("key", MISHAPS)
def test_every_mishap_is_offered_and_survives_an_empty_division(desk, division, key):
    assert MISHAP.format(key) in desk.get("/e/maple-open/mishaps/").text
    for position in (1, 2):
        address = f"/e/maple-open/d/{position}/mishaps/{key}/"
        assert str(MISHAPS[key].title) in text_of(desk.get(address))
        assert desk.post(address, {"player": "x", "round": 9, "shown": "y"}).status_code == 200
    assert division.event.space.changes.count() == 1


def test_a_withdrawal_is_shown_first_and_then_saved_as_one_change(desk, division):
    data = {"player": 1, "round": 2, "forfeits": "pair"}
    preview = desk.post(MISHAP.format("withdraw"), data)
    assert "Now Edie Egret against Bram Birch · table 1" in text_of(preview)
    assert not load(division).by_number[1].withdrawn
    for _ in range(2):  # a double click
        assert desk.post(MISHAP.format("withdraw"), confirmation(preview)).status_code == 302
    assert rows(load(division), 2) == [(5, 2, 1), (3, 4, 2), (1, "forfeit", -50)]
    assert [str(c) for c in division.event.space.changes.filter(number__gt=1)] == [
        "Ada Alder withdrew, from round 2"
    ]


def test_a_corrected_score_is_read_back_and_no_other_game_is(desk, make_event):
    first = [(1, 2, 400, 300), (3, 4, 400, 350)]
    make_event(with_rounds(field(4), first, [(1, 3, 420, 400), (2, 4, 300, 310)]))
    mend(desk, "score", player=1, round=2, own=380, other=400)
    assert (
        "corrected the score of Ada Alder Cleo Cedar wins by 20: 400 to 380 against Ada Alder "
        "After round 2: Cleo Cedar 2–0, +70; Ada Alder 1–1, +80"
    ) in (page := text_of(desk.get("/e/maple-open/desk/")))
    assert page.count("wins by") == 1
    mend(desk, "withdraw", player=2, round=3, forfeits="pair")
    assert "wins by" not in text_of(desk.get("/e/maple-open/desk/"))


def test_an_effect_that_has_changed_is_shown_again_and_not_saved(desk, division):
    data = {"player": 1, "round": 2, "own": 410, "other": 390}
    preview = desk.post(MISHAP.format("score"), data)
    game = load(division).round(2).games[0]
    record_result(division, COMMAND_LINE, game.id, game.version, Result(300, 500))
    again = desk.post(MISHAP.format("score"), confirmation(preview))
    assert "Not saved" in text_of(again)
    assert "Was Ada Alder 300, Bram Birch 500" in text_of(again)
    assert load(division).round(2).games[0].score_a == 300


def test_a_result_at_another_table_does_not_get_in_the_way(desk, division):
    preview = desk.post(MISHAP.format("forfeit"), {"player": 1, "round": 2})
    game = load(division).round(2).games[1]
    record_result(division, COMMAND_LINE, game.id, game.version, Result(300, 500))
    assert desk.post(MISHAP.format("forfeit"), confirmation(preview)).status_code == 302


def test_a_late_arrival_is_offered_the_bye_and_their_missed_round_can_be_edited(desk, division):
    assert '<option value="5" selected>Edie Egret, who' in desk.get(MISHAP.format("late")).text
    mend(desk, "late", name="Gita Gorse", opponent=5, missed="absence")
    assert rows(load(division), 1)[-1] == (6, "absence", 0)
    assert rows(load(division), 2)[-1] == (5, 6, 3)
    mend(desk, "row", player=6, round=1, kind="loss", spread=75)
    assert rows(load(division), 1)[-1] == (6, "forfeit", -75)


def test_a_move_is_one_change_and_one_person(desk, division):
    mend(desk, "move", player=1, target=2)
    person = division.entries.get(number=1).person
    assert sorted(person.entries.values_list("division__name", "withdrawn")) == [
        ("A", True),
        ("B", False),
    ]
    assert division.event.space.changes.count() == 2


def test_the_length_of_every_division_changes_at_once(desk, division):
    mend(desk, "length", length=7, everywhere="on")
    assert [other.length for other in division.event.divisions.all()] == [7, 7]


@pytest.mark.parametrize(
    ("key", "data", "message"),
    [
        ("forfeit", {"player": 1, "round": 1}, "played games stand"),
        ("score", {"player": 1, "round": 2, "own": 400}, "needs both scores"),
        ("swapped", {"player": 1, "round": 2}, "Round 2: Ada Alder has no result yet"),
        ("seats", {"player": 1, "other": 2, "round": 2}, "paired together already"),
        ("return", {"player": 1, "round": 3}, "nothing would change"),
        ("late", {}, "choose a player from the list, or type a new name"),
        ("unpair", {"round": 1}, "Round 1 has games that were played"),
    ],
)
def test_a_refusal_names_its_cause(desk, division, key, data, message):
    assert message in text_of(desk.post(MISHAP.format(key), data))


def test_a_finding_links_to_its_mend(desk, make_event):
    make_event(with_rounds(field(2), [(1, 2, 41, 300)]))
    assert "score/?player=1&amp;round=1" in desk.get("/e/maple-open/check/").text
    form = desk.get(MISHAP.format("score") + "?player=1&round=1")
    assert '<option value="1" selected>Ada Alder' in form.text


def test_a_new_round_is_paired_by_hand(desk, make_event):
    division, address = make_event(field(5)).divisions.get(), "/e/maple-open/d/1/round/1/by-hand/"
    assert "5 players left to pair" in text_of(desk.get(address))
    desk.post(address, {"a": 1, "b": 5, "table": 9})
    desk.post(address, {"a": 2, "b": 3})
    desk.post(address, {"split": load(division).round(1).by_player[2].id})
    desk.post(address, {"a": 3})
    desk.post(address, {"rest": 1})
    assert rows(load(division), 1) == [(2, 4, 1), (1, 5, 9), (3, "bye", 50)]
    assert "two different players" in text_of(desk.post(address, {"a": 1, "b": 1}))
    assert desk.get("/e/maple-open/d/1/round/3/by-hand/").status_code == 404
