"""Resigning, losing on time, and a director's penalty."""

import pytest

from games.rules import errors, read_gcg, write_gcg
from games.rules.amending import Edit
from games.rules.gcg.writing import caveats
from games.rules.turns import Turn
from rackside.base.plain.values import from_json, to_json
from tests.games.made_up import OPENING, WHOLE, game


@pytest.mark.parametrize(
    ("lines", "settings", "scores"),
    [
        ([*OPENING, "@2 resigns"], {}, (40, -40)),
        ([*OPENING, "@1 resigns"], {}, (-40, 10)),
        ([*OPENING, "@1 Abandona"], {"resign_points": 5}, (5, 10)),
        (["@2 resigned"], {}, (0, -50)),
        ([*OPENING, "@1 lost on time"], {}, (-60, 10)),
        ([*OPENING, "@1 time"], {"time_loss_points": 20}, (9, 10)),
        ([*OPENING, "@2 time"], {"time_loss_points": 0}, (40, 10)),
        ([*WHOLE, "=", "@1 time"], {}, (885, 968)),
        ([*OPENING, "@1 resigns"], {"rules": "home", "players": 3}, (-40, 10, 14)),
    ],
)
def test_who_resigns_or_loses_on_time_loses_whatever_the_scores(lines, settings, scores):
    played = game(*lines, **settings)
    assert (played.scores, played.position.agreed, played.finished) == (scores, scores, True)


def test_the_loser_loses_by_the_agreed_scores_by_the_boards_and_after_an_amendment():
    played = game("8D WINTER 300", "@1 time", time_loss_points=10)
    assert (played.position.agreed, played.scores) == ((-1, 0), (-1, 0))
    assert Edit(line="8D WINTER 500", chosen=0).apply(played).position.agreed == (-1, 0)


@pytest.mark.parametrize(
    "line", ["-", "8D WINTERS", "=", "@2 penalty 200", "@2 9:00", "@2 resigns"]
)
def test_nothing_follows_a_loss(line):
    with pytest.raises(errors.OutOfTurn):
        game(*OPENING, "@1 resigns", line)


@pytest.mark.parametrize("overtime", ["1:05", "1:05 -5", "15:00", "(time) -20"])
def test_a_loss_on_time_takes_the_place_of_that_players_overtime(overtime):
    played = game(*WHOLE, f"@2 {overtime}", "@1 0:20", "@2 time")
    assert played.scores == played.position.agreed == (953, 868)
    assert read_gcg(write_gcg(played)).game.position.agreed == (953, 868)


@pytest.mark.parametrize("line", ["resigns", "time", "penalty 10", "@1 penalty", "@1 resigns 0"])
def test_a_penalty_names_its_player_and_its_points(line):
    with pytest.raises(errors.NotationError):
        game(line)


def test_a_penalty_takes_points_and_no_turn():
    played = game("@2 penalty 10 # overdrew", *OPENING)
    assert (played.scores, played.starter, played.ended) == ((40, 0), 0, False)


def test_a_play_can_still_be_challenged_after_a_penalty_or_overtime():
    played = Edit(line="--").apply(game(OPENING[0], "@1 penalty 10", "@2 0:30"))
    assert played == game(OPENING[0], "--", "@1 penalty 10", "@2 0:30")


ENDINGS = [
    [*OPENING, "@1 resigned # unwell"],
    [*OPENING, "@2 penalty 10 # overdrew", "@2 penalty 10"],
    [*OPENING, "@2 (time) -20", "@1 lost on time"],
    [*WHOLE, "=", "@2 penalty 25", "@1 (time) -10", "@2 lost on time"],
]


@pytest.mark.parametrize("lines", ENDINGS)
def test_each_survives_gcg_json_and_being_typed_again(lines):
    played = game(*lines, resign_points=75, time_loss_points=30)
    file = read_gcg(write_gcg(played))
    assert (file.problems, file.warnings) == ((), ())
    assert (file.game.scores, file.recorded) == (played.scores, played.scores)
    assert file.game.lines()[-2:] == played.lines()[-2:]
    assert from_json(tuple[Turn, ...], to_json(played.turns)) == played.turns
    assert game(*played.lines(), resign_points=75, time_loss_points=30) == played


def test_other_programs_get_a_time_line_only_in_a_game_that_was_played_out():
    early = game(*OPENING, "@2 0:30", "@1 resigns")
    assert write_gcg(early).endswith(
        "+14 40\n#note #time Bram_Birch -10 0\n#note #resigned Ada_Alder -90 -50 rule=50\n"
    )
    assert "only a note" in caveats(early)[0]
    whole = game("@2 penalty 25", *WHOLE, "=")
    assert write_gcg(whole).endswith(
        "+22 985\n>Bram_Birch: IQ (time) -25 943\n#note #penalty Bram_Birch -25 943\n"
    )
    assert caveats(whole) == []


def test_an_annotators_note_cannot_resign_the_game():
    played = game("8D WINTER # #resigned Ada_Alder -76 -50")
    assert read_gcg(write_gcg(played)).game.scores == (26, 0)
