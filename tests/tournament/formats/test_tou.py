from datetime import date

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, with_rounds
from tests.tournament.formats.comparing import games, only_division, read_text
from tournament.core.snapshot import Kind, PairingRow, Player, Start, Tournament
from tournament.core.words import NotableWord
from tournament.formats.files import read_event
from tournament.formats.questions import Answers
from tournament.formats.reading import Notes
from tournament.formats.tou.writing import write_tou


def read_rows(*rows):
    return read_text("\n".join(["*M04.05.2031 Maple Open", "*A", *rows, "*** END OF FILE ***"]))


def test_a_file_is_written_on_aupairs_grid():
    first = PairingRow(2, 1, 380, 410, assigned=Start.A), PairingRow.alone(3, 50)
    second = PairingRow(1, 3, 400, 400, assigned=Start.A), PairingRow.alone(2, -50)
    division = with_rounds(field(3), first, second, [(1, 2), (3,)])
    content, losses = write_tou(Tournament("Peña Open", (division,), date(2031, 5, 4)))
    assert content.decode("ascii").split("\r\n") == [
        "*M04.05.2031 Pena Open",
        "*A",
        " " * 38 + "0",
        "Ada Alder            2410   2 1400  +3",
        "Bram Birch            380  +1 0000   2",
        "Cleo Cedar           2001   3 1400   1",
        "*** END OF FILE ***",
        "",
    ]
    assert "Games with no result yet are left out." in losses


@pytest.mark.parametrize("high_word", ["", "    0", "    0    0", "Ann Alder    QUIXOTIC   158"])
@pytest.mark.parametrize("win", ["1994", "2-6"])
def test_the_high_word_line_is_no_player_and_a_win_may_be_negative(high_word, win):
    reading = read_rows(high_word, f"Ann Alder {win} +2", "Bob Birch -10 1")
    assert (reading.tournament.name, reading.tournament.first_day) == (
        "Maple Open",
        date(2031, 5, 4),
    )
    assert games(only_division(reading)) == [
        (1, [("Ann Alder", -6), ("Bob Birch", -10)], "Ann Alder")
    ]


def test_a_dummy_is_no_player_but_robin_bye_is():
    division = only_division(read_rows("Z Bye 100 2", "Robin Bye 2175 1"))
    assert games(division) == [(1, [("Robin Bye", 75)], "")]


@pytest.mark.parametrize(
    ("code", "spread", "odd"),
    [(2001, 100, 0), (0, -100, 0), (1000, 0, 0), (1350, 0, 0), (2, -100, 1)],
)
def test_a_round_with_no_opponent_is_told_by_its_code(code, spread, odd):
    reading = read_rows(f"Ann {code} +1")
    assert games(only_division(reading)) == [(1, [("Ann", spread)], "")]
    assert sum("line 3, round 1" in change for change in reading.changes) == odd


def test_a_win_with_the_lower_score_is_a_problem():
    (problem,) = read_rows("Ann 2300 2", "Bob 400 1").problems
    assert (
        problem == "file, line 3, round 1: The scores of Ann and Bob (line 4) disagree on who won."
    )


def test_a_slip_among_the_numbers_is_refused_by_its_line():
    with pytest.raises(Refusal, match="line 4"):
        read_rows("Ann 2400 2 2400 2", "Bob 300 1 3OO 1")


def with_word(*words, name="Ada Alder"):
    division = field(2).with_players(Player(1, name))
    return with_rounds(division, [PairingRow(1, 2, 410, 380, words=words)], [(1, 2, 120, 400)])


def test_the_high_word_has_the_columns_of_real_files_and_is_never_a_phony():
    words = NotableWord(False, "OPENAbLE", 154), NotableWord(True, "XAZ", 160, starred=True)
    content, losses = write_tou(Tournament("Open", (with_word(*words),)))
    assert content.decode().split("\r\n")[2] == "Ada Alder           OPENABLE        154"
    assert any("only the best" in loss for loss in losses)


