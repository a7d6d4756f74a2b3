"""Random events through every writer and back, whole and damaged."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tests.tournament.formats.comparing import facts, played_games, read_text, spelled_out
from tournament.core.snapshot import Kind, PairingRow, Start, Tournament
from tournament.core.words import NotableWord
from tournament.formats.files import read_event
from tournament.formats.naspa import write_naspa
from tournament.formats.sheets.writing import write_results
from tournament.formats.tou.writing import write_tou
from tournament.formats.tsh.writing import write_tsh_archive, write_tsh_zip
from tournament.formats.workbook import write_workbook

NAMES = [
    "=1+1",
    "'=x",
    "-Dash",
    "#1 Fan",
    "Player 2",
    "Room 101 B 2 C",
    "Semi; Colon\\",
    'Q "Z" Ł',
    "A:XT1",
    "Ada Alder",
    "*Star",
    "Peña, Zoë",
]
WHOLE = [write_tsh_archive, write_tsh_zip, write_results, write_workbook]


def random_event(seed):
    rng = random.Random(seed)
    return Tournament("Maple Open", tuple(random_division(rng, name) for name in "AB"))


def random_division(rng, name):
    division = field(rng.randint(2, 9), name=name)
    division = division.with_players(
        *(replace(p, name=rng.choice(NAMES)) for p in division.players[1::2])
    )
    for _round in range(rng.randint(1, 4)):
        order = rng.sample(sorted(division.by_number), len(division.players))
        rows = [PairingRow.alone(order.pop(), rng.choice([50, 0, -50]))] if len(order) % 2 else []
        for a, b in zip(order[::2], order[1::2], strict=True):
            scores = rng.choices([-6, 0, 388, 402, 661], k=2)
            rows.append(
                PairingRow(a, b, *scores, assigned=rng.choice([Start.A, Start.B, Start.UNKNOWN]))
            )
        division = with_rounds(division, rows)
    return division


def back(written):
    reading = read_event([("file", written.content)])
    assert reading.problems == []
    return reading.tournament


@pytest.mark.parametrize("write", WHOLE)
@pytest.mark.parametrize("seed", range(8))
def test_games_starts_and_standings_come_back(write, seed):
    event = random_event(seed)
    assert facts(back(write(event))) == facts(event)


@pytest.mark.parametrize("write", [write_tou, write_naspa])
@given(st.integers())
def test_played_games_come_back_from_the_federations_files(write, seed):
    event = spelled_out(random_event(seed))
    again = back(write(event))
    assert list(map(played_games, again.divisions)) == list(map(played_games, event.divisions))


@pytest.mark.parametrize("write", [*WHOLE, write_tou, write_naspa])
def test_an_event_with_no_games_yet_comes_back(write):
    assert len(back(write(Tournament("Open", (field(3),)))).divisions[0].players) == 3


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_workbook_gives_back_its_roster_and_kinds_in_either_language(language):
    alone = (
        PairingRow.alone(1, 50, Kind.FORFEIT),
        PairingRow.alone(2, -50),
        PairingRow.alone(3, 50),
        PairingRow.alone(4, 0),
    )
    game = PairingRow(1, 2, 400, 300, table=1, assigned=Start.A)
    division = with_rounds(
        field(4), alone, [game, replace(PairingRow(3, 4), table=2, assigned=Start.A)]
    )
    division = division.with_players(
        replace(division.players[0], group="B", team="=Hens", member="007")
    )
    with translation.override(language):
        written = write_workbook(Tournament("Open", (division,)))
    assert back(written).divisions == (division,)


def test_csv_opens_in_excel_with_no_formula():
    division = played(2, 1)
    division = division.with_players(replace(division.players[0], name="=Peña"))
    content = write_results(Tournament("Open", (division,))).content
    assert content.startswith(b"\xef\xbb\xbf")
    assert ",'=Peña," in content.decode()


def damaged(content, rng):
    data = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        junk = rng.choice(
            [
                b"",
                b"\n",
                b";",
                b'"',
                b" 0",
                b"-",
                b"9" * 30,
                b"\xff",
                "²٣".encode(),
                rng.randbytes(2),
            ]
        )
        data[at : at + rng.choice([0, 1, 3, 40])] = rng.choice([junk, data[other : other + 20]])
    return bytes(data)


@pytest.mark.parametrize("write", [*WHOLE, write_tou, write_naspa])
def test_damaged_files_are_read_or_refused_cleanly(write):
    rng, content, read = random.Random(1), write(spelled_out(random_event(1))).content, 0
    for _ in range(150):
        with suppress(Refusal):
            read += bool(read_event([("file", damaged(content, rng))]).tournament.divisions)
    assert read < 150


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann Alder 1500 ;\n" * (limits.PLAYERS + 1), "5000 players"),
        ("Name\n" + "Ann Alder\n" * (limits.PLAYERS + 1), "5000 players"),
        ("Ann 1500" + " 0" * (limits.ROUNDS + 1) + ";", "200 rounds"),
        ("*M01.01.2031\n*A\nAnn" + " 2001 1" * (limits.ROUNDS + 1), "200 rounds"),
        (("Ann 1500" + " 2" * limits.ROUNDS + ";\n") * 1100, "100000 games"),
        ("Name,Division\n" + "".join(f"Ann,{n}\n" for n in range(60)), "50 divisions"),
        ("Name\n" + "A" * (limits.NAME + 1), "longer than 100"),
        ("A" * (limits.LINE + 1), "A line has at most"),
        ("\n" * (limits.LINES + 1), "A file has at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_past_a_limit_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read_text(text)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_workbooks_sheet_of_words_is_not_taken_for_games(language):
    division = played(4, 2)
    game = replace(division.round(1).games[0], words=(NotableWord(False, "ZAX", 62),))
    with translation.override(language):
        written = write_workbook(Tournament("Open", (division.with_game(1, game),)))
        plain = write_workbook(Tournament("Open", (division,)))
    assert back(written).divisions == back(plain).divisions
