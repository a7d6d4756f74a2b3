"""A playoff as the public sees it."""

import re
from dataclasses import replace

import pytest

from tests.made_up import field, in_playoff, played, with_rounds
from tests.pages import rows_of, text_of
from tests.playoffs import MAIN, in_the_final, won_by_dov
from tournament.core.playoff import with_playoff
from tournament.core.snapshot import Kind, PairingRow
from tournament.models import Pairing, Person

EVENT = "/e/maple-open/"
BRACKET = EVENT + "playoff/"


def test_the_bracket_tells_each_series(make_event, client):
    make_event(in_the_final())
    page = text_of(client.get(BRACKET))
    assert (
        "Semi-final 2 games Seed 1 Ada Alder Wins 1 Seed 4 Dov Dunlin ✓ Wins 1 400–390 350–394 "
        "Level on wins: won on spread, by 34."
    ) in page
    assert "371–402 In play: Game 2 · Table 1 · Dov Dunlin starts" in page
    assert "Third place one game Seed 1 Ada Alder Wins 0 Seed 3 Cleo Cedar ✓" in page
    assert "Champion" not in page
    assert "Final places" not in page + text_of(client.get(EVENT + "standings/"))


LEVEL = [(1, 2, 400, 390)], [(2, 1, 400, 390)]
FORFEIT = [PairingRow.alone(1, -50, Kind.FORFEIT), PairingRow.alone(2, 50, Kind.FORFEIT)]


@pytest.mark.parametrize(
    ("rounds", "told"),
    [
        (LEVEL, "400–390 390–400 Level on wins and spread: one more game."),
        ((*LEVEL, [(1, 2, 300, 301)]), "so one more game decided it."),
        (([(1, 2, 400, 400)],), "Ada Alder Wins ½"),
        ((FORFEIT,), "Bram Birch Wins 1 forfeit −50"),
        ((), "Seed 1 Ada Alder Seed 2 Bram Birch"),
    ],
)
def test_an_unusual_series_is_explained(make_event, client, rounds, told):
    make_event(in_playoff(MAIN, (2,), *rounds))
    assert told in text_of(client.get(BRACKET))
    for page in ("pairings/", "projector/", "d/1/p/1/", "standings/"):
        assert "Ada Alder" in text_of(client.get(EVENT + page))
    assert client.get("/api/v1/events/maple-open/divisions/1/playoff").json()["size"] == 2


def test_a_walkover_names_who_withdrew(make_event, client):
    division = in_playoff(MAIN, (3,))
    gone = replace(division.playoff.by_number[1], withdrawn=True)
    make_event(with_playoff(division, division.playoff.with_players(gone)))
    page = text_of(client.get(BRACKET))
    assert "Champion Bram Birch" in page
    assert "Walkover: Ada Alder withdrew." in page


def test_places_follow_the_playoff_and_standings_do_not(make_event, client):
    make_event(won_by_dov())
    assert "Champion Dov Dunlin" in text_of(client.get(BRACKET))
    assert [row[1].split()[0] for row in rows_of(client.get(BRACKET))][:5] == [
        *("Dov", "Bram", "Cleo", "Ada", "Edie")
    ]
    rows = rows_of(client.get(EVENT + "standings/"))
    assert rows[0] == ["1", "Dov Dunlin won the final 2–0"]
    assert rows[4][:4] == ["1", "Ada Alder playoff seed 1", "1", "0"]
    assert "Final place: 5" in text_of(client.get(EVENT + "d/1/p/5/"))
    assert "Standings, round 1 without the playoff" in text_of(client.get(EVENT + "projector/"))


def test_nobody_has_a_final_place_while_they_play_on(make_event, client):
    make_event(won_by_dov(length=2))
    assert len(rows_of(client.get(BRACKET))) == 4
    assert "Final place" not in text_of(client.get(EVENT + "d/1/p/5/"))


def test_only_an_event_with_a_playoff_has_the_tab_and_the_printout(make_event, client, desk):
    make_event(played(4, 1))
    make_event(in_the_final(), played(4, 1, name="B"), name="Oak")
    assert "/playoff/" not in client.get(EVENT).text
    assert "/print/playoff/" not in desk.get(EVENT + "print/").text
    assert "No playoff has begun" in text_of(client.get(BRACKET))
    assert "/e/oak/playoff/" in client.get("/e/oak/").text
    assert "/e/oak/print/playoff/" in desk.get("/e/oak/print/").text
    assert "Division A · Playoff" in text_of(desk.get("/e/oak/print/playoff/"))


