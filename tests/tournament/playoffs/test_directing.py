import json
from functools import reduce

import pytest

from games.models import Record
from games.rules import Game
from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from tests.made_up import field, with_rounds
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
    seeds,
    stored,
    take_back,
    win,
)
from tournament.core.check import findings
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.room import clashes
from tournament.core.snapshot import Player, Start
from tournament.forms.mishaps import IN_A_PLAYOFF, MISHAPS
from tournament.models import Pairing
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up
from tournament.services.records import begin_record
from tournament.services.settings import update_division
from tournament.storage.load import load


@pytest.fixture
def event(make_event, desk):
    prizes = PrizeList((Prize(PrizeKind.PLACE, cents=5000),))
    event = make_event(ranked_field(prize_list=prizes))
    begin(desk)
    return event


def test_the_director_is_asked_about_a_tie_and_sees_the_seeds_first(make_event, desk):
    games = [(1, 6, 500, 300), (2, 5, 400, 300), (3, 4, 400, 300)]
    event = make_event(with_rounds(field(6), games))
    assert "its own spread decides" in text_of(desk.get(MAIN + "playoff/"))
    asked = desk.post(MAIN + "playoff/", {"top": 2, "among_4": 3, "among_2": 3, "third_place": 0})
    assert "Bram Birch; Cleo Cedar are level" in text_of(asked)
    assert event.divisions.count() == 1
    preview = begin(desk, top=2, prefer=stored(1).by_number[3].person, automatic="")
    assert "Final: (1) Ada Alder – (2) Cleo Cedar" in preview
    assert games_out() == []
    press(desk, EVENT + "desk/", "playoff/pair/")
    assert games_out() == [("Final, game 1", 1, 2)]
    assert "Ada Alder starts: the higher seed" in text_of(desk.get(game_page()))


def game_page():
    return f"{PLAYOFF}game/{next(g.id for _n, g in stored().games() if g.open)}/"


def test_a_club_night_has_none(make_event, desk):
    make_event(ranked_field(), club=True)
    assert "A club night has no playoff" in desk.get(MAIN + "playoff/").text


def test_a_seed_who_declines_is_replaced_until_they_have_played(event, desk):
    mend(desk, "decline", player=2, move_up="last")
    assert seeds() == ["Ada", "Cleo", "Dov", "Edie"]
    win(1)
    address = PLAYOFF + "mishaps/decline/"
    assert "has played" in text_of(desk.post(address, {"player": 4, "move_up": "last"}))
    assert "Semi-final, game 1: Ada Alder – Edie Egret" in text_of(
        desk.post(address, {"player": 2, "move_up": "last"})
    )
    mend(desk, "decline", player=2, move_up="same")
    assert seeds() == ["Ada", "Finn", "Dov", "Edie"]
    assert games_out() == [("Semi-final, game 1", 2, 3), ("Semi-final, game 2", 1, 4)]
    assert "no longer give" not in text_of(desk.get(EVENT + "desk/"))
    take_back(event)
    assert seeds() == ["Ada", "Cleo", "Dov", "Edie"]


def test_a_correction_drops_a_needless_game_but_not_one_that_is_recorded(event):
    win(1, 4)
    second, third = (stored().round(number).by_player[1] for number in (2, 3))
    begin_record(event.divisions.last(), COMMAND_LINE, third.id, Start.A)
    with pytest.raises(Refusal, match=r"Semi-final, game 3: Ada Alder – Dov Dunlin.*went wrong"):
        score(second, (400, 300))
    take_back(event)
    score(second, (400, 300))
    assert games_out() == [("Semi-final, game 1", 2, 3)]


def test_a_series_that_was_built_on_is_corrected_by_the_director(event, desk):
    win(1, 1, 2, 2, 2, 2)
    with pytest.raises(Refusal, match="Final, game 1"):
        score(stored().round(2).by_player[1], (300, 400))
    preview = mend(desk, "swapped", player=4, round="2:1")
    assert "Final, game 2: Ada Alder 300, Bram Birch 400" in preview
    assert "Final: (1) Ada Alder – (2) Bram Birch · won by Bram Birch" in preview
    assert "not to Bram Birch" in preview
    assert "2 playoff games that were played are taken away" in preview
    assert games_out() == [("Semi-final, game 3", 1, 4)]
    history = text_of(desk.get(EVENT + "history/"))
    assert "Semi-final, game 2: swapped the scores in the game of Dov Dunlin" in history
    take_back(event)
    assert "Bram Birch is the champion" in text_of(desk.get(EVENT + "desk/"))


