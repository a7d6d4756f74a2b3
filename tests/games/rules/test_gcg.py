import csv
import doctest
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.rules import Game, read_gcg, write_gcg
from games.rules.gcg.reading import usual_profile
from games.rules.gcg.writing import caveats
from games.rules.profiles import Penalty
from games.rules.turns import Exchange, Pass, Turn
from tests.games.made_up import OPENING, WHOLE, game
from tests.made_up import DATA, needs_data

HEAD = "#player1 ana Ana Ñandú\n#player2 beto Beto Muestra\n"
CLEAN = HEAD + ">ana: EINRTWX 8D WINTER +26 26\n>beto: AINRTUU E5 TRA.N +10 10\n"


def events(played):
    return [line for line in write_gcg(played).splitlines() if line.startswith(">")]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("latin-1"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(" ", "  \t").rstrip(),
        CLEAN.replace("TRA.N", "TRAIN").replace("8D", "8d"),
        CLEAN.replace("TRA.N", "TRA(I)N"),
        CLEAN.replace("+10 10", "+10 10  AX, OX"),
        CLEAN.replace("+10 10", "+10"),
        CLEAN.replace(">beto", "#style plain\n\n>Beto"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    assert read_gcg(data) == read_gcg(CLEAN)
    assert read_gcg(data).game.scores == (26, 10)


@pytest.mark.parametrize(
    ("line", "problem", "recorded"),
    [
        (">ana: H5 QUI.T +24 50", "line 5: H5 QUI.T is recorded as 24, but scores 14.", 50),
        (">ana: H5 QUI.T +14 50", "line 5: The total is recorded as 50, but adds up to 40.", 50),
        (">ana: A1 QUIT +14 40", "line 5: A play must use or touch a tile on the board.", 40),
        (">ana: @ junk", "line 5: “@ junk” cannot be read as a turn.", 26),
        (">ana: -- -26 0", "line 5: This player has no play to withdraw.", 0),
        (">cleo: - +0 0", "line 5: “cleo” is not one of the players.", 26),
    ],
)
def test_a_problem_is_named_by_its_line(line, problem, recorded):
    file = read_gcg(CLEAN + line)
    assert (file.problems, file.recorded[0]) == ((problem,), recorded)


def test_a_player_whose_line_is_missing_keeps_their_seat():
    assert read_gcg(CLEAN.partition("\n")[2]).game.players == ("ana", "Beto Muestra")


def test_a_surplus_tile_in_a_file_is_only_a_warning():
    file = read_gcg(HEAD + ">ana: 8H ZZZ +60 60")
    assert (file.game.scores, file.problems, len(file.warnings)) == ((60, 0), (), 1)


def test_only_the_ending_lines_that_a_file_has_are_scored():
    assert read_gcg(write_gcg(game(*WHOLE))).game.scores == (963, 968)
    assert read_gcg(write_gcg(game(*WHOLE, "=", rules="home"))).game.scores == (974, 957)


def test_unknown_racks_are_written_with_no_tile_made_up():
    played = game(OPENING[0], "-", "AIOQTUX H5 QUIET", "E5 TRAIN", "AEOX -", "-2")
    assert events(played)[1::2] == [
        ">Bram_Birch: TRAN - +0 0",  # those tiles were played next, so they were on the rack
        ">Bram_Birch: TRAN E5 TRA.N +10 10",
        ">Bram_Birch:  -2 +0 10",
    ]
    assert read_gcg(write_gcg(played)).game.turns[-1] == Turn(1, Exchange(2))
    assert "one is unknown" in caveats(played)[0]


def test_challenges_and_the_ending_are_written_as_other_programs_expect():
    assert events(game(OPENING[0], "--"))[1] == ">Ada_Alder: EINRTWX -- -26 0"
    assert events(game(OPENING[0], "+", rules="wespa"))[1] == ">Ada_Alder: X (challenge) +5 31"
    assert write_gcg(game(OPENING[0], "+")).endswith("- +0 0\n#note #unsuccessful-challenge\n")
    assert events(game(*WHOLE, "@2 0:30", "="))[-2:] == [
        ">Ada_Alder:  (IQ) +22 985",
        ">Bram_Birch: IQ (time) -10 958",
    ]


def test_an_export_says_what_other_programs_will_not_read():
    settings = {"recycle_blanks": True, "penalty": Penalty.PER_PLAY, "challenger_pays": True}
    assert len(caveats(game("8H ?XI", "+", "?H8", rules="home", players=3, **settings))) == 3
    assert caveats(game(*OPENING)) == []


def test_digraphs_are_bracketed_and_the_file_names_its_tile_set():
    played = game("8G CHORRO", "H6 AÑO", "J5 CAllO", rules="fise")
    assert "J5 CA[ll]. +7 37" in write_gcg(played)
    assert read_gcg(write_gcg(played)).game.scores == (37, 10)


@pytest.mark.parametrize(("pragma", "count"), [("", 1), ("#tile-distribution spanish\n", 2)])
def test_a_bare_digraph_on_a_rack_is_two_tiles_only_where_the_writer_knew_of_them(pragma, count):
    file = read_gcg(f"{HEAD}{pragma}>ana: RR -RR +0 0", usual_profile("spanish"))
    assert file.game.turns[0].move.count == count


def test_names_and_notes_cannot_add_lines_to_a_file():
    name = "Al: x\n>Al: 8H AT +4 4"
    played = Game((name, name)).play(Turn(0, Pass(), note=">Al: 8H AT +4 4"))
    file = read_gcg(write_gcg(played, title=name))
    assert (file.game.turns, file.problems) == (played.turns, ())


def test_the_manuals_example_works():
    page = Path(__file__).parents[3] / "docs" / "rules.md"
    text = page.read_text(encoding="utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert result.attempted > result.failed == 0


def test_score_game_scores_each_file_that_it_can_read(tmp_path, capsys):
    good, bad = tmp_path / "good.gcg", tmp_path / "bad.gcg"
    good.write_text(CLEAN.replace("+10 10", "+12 12"), encoding="utf-8")
    bad.write_text("Dear Ana", encoding="utf-8")
    with pytest.raises(CommandError, match=r"bad\.gcg: This is not a GCG file") as refusal:
        call_command("score_game", bad, good)
    assert refusal.value.returncode == 2
    assert json.loads(capsys.readouterr().out) == {
        "file": str(good),
        "scores": [26, 10],
        "recorded": [26, 12],
        "problems": ["line 4: E5 TRA.N is recorded as 12, but scores 10."],
        "warnings": [],
    }


def real_games():
    with (DATA / "gcg" / "EXPECTED.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@needs_data
def test_score_game_agrees_with_the_real_games(capsys):
    for row in real_games():
        call_command("score_game", DATA / "gcg" / row["file"], tiles=row["tiles"])
        found = json.loads(capsys.readouterr().out)
        assert found["scores"] == [int(row["computed1"]), int(row["computed2"])], row["file"]
        assert found["recorded"] == [int(row["recorded1"]), int(row["recorded2"])], row["file"]
        assert "".join(found["problems"]).split(":")[0] == row["first_problem"].split(":")[0]
        assert bool(found["warnings"]) == bool(row["warnings"]), row["file"]


@needs_data
def test_each_readable_real_game_survives_export_and_import():
    for row in real_games():
        profile = usual_profile(row["tiles"])
        played = read_gcg((DATA / "gcg" / row["file"]).read_bytes(), profile).game
        if "unreadable" not in row["first_problem"]:
            back = read_gcg(write_gcg(played), profile).game
            assert back.headers == played.headers, row["file"]
            for old, new in zip(played.turns, back.turns, strict=True):
                whole_rack = old.move == Exchange(7) and new.move == Exchange(7, new.rack)
                assert replace(new, rack=old.rack) == old or whole_rack, row["file"]
                assert Counter(old.rack) <= Counter(new.rack), row["file"]
