from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.made_up import field, played, with_rounds
from tests.pages import rows_of, text_of
from tests.tournament.views.test_mishaps import mend
from tournament.storage.load import load

PLAYERS = "/e/maple-open/players/"


def test_thirty_players_are_sorted_and_searched_in_as_few_queries_as_two(desk, make_event):
    make_event(field(30))
    make_event(field(2), name="Small")
    names = [row[0] for row in rows_of(desk.get(PLAYERS))]
    assert (len(names), names) == (30, sorted(names))
    assert rows_of(desk.get(PLAYERS, {"sort": "rating"}))[0][2] == "550"
    assert [row[0] for row in rows_of(desk.get(PLAYERS, {"q": "ALDER ada"}))] == ["Ada Alder"]
    counts = []
    for address in (PLAYERS, "/e/small/players/"):
        with CaptureQueriesContext(connection) as made:
            desk.get(address)
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_those_not_ticked_are_left_out_with_one_press(desk, make_event):
    division = make_event(field(3)).divisions.get()
    assert "Tick those who are here" in text_of(
        desk.post(PLAYERS + "leave-out/", follow=True, headers={"Referer": PLAYERS})
    )
    ids = dict(division.entries.values_list("number", "pk"))
    for data in ({"here": ids[1]}, {"here": ids[2]}, {"here": ids[3]}, {"gone": ids[2]}):
        answer = desk.post(PLAYERS + "tick/", data | {"listed": 1}, headers={"HX-Request": "true"})
    assert "2 of 3 here" in text_of(answer)
    desk.post(PLAYERS + "leave-out/")
    assert [player.away for player in load(division).players] == [(), (1,), ()]
    assert "0 of 3 here" in text_of(desk.post(PLAYERS + "clear/", follow=True))


def test_a_player_is_added_edited_and_removed(desk, make_event):
    division = make_event(played(2, 1)).divisions.get()
    desk.post("/e/maple-open/d/1/new-player/", {"name": " Zoë  <b>Yew ", "rating": ""})
    address = f"{PLAYERS}{division.entries.get(number=3).pk}/"
    assert "Zoë &lt;b&gt;Yew" in desk.get(address + "edit/").text
    desk.post(address + "edit/", {"name": "Zoë Yew", "rating": 900, "table": 4, "team": "Kent"})
    zoe = load(division).by_number[3]
    assert (zoe.name, zoe.rating, zoe.table, zoe.team) == ("Zoë Yew", 900, 4, "Kent")
    for entry in division.entries.all():
        desk.post(f"{PLAYERS}{entry.pk}/remove/")
    assert list(load(division).by_number) == [1, 2]


def test_a_round_asked_for_after_being_left_out_of_it_survives_a_tick(desk, make_event):
    division = make_event(field(3)).divisions.get()
    ada, bram, cleo = division.entries.order_by("number")
    for entry in ada, bram:
        desk.post("/e/maple-open/players/tick/", {"here": entry.pk})
    desk.post("/e/maple-open/players/leave-out/")
    asked = {"player": 3, "round": 1, "last": 1, "forfeits": "forfeit"}
    assert "only until checked in" in mend(desk, "rounds-off", **asked)
    assert "only until checked in" in text_of(desk.get("/e/maple-open/history/"))
    desk.post("/e/maple-open/players/tick/", {"here": cleo.pk})
    assert load(division).by_number[3].away == (1,)


def test_a_fixed_table_that_a_posted_game_does_not_keep_is_pointed_out(desk, make_event):
    entry = make_event(with_rounds(field(2), [(1, 2)])).divisions.get().entries.get(number=1)
    data = {"name": "Ada Alder", "rating": entry.rating, "table": 9}
    page = desk.post(f"/e/maple-open/players/{entry.pk}/edit/", data, follow=True)
    assert ">Pair by hand</a>" in page.text
