import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from rackside.base.changes import Actor, DuplicateRequest
from tests.made_up import field, played, with_rounds
from tournament.core.plan import FixedPairing, Plan
from tournament.services import rounds
from tournament.storage.load import load

ROUND = "/e/maple-open/d/1/round/%d/"


def stored(event):
    return load(event.divisions.get())


def test_a_round_is_a_draft_until_it_is_published(desk, client, make_event):
    event = make_event(field(5))
    page = desk.post(ROUND % 1 + "pair/", {"system": "swiss"}, follow=True)
    assert "Draft" in page.text
    assert "Draw tiles" in page.text
    assert "Ada Alder" not in client.get("/e/maple-open/pairings/").text
    desk.post(ROUND % 1 + "publish/")
    assert stored(event).round(1).published
    assert "Ada Alder" in client.get("/e/maple-open/pairings/").text


def test_a_draft_with_no_games_leads_to_pairing_by_hand(desk, make_event):
    make_event(field(4))
    page = desk.post(ROUND % 1 + "pair/", {"system": "manual"}, follow=True)
    assert re.search(rf'class="button primary"\s+href="{ROUND % 1}by-hand/"', page.text)
    assert re.search(r'<button type="submit"\s*>\s*Publish round 1', page.text)


def test_a_double_click_makes_one_round(desk, make_event):
    event = make_event(field(6))
    for _ in range(2):
        page = desk.post(ROUND % 1 + "pair/", {"system": "round-robin", "key": "k"}, follow=True)
    assert "Round 1 is paired already." in page.text
    assert len(stored(event).rounds) == 1


@pytest.mark.django_db(transaction=True)
def test_two_directors_who_pair_together_make_one_round(make_event):
    event = make_event(played(8, 2))
    division = event.divisions.get()

    def press(name):
        try:
            return len(rounds.pair(division, Actor(name), 3).rounds)
        except DuplicateRequest as repeat:
            return str(repeat)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert set(pool.map(press, "ab")) == {3, "Round 3 is paired already."}
    assert len(stored(event).round(3).games) == 4


def test_swiss_waits_for_results_unless_told_not_to(desk, make_event):
    event = make_event(with_rounds(field(4), [(1, 2, 400, 300), (3, 4)]))
    page = desk.post(ROUND % 2 + "pair/", {"system": "swiss"})
    assert "has 1 game still out" in page.text
    assert "Cleo Cedar – Dov Dunlin" in page.text
    desk.post(ROUND % 2 + "pair/", {"system": "swiss", "anyway": "on"})
    assert len(stored(event).rounds) == 2


def test_a_round_robin_is_paired_ahead(desk, make_event):
    event = make_event(field(4, length=3))
    for number in (1, 2, 3):
        desk.post(ROUND % number + "pair/", {"system": "round-robin"})
        desk.post(ROUND % number + "publish/")
    assert len({frozenset(game.players) for _, game in stored(event).public.games()}) == 6


def test_a_failed_pairing_saves_nothing_and_names_the_cause(desk, make_event):
    event = make_event(field(4, plan=Plan(fixed=(FixedPairing(1, 1, 2), FixedPairing(1, 1, 3)))))
    page = desk.post(ROUND % 1 + "pair/", {"system": "swiss"})
    assert "Ada Alder" in str(page.context["form"].non_field_errors())
    assert stored(event).rounds == ()


def test_a_swap_says_what_it_costs(desk, make_event):
    division = with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 300)], [(1, 3), (2, 4)])
    event = make_event(division.with_round(replace(division.round(2), published=False)))
    page = desk.post(ROUND % 2 + "swap/", {"x": 2, "y": 3}, follow=True)
    assert "Repeats: 0 → 2. Widest gap in wins: 0 → 1." in page.text
    assert [game.players for game in stored(event).round(2).games] == [(1, 2), (3, 4)]


def test_only_a_draft_can_be_discarded(desk, make_event):
    event = make_event(played(4, 1))
    desk.post(ROUND % 2 + "pair/", {"system": "koth"})
    desk.post(ROUND % 2 + "discard/")
    desk.post(ROUND % 1 + "discard/")
    assert len(stored(event).rounds) == 1


@pytest.mark.parametrize(
    ("division", "step"),
    [
        (field(0), "Add the players"),
        (field(4), "Pair round 1"),
        (with_rounds(field(2), [(1, 2)]), "Enter results"),
        (played(4, 2, length=2), "Every game is played"),
    ],
)
def test_the_desk_offers_the_next_step(desk, make_event, division, step):
    make_event(division)
    assert step in desk.get("/e/maple-open/desk/").text


def test_divisions_in_one_room_get_their_own_tables_in_one_press(desk, make_event):
    event = make_event(field(6), field(5, name="B"))
    assert "Give each its own tables" in desk.get("/e/maple-open/desk/").text
    page = desk.post("/e/maple-open/desk/tables/", follow=True)
    assert "Give each its own tables" not in page.text
    assert [load(d).plan.tables for d in event.divisions.all()] == [(1, 2, 3, 4), (5, 6, 7)]