def test_each_division_has_its_own_bracket(make_event, client):
    make_event(in_the_final(), in_playoff(played(4, 1, name="B"), (5,)))
    assert re.findall("Division [AB]", text_of(client.get(BRACKET))) == ["Division A", "Division B"]
    for position in (3, 4):  # the division's, and its playoff's
        assert "Semi-final" not in text_of(client.get(f"{BRACKET}?division={position}"))
    assert client.get(BRACKET + "?division=5").status_code == 404


def test_a_playoff_is_no_division_in_public(make_event, client, desk):
    make_event(in_the_final(), players_report=True)
    for page in (
        *("", "standings/", "pairings/", "projector/", "standings.csv", "judge/", "links/"),
        *("d/1/statistics/", "d/1/ratings/", "d/1/prizes/", "d/1/p/1/", "print/", "export/"),
        *("print/standings/", "print/scorecards/", "print/wall-chart/", "print/links/"),
    ):
        assert not re.search("A playoff(?! decides)|Division A", text_of(desk.get(EVENT + page))), (
            page
        )
    for page in ("statistics/", "ratings/", "prizes/", "chances/"):
        assert client.get(f"{EVENT}d/2/{page}").url == f"{EVENT}d/1/{page}"
    assert text_of(client.get(EVENT + "who/")).count("Dov Dunlin") == 1
    assert text_of(desk.get(EVENT + "print/links/")).count("Dov Dunlin") == 1


def test_games_go_by_their_stage(make_event, client, desk):
    """The one stored round holds a quarter-final's third game and a semi-final's first."""
    first = [(1, 8, 400, 300), (4, 5, 400, 300), (2, 7, 400, 300), (3, 6, 400, 300)]
    second = [*first[:3], (3, 6, 300, 400)]
    make_event(in_playoff(MAIN, (3, 3, 1), first, second, [(1, 4), (3, 6)]))
    for page in ("pairings/", "projector/", "print/by-name/", "print/by-table/", "print/slips/"):
        text = text_of(desk.get(EVENT + page))
        assert "Quarter-final, game 3" in text, page
        assert "Semi-final, game 1" in text, page
        assert "ound 3" not in text, page
    assert "Round 1" not in text_of(desk.get(EVENT + "print/slips/")), "those games are over"
    assert "game 3" not in text_of(client.get(EVENT + "pairings/?round=1"))


def test_a_seed_has_one_page_and_sits_out_the_main_rounds(make_event, client):
    main = with_rounds(field(4, length=2), [(4, 1, 500, 300), (2, 3, 400, 300)])
    away = PairingRow.alone(2, 0), PairingRow.alone(4, 0)
    make_event(with_rounds(in_playoff(main, (3,), [(1, 2)]), [(1, 3), *away]))
    assert client.get(EVENT + "d/2/p/1/").url == EVENT + "d/1/p/4/"
    page = client.get(EVENT + "d/2/p/1/me/", follow=True)
    assert "Final, game 1 Table 1 , you start Against Bram Birch" in text_of(page)
    assert [row[2] for row in rows_of(page)] == ["Ada Alder", "In the playoff"]
    pairings = client.get(EVENT + "pairings/")
    assert "Not playing" not in text_of(pairings)
    assert "/d/2/" not in pairings.text + client.get(BRACKET).text


def test_players_report_a_playoff_game_by_link_and_by_code(make_event, client, desk):
    make_event(in_the_final(), players_report=True)
    game = Pairing.objects.get(score_a=None)
    client.get(f"{EVENT}me/{Person.objects.get(name='Dov Dunlin').token}/")
    assert f"report/{game.pk}/" in client.get(EVENT).text
    page = client.get(f"{EVENT}report/{game.pk}/", follow=True)
    assert "Final, game 2 · Table 1 · You are Dov Dunlin" in text_of(page)
    result = {"version": page.context["line"].game.version, "score_a": 388, "score_b": 455}
    client.post(page.request["PATH_INFO"], result)
    assert "Final, game 2 · Table 1" in text_of(desk.get(EVENT + "reports/"))

    code = re.search(r'class="code">(.*?)<', desk.get(EVENT + "print/codes/").text)[1]
    page = client.post(EVENT + "report/", {"code": code}, follow=True)
    assert "You are Bram Birch" in text_of(page)
    client.post(page.request["PATH_INFO"], result)
    assert "Champion Dov Dunlin" in text_of(client.get(BRACKET))


def test_names_stay_text(make_event, desk):
    main = MAIN.with_players(*(replace(p, name=f"<u>{p.name}") for p in MAIN.players))
    make_event(in_playoff(main, (1,), [(1, 2, 400, 300)]))
    for page in ("playoff/", "standings/", "projector/", "print/playoff/", "d/1/p/1/"):
        html = desk.get(EVENT + page).text
        assert ("<u>" in html, "&lt;u&gt;Ada" in html) == (False, True), page
