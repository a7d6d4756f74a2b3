from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.made_up import field, played
from tournament.core.snapshot import Player, Snapshot
from tournament.storage.load import load_event


@pytest.fixture
def run(tmp_path):
    def import_roster(text, *flags):
        path, out, err = tmp_path / "roster.csv", StringIO(), StringIO()
        path.write_text(text, encoding="utf-8")
        call_command("import_roster", "maple-open", str(path), *flags, stdout=out, stderr=err)
        return out.getvalue().splitlines(), err.getvalue()

    return import_roster


def test_it_prints_what_changed_and_a_second_run_changes_nothing(run, make_event):
    event = make_event(played(2, 2))
    roster = "Name,Rating,Team\nAda Alder,2050,Kent\nBram Birch,,\nZoë Yew,900,"
    out, err = run(roster)
    assert out == [
        "Updated Ada Alder: Rating: 2050; Team: Kent.",
        "Added Zoë Yew to division A.",
        "The roster is saved. New: 1. Updated: 1.",
    ]
    assert "loses rounds 1 to 2 by forfeit" in err
    assert run(roster) == (["The roster is saved. New: 0. Updated: 0."], "")
    assert event.space.changes.count() == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Ada Adler,1500", r"line 3: Ada Adler may be Ada Alder"), (",1500", "line 3: .* no name")],
)
def test_it_refuses_where_the_page_would_ask(run, make_event, line, cause):
    event = make_event(field(2))
    with pytest.raises(CommandError, match=cause) as refusal:
        run(f"Name,Rating\nZoë Yew,900\n{line}")
    assert (refusal.value.returncode, event.people.count()) == (2, 2)


def test_member_numbers_tell_namesakes_apart_with_no_question(run, make_event):
    event = make_event(Snapshot("A"))
    run("Name,Rating,NASPA\nLena Birch,1400,AA000001")
    with pytest.raises(CommandError, match=r"Lena Birch may be Lena Birch .*AA000001"):
        run("Name,Rating,NASPA\nLena Birch,900,AA000002")
    run("Name,Rating,NASPA\nLena Birch,900,AA000002\nLena Birch,1400,AA000001")
    run("Name,Rating,NASPA\nLena Birch,950,AA000002\nLena Birch,1450,AA000001")
    assert [player.rating for player in load_event(event).divisions[0].players] == [1450, 950]


def test_a_number_saved_with_a_decimal_point_is_the_same_number(run, make_event):
    event = make_event(Snapshot("1"))
    run("Name,Rating,Division,Class,Member number\nAda Alder,1840.0,1.0,2.0,4417.0")
    [division] = load_event(event).divisions
    assert [(p.rating, p.group, p.member) for p in division.players] == [(1840, "2", "4417")]


@pytest.mark.parametrize("cell", ["165O", "n/a", "?", "#N/A", "-5", "99999"])
def test_a_rating_that_cannot_be_read_leaves_the_old_one(run, make_event, cell):
    event = make_event(Snapshot("A", (Player(1, "Zoë Yew", 1650),)))
    _out, err = run(f"Name,Rating\nZoë Yew,{cell}")
    assert f"“{cell}” is not a rating" in err
    assert load_event(event).divisions[0].players[0].rating == 1650


@pytest.mark.parametrize(
    ("line", "rating"),
    [("Zoë Yew 165O", 1650), ("Zoë Yew, 165O", 1650), ("Zoë Yew,-", 1650), ("Zoë Yew,unrated", 0)],
)
def test_a_plain_list_takes_a_rating_away_only_when_it_says_so(run, make_event, line, rating):
    event = make_event(Snapshot("A", (Player(1, "Zoë Yew", 1650),)))
    run(line)
    assert [(p.name, p.rating) for p in load_event(event).divisions[0].players] == [
        ("Zoë Yew", rating)
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Totally Other,2", "line 2: Totally Other has the member number of Mark Young, 2"),
        ("Totally Other,2\nMark Young,2", "line 2: Totally Other has the member number"),
        ("Mary Young,2", "Mary Young has the member number of Mark Young"),
        ("Zoë Yew,\nZoë Yew,", "line 3: Zoë Yew is on an earlier line"),
        ("Mark Young,2\nMark Young,2", "line 3: Mark Young is on an earlier line"),
    ],
)
def test_it_refuses_another_s_number_and_a_repeated_line(run, make_event, lines, cause):
    players = Player(1, "Mark Young", member="2"), Player(2, "Mary Young", member="3")
    event = make_event(Snapshot("A", players))
    with pytest.raises(CommandError, match=cause):
        run(f"Name,Member number\n{lines}")
    assert load_event(event).divisions[0].players == players


def test_a_number_corrects_a_like_name_and_listed_namesakes_are_no_repeat(run, make_event):
    players = Player(1, "Lukasz Nowak", member="2"), Player(2, "Ann Lee", member="3")
    event = make_event(Snapshot("A", (*players, Player(3, "Ann Lee", member="4"))))
    run("Name,Member number\nŁukasz Nowak,2\nAnn Lee,3\nAnn Lee,4")
    assert [p.name for p in load_event(event).divisions[0].players][:2] == [
        "Łukasz Nowak",
        "Ann Lee",
    ]


def test_likely_matches_are_accepted_by_a_flag_that_the_refusal_names(run, make_event):
    make_event(field(2))
    roster = "Name,Rating\nAda Adler,1500\nB. Birch,1250"
    with pytest.raises(CommandError, match="--accept-matches"):
        run(roster)
    out, err = run(roster, "--accept-matches")
    assert "The roster has “Ada Adler”. The name stays Ada Alder." in err
    assert out == [
        "Updated Ada Alder: Rating: 1500.",
        "The roster is saved. New: 0. Updated: 1.",
    ]


def test_only_listed_players_are_updated_and_the_rest_are_named(run, make_event):
    event = make_event(played(2, 1))
    out, err = run("Name,Rating\nZoë Yew,900\nAda Alder,1500\nBram Brich,700", "--only-listed")
    assert (out[-1], event.people.count()) == ("The roster is saved. New: 0. Updated: 1.", 2)
    assert "left out: Zoë Yew, Bram Brich" in err
    assert "Bram Brich may be Bram Birch" in err
    assert "forfeit" not in err
    with pytest.raises(CommandError, match="Ada Alder may be"):
        run("Name,Rating\nAda Alder,1600\nAda Alder,900", "--only-listed")
