from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rules.profiles import PROFILES
from rackside.base.changes import COMMAND_LINE, Actor
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tests.pages import text_of
from tournament.core.plan import KeepApartGroup, Plan
from tournament.core.results import Result
from tournament.core.roster import add_player, remove_player
from tournament.core.snapshot import Player
from tournament.mishaps import attendance, corrections
from tournament.pairing import by_hand
from tournament.services import players, rounds, settings
from tournament.services.results import record_result
from tournament.services.undo import undo
from tournament.storage.load import load
from tournament.storage.save import edit

HISTORY = "/e/maple-open/history/"


@pytest.fixture
def division(make_event):
    return make_event(with_rounds(played(4, 1, length=2), [(1, 2), (3, 4)])).divisions.get()


def do(division, function):
    return edit(division, COMMAND_LINE, phrase("Edited"), function)


def score(division, number, player, x, y, who="ana"):
    game = load(division).round(number).by_player[player]
    record_result(division, Actor(who), game.id, game.version, Result(x, y))


def take_back(division, number):
    undo(division.event, COMMAND_LINE, division.event.space.changes.get(number=number))


def refused(division, number, because):
    before = load(division)
    with pytest.raises(Refusal, match=f"because change {because} depends on it"):
        take_back(division, number)
    assert load(division) == before


def test_a_wrong_score_is_found_and_undone_without_touching_later_rounds(desk, make_event):
    division = make_event(played(14, 7)).divisions.get()
    before = load(division)
    score(division, 4, 13, 111, 222, "bea")
    score(division, 5, 13, 400, 400)
    score(division, 7, 1, 444, 333, "cy")
    later = load(division).rounds[4:]
    page = text_of(desk.get(HISTORY, {"q": "milo round 4"}))
    old = before.round(4).by_player[13]
    assert (page.count("Change "), "Change 2 · bea" in page) == (1, True)
    assert f"Was {before.by_number[old.a].name} {old.score_a}," in page
    assert "Undone: Round 4" in text_of(desk.post(HISTORY + "2/undo/", follow=True))
    assert load(division).rounds == (*before.rounds[:4], *later)
    assert "Undone by 5" in text_of(desk.get(HISTORY))


def test_a_search_for_a_player_finds_changes_that_do_not_name_them(desk, division):
    do(division, lambda d: attendance.forfeit(d, 2, 1))
    assert "Bram Birch wins by forfeit (+50)" in text_of(desk.get(HISTORY, {"q": "BRÁM"}))
    assert "No change matches" in text_of(desk.get(HISTORY, {"q": "cleo"}))


def test_settings_are_told_in_words_and_secrets_are_not(desk, division):
    settings.update_rules(division.event, COMMAND_LINE, lambda _: PROFILES["wespa"])
    settings.update_event(
        division.event, COMMAND_LINE, lambda _: {"public": False, "judge_key": "hush"}
    )
    do(division, lambda d: replace(d, plan=Plan(apart=(KeepApartGroup("Alders", (1, 2), 1, 3),))))
    do(division, lambda d: add_player(d, Player(0, "Zoë")))
    token = division.event.people.get(name="Zoë").token
    do(division, lambda d: remove_player(d, 5))
    page = text_of(desk.get(HISTORY))
    for words in ("Spread for a bye: 50", "Was Public", "1–3: Ada Alder, Bram Birch", "Zoë loses"):
        assert words in page
    assert "hush" not in page
    assert token not in page


def test_history_is_paged_in_a_fixed_number_of_queries(desk, division):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(HISTORY, {"q": "ada"})
        return len(made)

    score(division, 2, 1, 400, 300)
    few = queries()
    for points in range(30):
        score(division, 2, 1, 400, points)
    assert queries() == few
    assert "Created the event" in text_of(desk.get(HISTORY, {"page": 2}))


def test_an_undo_can_be_undone_but_not_done_twice(division):
    changed = do(division, lambda d: by_hand.sat_together(d, 2, 1, 3))
    take_back(division, 2)
    with pytest.raises(Refusal, match="undone already"):
        take_back(division, 2)
    take_back(division, 3)
    assert load(division) == changed


def test_an_import_cannot_be_undone(division):
    with pytest.raises(Refusal, match=r"Change 1 cannot be undone\."):
        take_back(division, 1)


def test_a_check_in_does_not_block_undoing_a_rating(division):
    entry = division.entries.get(number=1)
    players.update_player(entry, COMMAND_LINE, lambda _stored: {"rating": 7}, lambda *_: None)
    players.check_in(entry, COMMAND_LINE, True)
    take_back(division, 2)
    assert (load(division).by_number[1].rating, load(division).by_number[1].checked_in) == (
        2000,
        True,
    )


def test_a_result_blocks_undoing_a_swap_until_it_is_undone_itself(division):
    before = load(division)
    do(division, lambda d: by_hand.sat_together(d, 2, 1, 3))
    score(division, 2, 1, 400, 300)
    score(division, 2, 1, 400, 301)
    take_back(division, 4)
    refused(division, 2, because=3)
    take_back(division, 3)
    take_back(division, 2)
    assert load(division) == before


def test_an_undo_never_takes_later_rows_with_it(division):
    do(division, lambda d: add_player(d.after(0), Player(0, "Zoë")))
    rounds.pair(division, COMMAND_LINE, 1)
    refused(division, 2, because=3)


def test_rounds_are_undone_from_the_last(make_event):
    division = make_event(field(4, length=2)).divisions.get()
    do(division, lambda d: corrections.set_length(d, 3))
    for number in (1, 2, 3):
        rounds.pair(division, COMMAND_LINE, number, "round-robin")
    rounds.publish(division, COMMAND_LINE, 1)
    score(division, 1, 1, 400, 300)
    for number, because in ((2, 5), (4, 5), (6, 7)):
        refused(division, number, because)


def test_a_game_cannot_come_back_to_a_table_that_is_taken(make_event):
    division = make_event(with_rounds(field(4), [(1, 2), (3,), (4,)])).divisions.get()
    do(division, lambda d: attendance.forfeit(d, 1, 1))
    do(division, lambda d: by_hand.pair_two(d, 1, 3, 4))
    refused(division, 2, because=3)


def test_a_log_that_names_another_events_rows_cannot_write_them(division, make_event):
    score(division, 2, 1, 400, 300)
    do(division, lambda d: add_player(d, Player(0, "Zoë")))
    do(division, lambda d: remove_player(d, 5))
    copy, before = make_event(field(2), name="Copy"), load(division)
    for number in (2, 4):
        entry = division.event.space.changes.get(number=number)
        copied = copy.space.changes.create(number=number, summary=entry.summary, rows=entry.rows)
        with pytest.raises(Refusal):
            undo(copy, COMMAND_LINE, copied)
    assert load(division) == before
