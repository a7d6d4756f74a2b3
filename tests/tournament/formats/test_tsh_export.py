"""Files that tsh can carry on from, and what they are said to lose."""

from dataclasses import replace
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest

from games.rules.profiles import PROFILES
from tests.made_up import field, played, with_rounds
from tests.tournament.formats.comparing import only_division, table
from tests.tournament.formats.test_tsh_settings import again, case
from tests.tournament.pairing.rounds import changed, planned
from tournament.core.plan import FixedPairing, KeepApartGroup, ScheduleEntry
from tournament.core.ranking import Ranking
from tournament.core.snapshot import Kind, PairingRow, Tournament
from tournament.formats.files import read_event
from tournament.formats.tsh.writing import write_t, write_tsh_archive, write_tsh_zip

SWISS = planned(played(8, 2, length=6), schedule=(ScheduleEntry(1, "swiss"),))


def folder(event):
    with ZipFile(BytesIO(write_tsh_zip(event).content)) as packed:
        return {name: packed.read(name).decode().splitlines() for name in packed.namelist()}


def results(division):
    """Each line up to its tags."""
    lines = folder(Tournament("Open", (division,)))["a.t"]
    return [" ".join(";".join(line.split(";")[:2]).split()) for line in lines]


def losses(*divisions):
    return write_tsh_archive(Tournament("Open", divisions)).losses


def test_the_case_of_rounds_paired_ahead():
    assert results(only_division(case("paired-ahead"))) == [
        "Alder, Ada 1800 2 3 0; 410",
        "Birch, Bram 1700 1 0 3; 380",
        "Cedar, Cleo 1600 0 1 2; 50",
    ]


def test_the_case_of_players_who_left_early():
    assert results(only_division(case("left-early.csv")))[1::2] == [
        "Birch, Bram 0 1 0 0; 380 0 0",
        "Dogwood, Dan 0 3 0 0; 350 0 0",
    ]


def test_the_case_of_names():
    reading = case("names.csv")
    written = folder(reading.tournament)
    assert {"encoding UTF-8", "config tfile_encoding = 'utf8'"} <= set(written["config.tsh"])
    names = {line[:22].strip() for line in written["a.t"]}
    assert names == {"Modrzew, Łucja", "Birch, Zoë", "Cedar, Cleo", "Q,"}
    assert table(only_division(again(reading))) == table(only_division(reading))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ada 2", "Ada 2,"),
        ("Alder, Ada 2", "Alder, Ada 2,"),
        ("7", "7,"),
        ("Ada van Alder Jr", "van Alder, Ada, Jr"),
        ("Room 101 B", "B, Room_101"),
        ("Cher", "Cher"),
    ],
)
def test_a_name_is_written_for_tsh_and_comes_back(name, written):
    content = write_t(changed(field(2), 1, name=name)).content
    assert content.decode()[:22].strip() == written
    assert only_division(read_event([("a.t", content)])).players[0].name == name


def test_a_realm_whose_names_have_no_comma_keeps_them():
    event = Tournament("Open", (field(2),), tags=(("realm", "'nga'"),))
    assert folder(event)["a.t"][0].startswith("Ada Alder")


def alone(player, score, kind=None):
    return PairingRow.alone(player, score, kind)


@pytest.mark.parametrize(
    ("rounds", "third"),
    [
        ([[(1, 2), (3,)]], "0;"),
        ([[(1, 2), alone(3, -50)]], "0; -50"),
        ([[(1, 2, 400, 300), (3,)]], "0; 50"),
        ([[(1, 2, 400, 300)], [(1, 2)]], "0; 0"),
        ([[(1, 2), (3,)], [(1, 2), alone(3, 0)], [(1, 3), (2,)]], "0 0 1;"),
        ([[(1, 3), (2,)], [(1, 2, 400, 300), (3,)]], "1 0;"),
    ],
)
def test_a_round_with_no_opponent_has_its_score_once_its_turn_has_come(rounds, third):
    assert results(with_rounds(field(3), *rounds))[2] == f"Cedar, Cleo 1000 {third}"


def test_a_round_filled_in_is_no_tie_in_tsh():
    division = with_rounds(field(3, ranking=Ranking(absences_tie=True)), [(1, 2, 400, 300)])
    written = write_tsh_archive(Tournament("Open", (division,)))
    assert table(only_division(read_event([("file", written.content)]))) == table(division)


def test_the_schedule_is_written_round_by_round():
    stages = (
        ScheduleEntry(1, "quartiles"),
        ScheduleEntry(4, "swiss", lag=1),
        ScheduleEntry(5, "factor", repeats=1),
        ScheduleEntry(6, "contenders"),
        ScheduleEntry(7, "koth"),
    )
    division = planned(field(12, length=7), schedule=stages)
    lines = folder(Tournament("Open", (division,)))["config.tsh"]
    assert [line.removeprefix("autopair A ") for line in lines if "autopair" in line] == [
        *("0 1 if 3 A", "2 4 ns 0 2 A", "4 5 fp 3 1 4 A", "5 6 cp 5 A", "6 7 koth 7 6 A")
    ]
    assert losses(division) == ["Division A: “Contenders” becomes “Chew” in tsh, for round 6."]


def test_an_event_that_tsh_holds_whole_loses_nothing():
    assert losses(SWISS) == []


@pytest.mark.parametrize(
    ("division", "loss"),
    [
        (changed(SWISS, 1, contact="x", note="y", age=9), "left out: Contact; Age; Note."),
        (changed(SWISS, 1, away=(1, 5), last_played=date(2031, 1, 1)), "Rounds off; Last played"),
        (changed(SWISS, 1, withdrawn=True, out_from=6), "First round without them"),
        (changed(SWISS, 1, name="Cher"), "no surname and comma: Cher."),
        (changed(SWISS, 1, name="Semi; Colon"), "changed a little: Semi; Colon."),
        (changed(SWISS, 1, team="Oak"), "ranks teams by rules of its own"),
        (planned(SWISS, fixed=(FixedPairing(4, 1, 2),)), "Fixed games"),
        (planned(SWISS, apart=(KeepApartGroup("Car", (1, 2)),)), "kept apart"),
        (planned(SWISS, gibson_spreads=(501,)), "made up: 502"),
        (
            planned(SWISS, schedule=(ScheduleEntry(1, "quartiles"),)),
            "“By hand” in tsh, for rounds 3–6",
        ),
        (planned(SWISS, schedule=(ScheduleEntry(3, "round-robin", size=4),)), "for rounds 3–6"),
        (replace(SWISS, length=None), "written up to round 12"),
        (replace(SWISS, profile=PROFILES["fise"]), "no rules of play"),
        (
            with_rounds(SWISS, [(1, 2)], [alone(1, 0, Kind.HALF_BYE), alone(2, -50), (3,)]),
            "when they come: Ada Alder (4), Bram Birch (4).",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_loss_is_named(division, loss):
    (found,) = losses(division)
    assert loss in found


def test_what_tsh_has_only_once_for_an_event_is_named_where_divisions_differ():
    other = replace(planned(SWISS, stay_seated=True), name="B", length=None)
    assert "different in tsh: Rounds: 6; Tables go by rank." in " ".join(losses(SWISS, other))


def test_a_division_paired_by_hand_stays_so_beside_one_with_a_schedule():
    by_hand = replace(planned(SWISS, schedule=(ScheduleEntry(1, "manual"),)), name="B")
    assert losses(SWISS, by_hand) == []
