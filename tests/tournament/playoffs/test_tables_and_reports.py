"""A playoff's tables, its players' reports, and what it is called."""

import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from tests.pages import text_of
from tests.tournament.playoffs.helpers import (
    EVENT,
    MAIN,
    PLAYOFF,
    begin,
    games_out,
    mend,
    press,
    ranked_field,
    run,
    score,
    stored,
    take_back,
    win,
)
from tournament.core.results import Result
from tournament.core.room import clashes
from tournament.models import Report
from tournament.services.self_reports import send_report


@pytest.fixture
def event(make_event, desk):
    """The semi-finals are at tables 1 and 2, and the rest play round 2 at tables 3 and 4."""
    event = make_event(ranked_field(length=3), players_report=True)
    begin(desk)
    run("pair")
    return event


def tables():
    return {game.a: game.table for _number, game in stored().games() if game.open}


def report(event, seed):
    game = next(g for _number, g in stored().games() if g.open and seed in g.players)
    entry = event.divisions.last().entries.get(number=seed)
    send_report(entry, COMMAND_LINE, game.id, game.version, Result(400, 300))


def test_a_game_moves_and_its_series_stays_there(event, desk):
    assert "Bram Birch against Cleo Cedar · table 9" in mend(desk, "table", player=3, table=9)
    win(2)
    assert tables() == {1: 1, 2: 9}
    mend(desk, "table", player=2, table=1)
    assert tables() == {1: 9, 2: 1}
    take_back(event)
    assert tables() == {1: 1, 2: 9}
    refused = desk.post(PLAYOFF + "mishaps/table/", {"player": 1, "table": 3})
    assert "Table 3 has a game with no result (division A, round 2)" in text_of(refused)


def test_a_slower_series_takes_over_the_table_of_one_that_is_finished(event, desk):
    win(1, 1)
    refused = desk.post(PLAYOFF + "mishaps/table/", {"player": 1, "table": 9})
    assert "Ada Alder has no game out" in text_of(refused)
    mend(desk, "table", player=2, table=1)
    win(2)
    assert tables() == {2: 1}
    score(stored().round(2).by_player[1], None)
    check = desk.get(EVENT + "check/")
    assert "share table 1 with" in text_of(check)
    assert "(Playoff of division A: Semi-final, game 2)" in text_of(check)
    assert PLAYOFF + "mishaps/table/" in check.text


def test_new_seeds_and_the_rest_never_share_a_table(event, desk):
    win(1, 1)
    mend(desk, "score", MAIN, player=1, round=1, own=100, other=600)
    mend(desk, "seed-again")
    assert len(tables()) == len(stored(1).round(2).open_games) == 2
    assert clashes([stored(1), stored()]) == []


def test_a_game_that_was_reported_is_not_dropped_unseen(event, desk):
    win(1)
    report(event, 1)
    refused = press(desk, MAIN + "playoff/", "playoff/", among_4=1)
    assert "no place for a game that was played (Semi-final, game 2" in text_of(refused)
    win(4)
    report(event, 1)
    with pytest.raises(Refusal, match="Semi-final, game 3"):
        score(stored().round(2).by_player[1], (400, 300))
    said = "Semi-final, game 3: the result that Ada Alder reported"
    assert said in mend(desk, "swapped", player=1)


def test_a_change_of_seeds_names_the_reports_that_it_discards(event, desk):
    report(event, 1)
    assert "discarded when the seeds change" in mend(desk, "decline", player=2, move_up="same")
    take_back(event)
    assert Report.objects.count() == 1


def test_a_mishap_is_about_the_latest_game_of_whoever_is_chosen(event, desk):
    win(1)
    mend(desk, "no-show", player=3)
    assert sorted(games_out()) == [("Semi-final, game 2", 1, 4), ("Semi-final, game 2", 2, 3)]
    assert "game 1: Ada Alder 300, Dov Dunlin 400" in mend(desk, "swapped", player=4)


def test_a_result_that_is_given_twice_is_warned_of(event):
    slip = ("enter_result", "Dov Dunlin", 410, "Ada Alder", 400)
    assert run(*slip)[1] == ""
    assert "result of game 2. Game 1 has the same scores" in run(*slip)[1]


@pytest.mark.parametrize(
    ("language", "title"), [("en", "Playoff of division A"), ("es", "Fase final de la división A")]
)
def test_it_is_named_in_the_readers_language(event, desk, language, title):
    win(1)
    for page in ("desk/", "results/", "history/", "mishaps/", "d/1/playoff/", "d/2/mishaps/score/"):
        text = text_of(desk.get(EVENT + page, headers={"Accept-Language": language}))
        assert title in text, page
        assert "A playoff" not in text, page


@pytest.mark.parametrize(
    ("key", "game", "said"),
    [
        ("forfeit", "3:1", "Final, game 1: Ada Alder has a result"),
        ("swapped", "4:1", "Final, game 2: Ada Alder has no result yet"),
    ],
)
def test_a_refusal_names_the_game_and_not_a_round(event, desk, key, game, said):
    win(1, 1, 2, 2, 1)
    assert said in text_of(desk.post(f"{PLAYOFF}mishaps/{key}/", {"player": 1, "round": game}))


def test_the_history_names_the_stage_of_each_game(event, desk):
    win(1, 1, 2, 2)
    history = text_of(desk.get(EVENT + "history/"))
    assert "Semi-final, game 2: Ada Alder against Dov Dunlin · table 1" in history
    assert "Final, game 1: Ada Alder against Bram Birch" in history
