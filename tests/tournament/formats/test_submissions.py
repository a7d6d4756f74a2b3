"""The files sent for rating, as a reader that shares no code with ours takes them."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from tests.made_up import DATA, field, needs_data, with_rounds
from tests.tournament.formats.comparing import spelled_out
from tests.tournament.formats.test_real_files import TSH_EVENTS, expected, names, read, read_tsh
from tournament.core.snapshot import Kind, PairingRow, Start, Tournament
from tournament.core.words import NotableWord
from tournament.formats.naspa import write_naspa
from tournament.formats.spellings import SpellingsNeeded
from tournament.formats.tou.writing import write_tou

CASES = Path(__file__).parents[2] / "cases" / "tou"
NOT_BEGUN = ("roster-only.t", "paired-ahead.t")
BOTH = pytest.mark.parametrize("write", [write_tou, write_naspa])


def as_wespa_reads(content):
    """Each division's wins, losses and spread by name, over the games that have an opponent.

    A line is split at its spaces. A word with a letter is of the name, and one with a digit must be
    a number. A line with a single number is the high word's.
    """
    _heading, *lines, end = content.decode("ascii").splitlines()
    assert end == "*** END OF FILE ***"
    divisions = {}
    for line in lines:
        if line[0] == "*":
            assert line[1:] not in divisions
            rows = divisions[line[1:]] = []
        elif len(numbers := [int(word) for word in line.split() if re.search(r"\d", word)]) != 1:
            name = " ".join(word for word in line.split() if re.search("[A-Za-z]", word))
            rows.append((name, list(zip(numbers[::2], numbers[1::2], strict=True))))
    return {name: dict(_records(rows)) for name, rows in divisions.items()}


def _records(rows):
    assert len({len(cells) for _name, cells in rows}) == 1
    assert len({re.sub("[^A-Z]", "", name.upper()) for name, _cells in rows}) == len(rows)
    for number, (name, cells) in enumerate(rows, 1):
        margins = []
        for index, (code, opponent) in enumerate(cells):
            other_code, back = rows[opponent - 1][1][index]
            assert back == number
            margins += [_points(code) - _points(other_code)] if opponent != number else []
        yield name, _record(margins)


def _points(code):
    return code - (2000 if code > 1900 else 1000 if code > 1000 else 0)


def _record(margins):
    wins = sum(1 if margin > 0 else 0.5 for margin in margins if margin >= 0)
    return wins, len(margins) - wins, sum(margins)


def records(division):
    margins = {player.number: [] for player in division.players}
    for _round, game in division.games():
        for player in game.players if game.played else ():
            own, other = game.scores(player)
            margins[player].append(own - other)
    return [_record(own) for own in margins.values() if own]


def assert_wespa_agrees(event):
    theirs = as_wespa_reads(write_tou(event).content).values()
    ours = list(filter(None, map(records, event.divisions)))
    assert [list(division.values()) for division in theirs] == ours


def event_of(*divisions, name="Open"):
    return Tournament(name, divisions, date(2031, 5, 4))


def called(*players, **settings):
    """Each a name, or the values of a player. They have played a round, and so has Zed Zinnia."""
    values = [{"name": each} if isinstance(each, str) else each for each in players]
    values += [{"name": "Zed Zinnia"}] * (len(values) % 2)
    division = field(len(values), **settings)
    division = division.with_players(*map(lambda p, v: replace(p, **v), division.players, values))
    return with_rounds(division, [(n, n + 1, 400, 300) for n in range(1, len(values), 2)])


def asked(write, *divisions):
    with pytest.raises(SpellingsNeeded) as refusal:
        write(event_of(*divisions))
    return [each.label for each in refusal.value.unspelled]


@needs_data
@pytest.mark.parametrize("name", [name for name in TSH_EVENTS if name not in NOT_BEGUN])
def test_wespa_gets_every_record_of_a_real_tsh_event(name):
    assert_wespa_agrees(read_tsh(name).tournament)


@needs_data
@pytest.mark.parametrize("name", names("tou", "*.tou"))
def test_wespa_gets_every_record_of_a_real_tou_file_written_again(name):
    event = spelled_out(read(path := DATA / "tou" / name).tournament)  # one has a stray digit
    assert_wespa_agrees(event)
    theirs = as_wespa_reads(write_tou(event).content)
    forfeited = {d.by_number[g.a].name for d in event.divisions for _n, g in d.games() if not g.b}
    for row in expected(tsv) if (tsv := path.with_suffix(".expected.tsv")).exists() else ():
        published = float(row["wins"]), float(row["losses"]), int(row["spread"])
        if row["name"] not in forfeited:  # to a dummy, whose spread a file of ours cannot hold
            assert theirs[" ".join(row["division"].split())][row["name"]] == published


def test_a_hundred_players():
    event = read(CASES / "hundred-players.csv").tournament
    assert_wespa_agrees(event)
    assert b" 2449 +100\r\n" in write_tou(event).content


@pytest.mark.parametrize(
    ("size", "start", "cell"),
    [
        (99, Start.A, "2400 +99"),
        (100, Start.A, "2400 +100"),
        (100, Start.B, "2400 100"),
        (999, Start.A, "2400 +999"),
        (1000, Start.A, "2400 +1000"),
        (1000, Start.B, "2400 1000"),
    ],
)
def test_an_opponents_number_never_runs_into_the_score(size, start, cell):
    letters = str.maketrans("0123456789", "acdfghijkl")
    division = field(size)
    division = division.with_players(
        *(replace(p, name=f"Ann A{p.number}".translate(letters)) for p in division.players)
    )
    rest = [(n, n + 1, 350, 300) if n + 1 < size else (n,) for n in range(2, size, 2)]
    division = with_rounds(division, [PairingRow(1, size, 400, 300, assigned=start), *rest])
    content = write_tou(event_of(division)).content
    assert content.decode().splitlines()[3].endswith(" " + cell)
    assert len(as_wespa_reads(content)["A"]) == size


@BOTH
def test_the_case_of_names_asks_for_two(write):
    assert asked(write, *read(CASES / "names.csv").tournament.divisions) == ["Ada Alder 2", "李明"]


@BOTH
@pytest.mark.parametrize(
    "name",
    ["R2 Dee", "Ed Elm 3rd", "Ada ²", "Ирина Ольха", "สมชาย ใจดี", "Ada 李", "Ŋozi Oak", "???"],
)
def test_a_name_that_the_file_cannot_hold_is_asked_for(write, name):
    assert asked(write, called(name)) == [name]
    assert asked(write, called({"name": name, "spelling": "Ash 2"})) == [name]
    assert b"Li" in write(event_of(called({"name": name, "spelling": "Ming Lì"}))).content


@pytest.mark.parametrize(
    ("name", "tou", "naspa"),
    [
        ("Zoë d’Épicéa", "Zoe d'Epicea", "d'Epicea, Zoe"),
        ("Ọlá Adébọ̀", "Ola Adebo", "Adebo, Ola"),
        ("Łucja Strauß", "Lucja Strauss", "Strauss, Lucja"),
        ("Kai Keʻala", "Kai Ke'ala", "Ke'ala, Kai"),
        ("*Ada “Ace” Alder;", "Ada Ace Alder", "Alder, Ada Ace"),
        ("#Ada @ Al:der", "Ada Al der", "der, Ada Al"),
        ("Maximiliana Hornbeam-Larch", "Maximiliana Hornbeam", "Hornbeam-Larch, Maximiliana"),
    ],
)
def test_a_latin_name_needs_no_question(name, tou, naspa):
    event = event_of(called(name))
    content, losses = write_tou(event)
    assert as_wespa_reads(content)["A"][tou] == (1, 0, 100)
    assert losses[0].endswith(f"written differently: {tou}.")
    assert write_naspa(event).content.decode().splitlines()[2] == f"{naspa} 2000 2; 400"


@BOTH
@pytest.mark.parametrize(
    "other", ["Ada Alder", "ADA ALDER", "Adá Alder", "Alder, Ada", "Ada Al-der"]
)
def test_two_alike_are_asked_for_and_one_spelling_settles_it(write, other):
    assert len(asked(write, called("Ada Alder", other))) == 2
    assert write(event_of(called("Ada Alder", {"name": other, "spelling": "Ada B Alder"}))).content


def test_alike_is_as_each_reader_has_it():
    cut = called("Maximiliana Hornbeam-Larch", "Maximiliana Hornbeam-Oak")
    members = called(*({"name": "Ada Alder", "member": f"AA00000{n}"} for n in (1, 2)))
    assert len(asked(write_tou, cut)) == 2
    assert asked(write_tou, members) == ["Ada Alder (2000)", "Ada Alder (1250)"]
    assert all(write_naspa(event_of(division)).content for division in (cut, members))


def test_the_same_name_in_two_divisions_may_be_one_person():
    first = called("Ada Alder", "Bram Birch")
    losses = write_tou(event_of(first, called("Ada Alder", name="B"))).losses
    assert re.search("for one person.*: Ada Alder.$", losses[0])
    assert asked(write_tou, first, called("Adá Alder", name="B")) == [
        "Ada Alder (#1 · A)",
        "Adá Alder (#1 · B)",
    ]


@BOTH
def test_events_and_divisions_are_named_in_ascii_too(write):
    divisions = (
        called(name, name=title) for title, name in (("甲", "Al"), ("A", "Bo"), ("乙", "Cy"))
    )
    content, losses = write(event_of(*divisions, name="公開"))
    assert re.findall(rb"(?m)^(?:\*|#division )(\w)\r?$", content) == [b"B", b"A", b"C"]
    assert any("甲 → B, 乙 → C" in loss for loss in losses)


def test_the_case_of_negative_scores_names_each_such_game():
    event = read(CASES / "negative-scores.csv").tournament
    assert_wespa_agrees(event)
    first, second, *_others = write_tou(event).losses
    assert re.match("Round 1: .*Dan Dogwood -12.*negative", first)
    assert second.startswith("Round 2: Bram Birch -6, Eve Elm -10.")


@pytest.mark.parametrize(
    ("scores", "odd"),
    [((400, -1), 1), ((-6, -6), 1), ((0, -3), 1), ((1000, 300), 1), ((999, 0), 0), ((9, 9), 0)],
)
def test_a_score_that_is_not_of_three_digits_is_a_warning(scores, odd):
    losses = write_tou(event_of(with_rounds(field(2), [(1, 2, *scores)]))).losses
    assert sum("may misread" in loss for loss in losses) == odd


@pytest.mark.parametrize(
    "rows",
    [
        ([], []),
        ([PairingRow.alone(2, 0)], [PairingRow.alone(2, 0)]),
        ([PairingRow.alone(2, -50)], [PairingRow.alone(2, -50)]),
        ([PairingRow.alone(2, 50)], []),
        ([PairingRow.alone(2, 0, Kind.HALF_BYE)], [PairingRow.alone(2, -50)]),
    ],
)
def test_a_player_who_never_played_is_left_out_and_needs_no_spelling(rows):
    division = with_rounds(field(3), *([(1, 3, 400, 300), *alone] for alone in rows))
    division = division.with_players(replace(division.players[1], name="李明"))
    content, losses = write_tou(event_of(division, field(1, name="B")))
    assert as_wespa_reads(content) == {"A": {"Ada Alder": (2, 0, 200), "Cleo Cedar": (0, 2, -200)}}
    assert "Players with no game are left out: 李明, Ada Alder." in losses


def test_a_round_that_wespa_shows_as_half_a_win_is_named():
    division = with_rounds(field(3), [(1, 2, 400, 300), (3,)], [(1, 3, 400, 300)])
    assert re.search("half a win.*: Bram Birch.$", write_tou(event_of(division)).losses[0])


def test_a_name_of_twenty_letters_stays_apart_from_the_high_word():
    division = called("Adalberta Alderbrook")
    game = replace(division.round(1).games[0], words=(NotableWord(False, "ZAX", 62),))
    content = write_tou(event_of(division.with_game(1, game))).content
    assert content.splitlines()[2].split() == [b"Adalberta", b"Alderbrook", b"ZAX", b"62"]
    assert len(as_wespa_reads(content)["A"]) == 2


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Joan Gal·lego", b"Gallego, Joan "),
        ("Joan Gaŀlego", b"Gallego, Joan "),
        ("Ada Alder\u2011Birch", b"Alder-Birch, Ada "),
        ("Ada Alder\u2010Birch", b"Alder-Birch, Ada "),
        ("Ada Alder—Birch", b"Alder-Birch, Ada "),
        ("Ada O′Alder", b"O'Alder, Ada "),
    ],
)
def test_a_sign_within_a_surname_does_not_part_it(name, written):
    assert written in write_naspa(event_of(called(name))).content


@BOTH
def test_a_spelling_that_has_outlived_its_name_is_shown(write):
    losses = write(event_of(called({"name": "Bram Birch", "spelling": "Ming Li"}))).losses
    assert "These players have their name for rating files: Bram Birch → Ming Li." in losses


@BOTH
def test_a_file_that_is_sent_too_soon_says_so(write):
    early = write(event_of(called("Ada Alder", length=3))).losses
    assert "Division A has played 1 of its 3 rounds." in early
    assert "Division A has no results yet." in write(event_of(field(2, length=None))).losses


def test_names_that_are_alike_once_cut_are_shown_as_cut():
    with pytest.raises(SpellingsNeeded, match="“Maximiliana Hornbeam”, the same"):
        write_tou(event_of(called("Maximiliana Hornbeam-Elm", "Maximiliana Hornbeam-Larch")))
