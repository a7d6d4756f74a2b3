from dataclasses import replace

import pytest
from django.core.management import CommandError

from tests.made_up import field, with_rounds
from tests.tournament.playoffs.helpers import ranked_field, run, score, seeds, stored, win
from tournament.core.check import findings
from tournament.core.plan import Plan
from tournament.core.snapshot import Kind

HEADER = "division,table,first,second,draw"


def test_a_playoff_is_begun_paired_and_scored_until_it_is_over(make_event):
    make_event(ranked_field(length=None))
    lines, _warnings = run("playoff", "--top", 4, "--games", "1,3", "--third-place")
    assert lines[:2] == [
        "Semi-final: (1) Ada Alder – (4) Dov Dunlin",
        "Semi-final: (2) Bram Birch – (3) Cleo Cedar",
    ]
    assert "Third place, best of 3" in lines
    assert run("pair", "--dry-run") == run("pair", "--division", "a")
    with pytest.raises(CommandError, match="still out"):
        run("pair")
    run("enter_result", "Dov Dunlin", 410, "Ada Alder", 400)
    win(2)
    assert run("pair")[0] == [HEADER, "A,1,Bram Birch,Dov Dunlin,", "A,2,Ada Alder,Cleo Cedar,"]
    run("enter_result", "Dov Dunlin", 410, "Bram Birch", 400, "--started", "Dov Dunlin")
    win(1)
    assert run("pair")[0] == [HEADER, "A,1,Bram Birch,Dov Dunlin,", "A,2,Cleo Cedar,Ada Alder,"]
    win(1, 4)
    with pytest.raises(CommandError, match="is over"):
        run("pair")
    assert run("placings")[0][1:3] == ["A,1,Dov Dunlin", "A,2,Bram Birch"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--top 16 --games 3", "A playoff of 16 is larger than division A, which has 8"),
        ("--top 3 --games 3", "top 2, 4, 8 or 16"),
        ("--top 8 --games 3,5", "a playoff of 8 has 3, and you gave 2"),
        ("--top 4 --games 0", "1 to 15 games"),
        ("--top 2 --games 3 --third-place", "needs semi-finals"),
        ("--top 2 --games 3 --without Zed", "no player called"),
        ("--top 2 --games 3 --after 4", "which is 1"),
    ],
)
def test_a_playoff_that_cannot_be_is_refused_whole(make_event, arguments, message):
    event = make_event(ranked_field())
    with pytest.raises(CommandError, match=message):
        run("playoff", *arguments.split())
    assert event.divisions.count() == event.space.changes.count() == 1


def test_it_needs_one_division_that_has_standings_and_no_playoff(make_event):
    make_event(ranked_field(), field(4, name="B"))
    run("playoff", "--top=2", "--games=3", "--division=A")
    for arguments, message in (
        ([], "--division: A, B"),
        (["--division=A"], "has a playoff already"),
        (["--division=B"], "no finished round"),
    ):
        with pytest.raises(CommandError, match=message):
            run("playoff", "--top=2", "--games=3", *arguments)


def test_a_tie_at_the_cut_is_settled_by_name_and_the_withdrawn_are_passed_over(make_event):
    games = [(1, 8, 500, 300), (2, 7, 450, 300), (3, 6, 400, 300), (4, 5, 400, 300)]
    division = with_rounds(field(8), games)
    make_event(division.with_players(replace(division.players[0], withdrawn=True)))
    with pytest.raises(CommandError, match=r"Cleo Cedar; Dov Dunlin are level.*--prefer NAME"):
        run("playoff", "--top=2", "--games=1")
    run("playoff", "--top=2", "--games=1", "--prefer=Dov Dunlin")
    assert seeds() == ["Bram", "Dov"]
    assert run("pair")[1] == ""


def test_the_rest_play_on_at_other_tables_and_the_seeds_forfeit_nothing(make_event):
    division = ranked_field(length=3, plan=Plan(tables=(11, 12, 13, 14, 15)))
    division = division.with_players(replace(division.players[1], table=15))
    make_event(with_rounds(division, [(1, 5), (2, 6), (3, 7), (4, 8)]))
    with pytest.raises(CommandError, match="add --after 1"):
        run("playoff", "--top=4", "--games=3")
    run("playoff", "--top=4", "--games=3", "--after=1")
    main = stored(1)
    assert [main.round(2).by_player[n].kind for n in (1, 2, 3, 4)] == [Kind.ABSENCE] * 4
    assert [game.table for game in main.round(2).open_games] == [11, 12]
    lines, warnings = run("pair", "--system=swiss")
    assert lines[1:] == ["A,13,Ada Alder,Dov Dunlin,", "A,15,Bram Birch,Cleo Cedar,"]
    assert "Division A has 2 games still out" in warnings
    win(1, 2)
    for game in main.round(2).open_games:
        score(game, (400, 300), position=1)
    assert [line.split(",")[1] for line in run("pair")[0][1:]] == ["13", "15", "11", "12"]
    assert [each for at in (1, 2) for each in findings(stored(at)) if not each.is_draw] == []


def test_a_round_that_is_under_way_is_finished_first(make_event):
    make_event(with_rounds(ranked_field(4, length=2), [(1, 2, 400, 300), (3, 4)]))
    with pytest.raises(CommandError, match="Round 2 of A is under way"):
        run("playoff", "--top=2", "--games=3", "--after=1")


def test_whoever_upsets_the_seeds_is_told_and_pair_warns(make_event):
    make_event(ranked_field())
    run("playoff", "--top=2", "--games=3")
    score(stored(1).round(1).by_player[1], None, position=1)
    assert "no longer give" in run("enter_result", "Ada Alder", 300, "Hugo Hazel", 500)[1]
    lines, warnings = run("pair")
    assert lines[1:] == ["A,1,Ada Alder,Bram Birch,"]
    assert "no longer give the seeds" in warnings
