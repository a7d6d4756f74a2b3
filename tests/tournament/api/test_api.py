from dataclasses import replace

import pytest

from rackside.base.changes import COMMAND_LINE
from tests.made_up import field, played, with_rounds
from tests.pages import text_of
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow, Round, Start
from tournament.services.results import record_result

EVENTS = "/api/v1/events"
EVENT = EVENTS + "/maple-open"
A = EVENT + "/divisions/1/"
ADDRESSES = [EVENTS, EVENT, A + "standings", A + "pairings", A + "results"]
OUT = PairingRow(1, 3, table=1, assigned=Start.DRAW)
DIVISION = with_rounds(
    field(3, length=3), [PairingRow(1, 2, 450, 300, table=4, started=Start.B), (3,)], [OUT, (2,)]
)


@pytest.fixture
def event(make_event):
    ada = replace(DIVISION.players[0], contact="ada@example.org", team="Hens")
    draft = Round(3, (PairingRow(2, 3, table=7771), PairingRow.alone(1, 50)), published=False)
    return make_event(DIVISION.with_players(ada).with_round(draft))


def test_an_event_lists_its_divisions(client, event):
    assert client.get(EVENTS).json()["events"][0]["slug"] == "maple-open"
    assert client.get(EVENT).json()["divisions"] == [
        {"position": 1, "name": "A", "players": 3, "length": 3, "published": 2, "current": 2}
        | {"has_playoff": False}
    ]


def test_standings_are_given_after_any_round(client, event):
    assert client.get(A + "standings").json()["standings"][2]["wins"] == 1
    answer = client.get(A + "standings?round=1").json()
    assert (answer["round"], answer["standings"][2]["wins"]) == (1, 0)
    player = {"number": 1, "name": "Ada Alder", "rating": 2000, "prize_class": None, "team": "Hens"}
    record = {"wins": 1, "losses": 0, "spread": 150, "firsts": 0, "seconds": 1}
    record |= {"ranked_on": {"wins": 1, "losses": 0, "spread": 150}, "adjustments": []}
    last = {"round": 1, "table": 4, "opponent": 2, "outcome": "won", "score": 450}
    record |= {"movement": None, "form": ["won"], "last": last | {"opponent_score": 300}}
    record |= {"next": None, "clinched": None}
    assert answer["standings"][0] == {"rank": 1, "player": player | {"withdrawn": False}, **record}


def test_standings_say_what_they_count(client, make_event):
    first, second = [(1, 2, 400, 300), (3, 4, 400, 300), (5,)], [(2, 4), (1,)]
    make_event(with_rounds(field(5), first, [(3, 5), *second]))
    make_event(with_rounds(field(5), first, [(3, 5, 400, 300), *second]), name="Later")
    just_published = client.get(A + "standings").json()
    assert just_published["round"] == 2
    assert just_published["counted"] == {"round": 1, "games_out": 0, "next_byes": True}
    later = EVENTS + "/later/divisions/1/standings"
    assert client.get(later).json()["counted"] == {"round": 2, "games_out": 1, "next_byes": False}
    after_one = client.get(later + "?round=1").json()
    assert after_one["counted"] == {"round": 1, "games_out": 0, "next_byes": False}


def test_pairings_are_of_the_current_round_and_results_leave_out_open_games(client, event):
    game, bye = client.get(A + "pairings").json()["pairings"]
    assert (game["round"], game["start"], game["players"][0]["score"]) == (2, "draw", None)
    assert (bye["kind"], bye["start"], bye["players"][0]["score"]) == ("bye", None, 50)
    first, *others = client.get(A + "results").json()["results"]
    assert (first["table"], first["start"]) == (4, "first")
    assert [(side["name"], side["score"]) for side in first["players"]] == [
        ("Bram Birch", 300),
        ("Ada Alder", 450),
    ]
    assert [row["kind"] for row in others] == ["bye", "bye"]


def test_no_answer_has_a_draft_a_link_or_a_contact(desk, event):
    text = "".join(
        desk.get(f"{path}{query}").text for path in ADDRESSES for query in ("", "?round=3")
    )
    for secret in ("7771", "example.org", *event.people.values_list("token", flat=True)):
        assert secret not in text


def test_a_private_event_is_there_only_for_its_staff(client, desk, make_event):
    make_event(DIVISION, public=False)
    assert client.get(EVENTS).json() == {"count": 0, "events": []}
    for path in ADDRESSES[1:]:
        assert desk.get(path).status_code == 200
        assert client.get(path).json() == {"detail": "Not Found"}


@pytest.mark.parametrize("path", ADDRESSES)
def test_an_unchanged_answer_costs_a_304_from_any_origin(client, event, path):
    again = client.get(path, headers={"If-None-Match": client.get(path)["ETag"]})
    assert (again.status_code, again["Access-Control-Allow-Origin"]) == (304, "*")
    assert client.options(path)["Access-Control-Allow-Headers"] == "If-None-Match"
    assert client.post(path).status_code == 405


def test_a_result_changes_the_answer(client, event):
    seen = {"If-None-Match": client.get(A + "results")["ETag"]}
    record_result(event.divisions.get(), COMMAND_LINE, OUT.id, OUT.version, Result(400, 380))
    assert len(client.get(A + "results", headers=seen).json()["results"]) == 4


def test_bad_addresses_get_json_errors(client, event):
    assert client.get(A + "pairings?round=soon").json()["detail"][0]["loc"] == ["query", "round"]
    assert client.get(EVENT + f"/divisions/{10**30}/results").json() == {"detail": "Not Found"}


def test_the_reference_has_every_address_of_the_openapi_document(client, event):
    page = client.get("/api/")
    assert all(path in text_of(page) for path in client.get("/api/v1/openapi.json").json()["paths"])
    assert f'href="{A}standings"' in page.text


def test_queries_do_not_grow_with_the_field(client, make_event, django_assert_max_num_queries):
    make_event(played(60, 3))
    with django_assert_max_num_queries(6):
        assert len(client.get(A + "results").json()["results"]) == 90
