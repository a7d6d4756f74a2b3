"""What other programs need of our GCG files, and what must come back from them."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from games.rules import RuleError, read_gcg, write_gcg
from games.rules.gcg.headers import gcg_name
from games.rules.gcg.reading import usual_profile
from games.rules.gcg.writing import caveats
from games.rules.profiles import Penalty
from games.rules.racks import positions_before, proven_racks
from games.rules.turns import Pass, Turn
from tests.games.made_up import OPENING, WHOLE, Table, game
from tests.made_up import DATA, needs_data

CASES = Path(__file__).parents[2] / "cases" / "gcg"
HEAD = "#player1 ada Ada Alder\n#player2 bram Bram Birch\n"


def case(name):
    return read_gcg((CASES / f"{name}.gcg").read_bytes())


def unracked(played):
    return [replace(turn, rack=()) for turn in played.turns]


def test_the_word_list_tells_the_tiles():
    file = case("french-by-lexicon")
    assert (file.game.scores, file.problems, file.warnings) == ((44, 0), (), ())


@pytest.mark.parametrize(
    ("pragmas", "tiles"),
    [
        ("#lexicon ODS8", "french"),
        ("#lexicon RD28", "german"),
        ("#lexicon FILE2017", "spanish"),
        ("#lexicon disc2", "catalan"),
        ("#lexicon NSF23", "norwegian"),
        ("#lexicon NSWL20", "english"),
        ("#lexicon Francis’s list", "english"),
        ("#lexicon FISE2\n#tile-distribution Spanish-NA", "spanish-na"),
    ],
)
def test_a_file_names_its_tiles_one_way_or_the_other(pragmas, tiles):
    assert read_gcg(HEAD + pragmas).game.profile.tiles.key == tiles


def test_norwegian_letters_are_tiles():
    file = case("norwegian")
    assert file.game.position.board[min(file.game.position.board) + 1] == "Å"
    assert file.warnings == ()


@pytest.mark.parametrize("pragma", ["#tile-distribution klingon", "#board-layout SuperKlingon"])
def test_a_set_or_a_board_that_we_lack_is_refused_by_name(pragma):
    with pytest.raises(RuleError, match=r"(?i)klingon"):
        read_gcg(f"{HEAD}{pragma}\n>ada: 8D WINTER +26 26")


def test_a_file_read_with_other_tiles_than_its_own_says_so():
    file = read_gcg((CASES / "french-by-lexicon.gcg").read_bytes(), usual_profile("english"))
    assert file.warnings == ("The file is for the tile set “French”, but is read with “English”.",)


@pytest.mark.parametrize("rack", ["_", "_______", "UNKNOWN", "???????", "WINTER_", ""])
def test_an_unknown_tile_is_no_fault(rack):
    data = (CASES / "underscore-rack.gcg").read_text().replace(">ada: _", f">ada: {rack}")
    assert (read_gcg(data).warnings, read_gcg(data).game.scores) == ((), (26, 0))


def test_headers_come_back_and_no_note_comes_before_the_first_turn():
    played = case("headers").game
    assert write_gcg(played).splitlines()[3:] == [
        "#description Final at the town hall",
        "#lexicon CSW21",
        ">Ada_Alder: EINRTWX 8D WINTER +26 26",
        "#note #header note Both were unbeaten",
        ">Bram_Birch: AANRTUV E5 TRA.N +10 10",
        "#rack1 AEHOSXY",
    ]
    assert read_gcg(write_gcg(played)).game == played


def test_a_held_rack_is_dropped_once_the_game_goes_on_and_is_never_public():
    played = case("headers").game
    assert "#rack1" not in write_gcg(played.play("-"))
    assert not re.search("AEHOSXY|unbeaten", write_gcg(played.without_racks()))


@pytest.mark.parametrize("name", ["practice-en", "Collins 2021", "CSW 21", "Wordnik 2021", "csw21"])
def test_a_list_that_other_programs_do_not_know_is_only_a_note(name):
    text = write_gcg(game(*OPENING), lexicon=name)
    assert "\n#lexicon" not in text
    assert read_gcg(text).game.headers.lexicon == name


def test_a_list_is_named_as_other_programs_know_it():
    names = ["NWL2023", "csw 24", "NWL2020", "NWL20", "FILE2017", "NWL2023 school"]
    known = ["NWL23", "CSW24", "NWL20", "NWL20", "FILE2017", "NWL2023 school"]
    assert list(map(gcg_name, names)) == known


def test_the_tile_set_is_written_where_the_lists_name_would_mislead():
    assert read_gcg(write_gcg(game(*OPENING), lexicon="FRA20")).game.scores == (40, 10)


def test_a_bonus_line_has_a_tile_that_is_left_or_played_next():
    assert ">Ada_Alder: X (challenge) +5 31" in write_gcg(case("written-bonus").game)
    bingo = game("8D WINTERS", "+", "E5 TRAIN", rules="wespa")
    assert "Quackle may misread" in caveats(bingo)[0]
    assert ">Ada_Alder: QUIT (challenge)" in write_gcg(bingo.play("H5 QUIET"))


def test_once_the_bag_is_empty_the_whole_rack_is_written():
    played = case("written-no-racks").game
    assert ">Bram_Birch: WXYYZIQ 10C WXYYZ" in write_gcg(played)
    assert caveats(played) == []
    assert "MAGPIE takes a play for going out" in caveats(game(*WHOLE[:-1]))[0]


@pytest.mark.parametrize(
    ("lines", "rules", "said"),
    [
        (["ABCDEFG -7"], "naspa", ""),
        (["ABCDEFG -3"], "naspa", "MAGPIE refuses an exchange of unknown tiles."),
        ([*WHOLE, "="], "home", "MAGPIE refuses a last rack that is transferred, not doubled."),
        ([*WHOLE, "="], "naspa", ""),
        ([OPENING[0], "ABC -", "-"], "naspa", ""),
    ],
)
def test_the_caveats_are_those_that_apply(lines, rules, said):
    assert " ".join(caveats(game(*lines, rules=rules))) == said


@pytest.mark.parametrize(
    "played",
    [
        game(OPENING[0], "+", "H5 QUIET"),
        game(OPENING[0], "@3 +", OPENING[1], rules="home", players=3),
        game(OPENING[0], "@3 --", "8D TRAIN", rules="home", players=3),
        game(OPENING[0], "@4 + # bold", rules="home", players=4, penalty=Penalty.NOTHING),
        game("8H ?XI", "XABC ?H8 # kept", "H8 XU", rules="home", recycle_blanks=True),
        game("8G CHORRO", "+", "H6 AÑO", rules="fise"),
        game(*WHOLE, "+", "="),
    ],
)
def test_what_gcg_has_no_line_for_comes_back_with_no_rules_given(played):
    file = read_gcg(write_gcg(played))
    assert (file.problems, file.warnings) == ((), ())
    assert unracked(file.game) == unracked(played)
    assert file.game.position.to_move == played.position.to_move
    assert file.game.scores == played.scores


@pytest.mark.parametrize(
    "note", ["#unsuccessful-challenge", "#challenged Ada_Alder", "#header lexicon FRA20"]
)
def test_a_players_note_stays_a_note(note):
    played = game(OPENING[0]).play(Turn(1, Pass(), note=note))
    back = read_gcg(write_gcg(played)).game
    assert ([turn.move for turn in back.turns[1:]], back.headers.lexicon) == ([Pass()], "")


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_comes_back_whole_and_no_tile_is_made_up(seed):
    rules, players = [("naspa", 2), ("wespa", 2), ("fise", 2), ("home", 3)][seed % 4]
    played = Table(game(rules=rules, players=players), seed).finish()
    file = read_gcg(write_gcg(played), played.profile)
    assert (unracked(file.game), file.problems) == (unracked(played), ())
    for turn, proven in zip(played.turns, proven_racks(played.without_racks()), strict=True):
        assert not turn.rack or Counter(proven) <= Counter(turn.rack)


@needs_data
def test_the_real_racks_of_an_endgame_are_found_again_from_its_plays():
    checked = 0
    for path in sorted((DATA / "gcg").glob("cgpbot*.gcg")):
        played = read_gcg(path.read_bytes()).game
        proven = proven_racks(played.without_racks())
        for step, before, rack in zip(played.steps, positions_before(played), proven, strict=True):
            if step.laid and not before.bag and played.position.went_out is not None:
                assert sorted(rack) == sorted(step.turn.rack), path.name
                checked += 1
    assert checked > 100
