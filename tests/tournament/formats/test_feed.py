import io
import json
import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.made_up import field, needs_data, with_rounds
from tests.tournament.formats.comparing import facts, games, read_text
from tests.tournament.formats.test_real_files import TSH_EVENTS, read_tsh
from tournament.core.plan import Plan
from tournament.core.ranking import Adjustment
from tournament.core.snapshot import Kind, PairingRow, Start, Tournament
from tournament.formats.feed.writing import write_feed
from tournament.formats.files import read_event

FEED = Path(__file__).with_name("made_up_feed.txt").read_text("utf-8")
PLAIN = json.loads(FEED[5:-2].replace("undefined", "null"))


def written(*divisions):
    return write_feed(Tournament("Maple Open", divisions, date(2031, 5, 4))).content.decode("ascii")


def as_woogles_reads(text):
    """It cuts at `newt=`, replaces a word wherever it stands, and takes the rest for JSON."""
    return json.loads(text.partition("newt=")[2].rstrip(";\n").replace("undefined", "null"))


def players_of(division):
    return as_woogles_reads(written(division))["divisions"][0]["players"][1:]


def test_a_feed_in_round_two_of_three():
    first = PairingRow(1, 2, 410, 380, table=4, assigned=Start.A)
    second = PairingRow(1, 3, table=1, assigned=Start.B)
    division = with_rounds(field(3, length=3, caps=(200,)), [first, (3,)], [second, (2,)])
    division = division.with_players(replace(division.players[0], team="Red Hens", member="XT0012"))
    feed = as_woogles_reads(written(division))
    (own,) = feed["divisions"]
    assert (feed["config"]["event_date"], feed["config"]["spread_cap"]) == ("2031-05-04", [200])
    assert (own["name"], own["maxr"], own["maxrp"], own["players"][0]) == ("A", 2, 0, None)
    assert own["players"][1] == {
        "id": 1,
        "name": "Ada Alder",
        "rating": 2000,
        "photo": None,
        "pairings": [2, 3],
        "scores": [410],
        "etc": {
            "board": [4, 1],
            "p12": [1, 2],
            "newr": [2002],
            "team": ["Red", "Hens"],
            "xtid": [12],
        },
    }


def test_every_game_has_a_board_of_its_own():
    rows = [PairingRow(n, n + 1, table=table) for n, table in ((1, 1), (3, 1), (5, None), (7, 3))]
    boards = [player["etc"]["board"] for player in players_of(with_rounds(field(8), rows))]
    assert boards[::2] == boards[1::2] == [[1], [2], [4], [3]]


def test_boards_count_from_one_and_come_back_at_their_tables():
    rows = [PairingRow(n, n + 1, table=table) for n, table in ((1, 11), (3, 11), (5, 14))]
    division = with_rounds(field(6, name="Open", plan=Plan(tables=(11, 11, 14))), rows)
    assert [player["etc"]["board"] for player in players_of(division)[::2]] == [[1], [2], [3]]
    assert as_woogles_reads(written(division))["config"]["tables"] == {"Open": [11, 11, 14]}
    assert not any("spare" in loss for loss in write_feed(Tournament("", (division,))).losses)
    (again,) = read_text(written(division)).tournament.divisions
    assert [game.table for game in again.round(1).games] == [*again.plan.tables] == [11, 11, 14]


def test_a_bye_or_a_forfeit_in_a_round_that_has_not_begun_has_no_score():
    ahead = [(1, 3), (2,), PairingRow.alone(4, -50)]
    players = players_of(with_rounds(field(4), [(1, 2), (3, 4, 400, 300)], ahead))
    assert [(p["pairings"], p["scores"]) for p in players] == [
        *(([2, 3], []), ([1, 0], [])),
        *(([4, 1], [400]), ([3], [300])),
    ]


def test_a_game_that_is_out_keeps_later_scores_in_their_rounds():
    division = with_rounds(field(2), [(1, 2)], [(1, 2, 400, 300)])
    assert players_of(division)[0]["scores"] == [None, 400]


@pytest.mark.parametrize(
    "name",
    ['"};alert(1);//', "</script><!--", "undefined", "\\undefined", "newt=", "李明 2", "#1; & \\"],
)
def test_text_stays_text(name):
    division = with_rounds(field(2, name=name), [(1, 2, 400, 300)])
    text = written(division.with_players(replace(division.players[0], name=name, team=name)))
    assert not re.search("[<>]|\n.", text)
    assert as_woogles_reads(text)["divisions"][0]["players"][1]["name"] == name
    (again,) = read_text(text).tournament.divisions
    assert (again.name, again.players[0].name, again.players[0].team) == (name, name, name)


def test_nothing_private_is_written():
    private = {"contact": "hush", "note": "hush", "spelling": "hush", "member": "hush1"}
    division = field(2)
    player = replace(
        division.players[0],
        tags=(("email", "hush"), ("xtid", "hush")),
        adjustments=(Adjustment(0, wins=1.5, reason="hush"),),
        **private,
    )
    event = Tournament(
        "Open", (division.with_players(player),), tags=(("director_name", "'hush'"),)
    )
    assert b"hush" not in write_feed(event).content.lower()


def test_adjustments_and_half_point_byes_keep_the_standings():
    division = with_rounds(field(3), [(1, 2, 400, 300), PairingRow.alone(3, 0, Kind.HALF_BYE)])
    penalised = replace(division.players[0], adjustments=(Adjustment(1, spread=-10),))
    event = Tournament("Open", (division.with_players(penalised),))
    assert facts(read_text(written(*event.divisions)).tournament) == facts(event)