@pytest.mark.parametrize("name", ["Ada Alder", "Adalberta Alderbrook"])
def test_a_high_word_comes_back_to_the_only_game_that_fits(name):
    word = NotableWord(False, "OPENABLE", 154)
    content, _losses = write_tou(Tournament("Open", (with_word(word, name=name),)))
    reading = read_rows(*content.decode().split("\r\n")[2:-2])
    assert [game.words for _round, game in only_division(reading).games()] == [(word,), ()]


@pytest.mark.parametrize("remark", [" pts", "pts", "!", " (round 1)", " round 1", " v Bob"])
def test_a_remark_after_the_high_word_makes_no_player_and_no_word(remark):
    rows = "Ann 2400 2", "Bob 300 1"
    plain, remarked = (read_rows(f"{'Ann':20}ZAX 62{end}", *rows) for end in ("", remark))
    assert only_division(plain).round(1).games[0].words == (NotableWord(False, "ZAX", 62),)
    assert only_division(remarked) == only_division(plain)


@pytest.mark.parametrize(
    ("line", "said"),
    [("Ann ZAX 462", "that many points"), ("Cy ZAX 62", "one player"), ("Ann Z@X 62", "no “@”")],
)
def test_a_high_word_is_never_guessed(line, said):
    reading = read_rows(line, "Ann 2400 2 2400 2", "Bob 300 1 300 1")
    assert not any(game.words for _round, game in only_division(reading).games())
    assert said in reading.warnings[0]


@pytest.mark.parametrize(("score", "code"), [(-6, "1994"), (-150, "2-150")])
def test_a_win_with_a_negative_score_stays_a_win(score, code):
    division = with_rounds(field(2), [(1, 2, score, -200)])
    content, losses = write_tou(Tournament("Open", (division,)))
    rows = content.decode().split("\r\n")[2:-2]
    assert rows[1].split()[2] == code
    assert only_division(read_rows(*rows)).round(1).games[0].scores(1) == (score, -200)
    assert any("negative scores" in loss for loss in losses)


@pytest.mark.parametrize(
    ("rows", "changes"),
    [
        (["Ann 1350 1"], 0),
        (["Ann 1350 +1"], 0),
        (["Ann 1350 0"], 0),
        (["Ann 1300 1"], 1),
        (["Ann 1001 1"], 1),
        (["Ann 1350 2", "Bye 1350 1"], 0),
    ],
)
def test_a_tie_with_nobody_is_a_half_point_bye(rows, changes):
    reading = read_rows("    0", *rows)
    assert [game.kind for _round, game in only_division(reading).games()] == [Kind.HALF_BYE]
    assert len(reading.changes) == changes


@pytest.mark.parametrize(("answer", "kind"), [("", Kind.ABSENCE), ("half", Kind.HALF_BYE)])
def test_1000_with_nobody_is_nothing_unless_the_director_says_so(answer, kind):
    notes = Notes(answers=Answers({"a.tou:1000": answer}))
    reading = read_event([("a.tou", b"*M04.05.2031 Open\n*A\nAnn 1000 1 1000 1")], notes)
    assert [game.kind for _round, game in only_division(reading).games()] == [kind, kind]
    assert (list(notes.questions), notes.unsettled) == (["a.tou:1000"], False)
    assert notes.questions["a.tou:1000"].text.endswith("These players have it: Ann.")


@pytest.mark.parametrize(("answer", "words"), [("", [0, 0, 0]), ("2", [0, 0, 0]), ("3", [0, 0, 1])])
def test_a_high_word_that_fits_several_games_is_asked_about(answer, words):
    text = "*M04.05.2031 X\n*A\nAnn ZAX 62\0\nAnn 2400 2 50 2 2400 2\nBob 300 1 2300 1 300 1"
    notes = Notes(answers=Answers({"a.tou:3:word": answer}))
    reading = read_event([("a.tou", text.encode())], notes)
    assert [len(game.words) for _round, game in only_division(reading).games()] == words
    assert [option.value for option in notes.questions["a.tou:3:word"].options] == [
        "none",
        "1",
        "3",
    ]
    assert not notes.unsettled