def test_one_series_is_undone_whatever_the_other_has_done_since(event):
    win(1, 2)
    take_back(event, 3)
    assert games_out() == [("Semi-final, game 1", 1, 4), ("Semi-final, game 2", 2, 3)]
    take_back(event, 4)
    take_back(event, 2)
    assert event.divisions.count() == 1


def test_upset_seeds_are_cautioned_and_asked_about_until_answered(event, desk):
    win(1, 2)
    assert "no longer give the seeds" in mend(desk, "swapped", MAIN, player=4, round=1)
    assert "(4) Edie Egret" in text_of(desk.get(EVENT + "desk/"))
    assert "no longer give" not in text_of(press(desk, EVENT + "desk/", "keep/"))
    last = event.space.changes.latest("number").number
    undone = desk.post(f"{EVENT}history/{last}/undo/", follow=True)
    assert "no longer give the seeds" in text_of(undone)
    assert "Semi-final, game 1: Ada Alder 400, Dov Dunlin 300" in mend(desk, "seed-again")
    assert seeds() == ["Ada", "Bram", "Cleo", "Edie"]
    assert games_out() == [("Semi-final, game 1", 1, 4), ("Semi-final, game 2", 2, 3)]
    assert "no longer give" not in text_of(desk.get(EVENT + "desk/"))


def test_forfeits_withdrawals_and_returns(event, desk):
    mend(desk, "no-show", player=4, round="1:1")
    assert ("Semi-final, game 2", 1, 4) in games_out()
    mend(desk, "score", player=4, round="1:1")
    assert sorted(games_out()) == [("Semi-final, game 1", 1, 4), ("Semi-final, game 1", 2, 3)]
    assert "won by Dov Dunlin" in mend(desk, "withdraw", MAIN, player=1, round=1, forfeits="pair")
    mend(desk, "withdraw", player=2)
    win(4)
    mend(desk, "withdraw", player=4)  # the walkover that brought them to the final stands
    assert "Cleo Cedar is the champion" in text_of(desk.get(EVENT + "desk/"))
    assert "Final, game 1" in mend(desk, "return", player=2)
    assert games_out() == [("Semi-final, game 1", 2, 3)]


def test_taking_a_result_away_never_takes_its_game_too(event, desk):
    win(1, 4)
    for number in (1, 2):
        score(stored().round(number).by_player[1], None)
    assert ("Semi-final, game 2", 1, 4) in games_out()
    win(1)
    mend(desk, "withdraw", player=4)
    with pytest.raises(Refusal, match="Semi-final, game 1"):
        score(stored().round(1).by_player[1], None)


def test_a_mishap_refuses_a_player_who_is_not_in_the_game(event, desk):
    answer = desk.post(PLAYOFF + "mishaps/forfeit/", {"player": 2, "round": "1:1"})
    assert "Bram Birch is not one of the two players" in text_of(answer)


def test_settings_change_unless_a_played_game_contradicts_them(event, desk):
    win(1, 1)
    refused = press(desk, MAIN + "playoff/", "playoff/", among_4=1)
    assert "no place for a game that was played (Semi-final, game 2" in text_of(refused)
    press(desk, MAIN + "playoff/", "playoff/", among_4=5, third_place=1)
    assert ("Semi-final, game 3", 1, 4) in games_out()
    assert "Semi-final, best of 5" in text_of(desk.get(EVENT + "history/"))


def test_calling_it_off_gives_the_seeds_their_main_games_back(make_event, desk):
    event = make_event(ranked_field(length=3))
    begin(desk)
    run("pair")
    win(4)
    assert "Ada Alder 300, Dov Dunlin 400" in mend(desk, "call-off")
    assert event.divisions.count() == 1
    assert len(stored(1).round(2).open_games) == 4
    take_back(event)
    assert len(stored(1).round(2).open_games) == 2
    assert games_out() == [("Semi-final, game 1", 2, 3), ("Semi-final, game 2", 1, 4)]


@pytest.mark.parametrize(("top", "games"), [(2, 2), (4, 1)])
def test_the_seeds_leave_a_round_robin_that_is_paired_ahead(make_event, desk, top, games):
    make_event(field(6, length=5))
    for _round in range(5):
        run("pair")
    for game in stored(1).round(1).games:
        score(game, (400 + game.a, 300), position=1)
    begin(desk, top=top)
    main = stored(1)
    assert [len(round_.open_games) for round_ in main.rounds] == [0] + [games] * 4
    assert [each for each in findings(main) if not each.is_draw] == []
    assert clashes([main, stored()]) == []


def test_rounds_that_only_seeds_would_have_played_go(make_event, desk):
    make_event(with_rounds(ranked_field(4, length=3), [(1, 2), (3, 4)]))
    begin(desk)
    assert len(stored(1).rounds) == 1
    assert "The main rounds are over" in text_of(desk.get(EVENT + "desk/"))