@needs_data
@pytest.mark.parametrize("name", TSH_EVENTS)
def test_a_real_event_comes_back_the_same(name):
    event = read_tsh(name).tournament
    reading = read_event([("tourney.js", write_feed(event).content)])
    assert reading.problems == []
    assert facts(reading.tournament) == facts(event)
    assert [d.length for d in reading.tournament.divisions] == [d.length for d in event.divisions]


def test_a_feed_of_tsh_is_read_as_its_files_would_be():
    reading = read_text(FEED)
    event, (first, second) = reading.tournament, reading.tournament.divisions
    ann, _bob, cy = first.players
    assert (event.name, event.last_day, reading.problems) == ("Maple Open", date(2031, 5, 5), [])
    assert (ann.member, ann.group, ann.team, cy.rating) == ("AA000123", "A", "Red Hens", 0)
    assert (first.length, first.caps, first.profile.bye_spread) == (3, (200,), 75)
    assert (second.name, second.length, second.rating_system) == ("2", 2, "absp")
    assert second.players[0].withdrawn
    assert games(first) == [
        (1, [("Alder, Ann", 410), ("Peña, Bob", 380)], "Alder, Ann"),
        (1, [("Cedar, Cy", 75)], ""),
        (2, [("Alder, Ann", None), ("Cedar, Cy", None)], "Cedar, Cy"),
        (2, [("Peña, Bob", 75)], ""),
    ]
    assert "hush" not in repr(reading)


def test_a_feed_has_the_prizes_of_its_config():
    prizes = read_text(FEED).tournament.divisions[0].prize_list.prizes
    assert [(p.cents, p.group, p.text) for p in prizes] == [
        *((60000, "", ""), (2500, "A", "")),
        (0, "", "A hat"),
    ]
    assert (prizes[2].rounds, prizes[2].members, prizes[2].among) == ((1, 2), (1, 3), "Old hands")


@pytest.mark.parametrize(
    "content",
    [
        FEED.encode("utf-8-sig"),
        FEED.encode("utf-16"),
        FEED.encode("cp1252"),
        f"\r\nvar newt = {json.dumps(PLAIN, indent=2)}".encode(),
        ("newt = " + re.sub(r'"([a-z]\w*)":', r"\1:", json.dumps(PLAIN, indent=1))).encode(),
        FEED.replace("[410]", '["410", ]').replace("[380]", "[0380]").encode(),
    ],
    ids=range(6),
)
def test_a_feed_is_the_same_however_it_was_saved(content):
    assert read_event([("file", content)]).tournament == read_text(FEED).tournament


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"profile":undefined};', "", "cut short"),
        ("1790", "alert(1)", "line 1: .* more than plain values"),
        ("undefined};", "undefined};alert(1)", "more than plain values"),
        ("[410]", "[" * 5000, "more than plain values"),
        ("[410]", "9" * 5000, "more than plain values"),
        ("[410]", '["410; off 0"]', r"\(A\), line 1: “scores” is not as tsh"),
        ("[410]", "[[410]]", "“scores” is not as tsh"),
        ("[2,3]", "2", "“pairings” is not as tsh"),
        ('"id":2', '"id":7', "line 2: “id”"),
        ('"Cedar, Cy"', "undefined", "line 3: “name”"),
        ('"name":2', '"name":"a"', "Two divisions are called A"),
        ('"divisions"', '"sections"', "No players"),
        ("[2,3]", str([0] * (limits.ROUNDS + 1)), "200 rounds"),
        ('"id":1,', '"pairings":[],' * limits.PLAYERS, "5000 players"),
        ('"divisions":[', '"divisions":[' + "{}," * limits.DIVISIONS, "50 divisions"),
        ("[410]", "[" + "[]," * 600_000 + "]", "more than the largest event"),
        ("Cedar, Cy", "C" * 101, "longer than 100"),
    ],
    ids=lambda value: value[:20],
)
def test_a_feed_that_cannot_be_right_is_refused_by_its_cause(old, new, said):
    with pytest.raises(Refusal, match=said):
        read_text(FEED.replace(old, new))


def read_zip(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as folder:
        for name, data in files.items():
            folder.writestr(name, data)
    return read_event([("event.zip", content.getvalue())]).tournament


@pytest.mark.parametrize(
    "files",
    [
        {"tourney.js": FEED},
        {"maple (1).js.txt": FEED.encode("utf-16"), "__MACOSX/._maple (1).js.txt": b"\0\5"},
        {"maple/html/tourney.js": FEED, "maple/html/tsh.js": "var a = 1;", "notes.txt": "Ada"},
    ],
    ids=range(3),
)
def test_a_feed_is_found_in_a_zip(files):
    assert read_zip(files) == read_text(FEED).tournament


def test_tshs_own_files_come_before_the_feed_in_their_folder():
    (division,) = read_zip({"a.t": "Elm, Eve 1500;", "html/tourney.js": FEED}).divisions
    assert [player.name for player in division.players] == ["Elm, Eve"]


def test_two_feeds_in_a_zip_are_not_chosen_between():
    with pytest.raises(Refusal, match="do not make one event"):
        read_zip({"2030/tourney.js": FEED, "2031/tourney.js": FEED})


def test_a_bye_that_has_no_score_yet_does_not_say_what_a_bye_is_worth():
    first = read_text(FEED.replace("[75]", "[9999]")).tournament.divisions[0]
    assert first.profile.bye_spread == 50