def test_final_racks_and_a_recorded_game_move_a_series_on(event, desk):
    racks = {"went_out": "a", "before_a": 400, "before_b": 300, "rack_b": "Q"}
    press(desk, game_page() + "racks/", "racks/", **racks)
    second = stored().round(2).by_player[1]
    turns = ["8G AH", *"------", "= AEIOUST / BCDEFGI"]
    record = reduce(Game.play, turns, Game(("one", "two")))
    begin_record(event.divisions.last(), COMMAND_LINE, second.id, Start.B, record)
    assert ("Semi-final, game 3", 1, 4) in games_out()
    assert Record.objects.get().title == "Maple Open · Semi-final, game 2"
    assert "Semi-final, game 3: Dov Dunlin starts against Ada Alder (taking turns)" in mend(
        desk, "start", player=1, round="2:1"
    )


def test_it_follows_the_name_and_word_list_of_its_division(event, director):
    words = add_list("Short", pack(["AH"]), ENGLISH, COMMAND_LINE, director)
    values = {"name": "Open", "word_list": words}
    update_division(event.divisions.first(), COMMAND_LINE, lambda _stored: values)
    assert (stored().name, event.divisions.last().word_list) == ("Open playoff", words)
    take_back(event)
    assert (stored().name, event.divisions.last().word_list) == ("A playoff", None)


def test_nobody_is_listed_twice_and_a_merge_carries_to_the_playoff(make_event, desk):
    twice = ranked_field().with_players(Player(9, "Ada Older", withdrawn=True))
    event = make_event(twice)
    begin(desk)
    listed = text_of(desk.get(EVENT + "players/"))
    assert listed.count("Bram Birch") == listed.count("Hugo Hazel")
    assert "A playoff" not in text_of(desk.get(EVENT + "settings/"))
    win(1)
    mend(desk, "merge", MAIN, player=1, into=twice.by_number[9].person)
    assert stored().by_number[1].name == "Ada Older"
    assert ("Semi-final, game 2", 1, 4) in games_out()
    assert event.people.count() == 8
    take_back(event)
    assert stored().by_number[1].name == "Ada Alder"


def test_what_makes_no_sense_in_a_playoff_is_refused_by_address(event, desk):
    lacking = [f"mishaps/{key}/" for key in MISHAPS.keys() - IN_A_PLAYOFF.keys()]
    pages = ["plan/", "settings/", "new-player/", "remove/", "prizes/list/"]
    rounds = [f"round/1/{action}/" for action in ("by-hand", "pair", "publish", "discard", "swap")]
    for address in (*lacking, *pages, *rounds):
        answer = desk.post(PLAYOFF + address, {"name": "Zed"}, follow=True)
        assert "cannot be done in a playoff" in text_of(answer), address
    assert event.space.changes.count() == 2
    for key in IN_A_PLAYOFF:
        assert f"{PLAYOFF}mishaps/{key}/" in desk.get(EVENT + "mishaps/").text
        assert desk.get(f"{PLAYOFF}mishaps/{key}/").status_code == 200
    assert desk.get(PLAYOFF + "judge/").status_code == 200
    assert "A playoff" not in text_of(desk.get(EVENT + "check/"))


def test_a_backup_and_an_archive_bring_it_back(event, desk, finish_job):
    win(1, 4)
    before, copy = stored(), import_archive(dump_event(event), COMMAND_LINE).event
    assert load(copy.divisions.last()) == before
    copy.space.delete()
    name = back_up(event, "manual").path.name
    win(4)
    press(desk, f"{EVENT}backups/{name}/restore/", "restore/")
    finish_job()
    assert stored() == before


@pytest.mark.parametrize(
    "values",
    [
        {"source_id": None},
        {"bracket": None},
        {"bracket": {"games": [3], "after": 1}},
        {"bracket": {"games": [1, 1], "after": 1}},
        {"bracket": {"games": [3, 3], "after": 7}},
        {"length": 9},
    ],
)
def test_an_archive_whose_playoff_cannot_be_is_refused(event, values):
    win(1, 4)
    archive = json.loads(dump_event(event))
    archive["tables"]["tournament.division"][-1] |= values
    games = Pairing.objects.count()
    with pytest.raises(Refusal):
        import_archive(json.dumps(archive).encode(), COMMAND_LINE)
    assert Pairing.objects.count() == games


def test_the_final_has_the_top_table_whoever_is_in_it(make_event):
    make_event(ranked_field())
    run("playoff", "--top", 4, "--games", 1, "--third-place")
    run("pair")
    win(4, 3)
    run("pair")
    assert [(game.table, *game.players) for game in stored().round(2).games] == [
        (1, 3, 4),
        (2, 1, 2),
    ]
