import csv
from dataclasses import replace

import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.text import tidy
from tests.made_up import DATA, needs_data
from tests.tournament.formats.comparing import facts, played_games
from tournament.core.roster import with_withdrawals_dated
from tournament.core.standings import standings
from tournament.formats.files import read_event
from tournament.formats.tou.writing import write_tou
from tournament.formats.tsh.writing import write_t, write_tsh_archive
from tournament.services.archive import dump_event, import_archive
from tournament.services.events import create_event
from tournament.storage.load import load_event

pytestmark = needs_data


def read(*paths):
    return read_event([(path.name, path.read_bytes()) for path in paths])


def read_tsh(name):
    path = DATA / "tsh" / name
    return read(*path.glob("*.t"), path / "config.tsh") if path.is_dir() else read(path)


def expected(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def names(folder, pattern):
    """With no file at all, one that fails: pytest would skip a test that has no cases."""
    paths = (DATA / folder).glob(pattern)
    return sorted(path.relative_to(DATA / folder).as_posix() for path in paths) or ["missing"]


TSH_EVENTS = [name for name in names("tsh", "*") if not name.endswith(".tsv")]


@pytest.mark.parametrize("name", TSH_EVENTS)
def test_every_tsh_event_is_read_whole(name):
    reading = read_tsh(name)
    assert reading.problems == []
    assert all(division.players for division in reading.tournament.divisions)


@pytest.mark.parametrize("name", names("tsh", "**/*.expected.tsv"))
def test_tsh_standings_match_in_every_column(name):
    folder, _slash, stem = name.removesuffix(".expected.tsv").rpartition("/")
    divisions = read_tsh(folder or f"{stem}.t").tournament.divisions
    division = divisions["abc".index(stem) if folder else 0]
    wanted = expected(DATA / "tsh" / name)
    columns = [column for column in wanted[0] if column != "name"]
    ours = [(s.player.name, *(getattr(s, c) for c in columns)) for s in standings(division)]
    assert sorted(ours) == sorted((r["name"], *(float(r[c]) for c in columns)) for r in wanted)


@pytest.mark.parametrize("name", names("tou", "*.expected.tsv"))
def test_tou_standings_match_the_published_records(name):
    reading = read(DATA / "tou" / name.replace(".expected.tsv", ".tou"))
    ours = {
        (division.name, row.player.name): (row.wins, row.losses, row.spread)
        for division in reading.tournament.divisions
        for row in standings(division)
    }
    assert reading.problems == []
    for row in expected(DATA / "tou" / name):
        record = float(row["wins"]), float(row["losses"]), int(row["spread"])
        assert ours[tidy(row["division"]), row["name"]] == record


@pytest.mark.parametrize("name", TSH_EVENTS)
def test_a_tsh_event_comes_back_the_same_from_tsh(name):
    event = read_tsh(name).tournament
    assert facts(read_event([("all.tsh", write_tsh_archive(event).content)]).tournament) == facts(
        event
    )


@pytest.mark.parametrize("name", TSH_EVENTS)
def test_a_tsh_event_comes_back_with_the_same_played_games_from_tou(name):
    event = read_tsh(name).tournament
    reading = read_event([("a.tou", write_tou(event).content)])
    assert reading.problems == []
    assert list(map(played_games, reading.tournament.divisions)) == list(
        map(played_games, event.divisions)
    )


@pytest.mark.parametrize("name", TSH_EVENTS)
def test_a_tsh_event_comes_back_the_same_from_json(db, name):
    event = read_tsh(name).tournament
    copy = import_archive(dump_event(create_event(event, COMMAND_LINE)), COMMAND_LINE).event
    dated = tuple(map(with_withdrawals_dated, event.divisions))  # tsh names no first round out
    assert load_event(copy) == replace(event, divisions=dated)


@pytest.mark.parametrize("name", names("tsh", "*.t"))
def test_a_division_comes_back_the_same_from_a_t_file(name):
    event = read_tsh(name).tournament
    again = read_event([("a.t", write_t(event.divisions[0]).content)]).tournament
    assert facts(again) == facts(event)
    assert again.divisions[0].players == event.divisions[0].players


def test_58_games_in_which_both_players_claim_the_start_are_warnings():
    warnings = read_tsh("undecided-starts.t").warnings
    assert sum("disagree on who started" in warning for warning in warnings) == 58


def test_only_the_files_with_real_mistakes_have_problems():
    paths = [*(DATA / "tou").glob("*.tou"), *(DATA / "sheets").iterdir()]
    problems = {path.stem: found for path in paths if (found := read(path).problems)}
    assert problems.keys() == {
        *("2011-mys-11cause", "2013-swe-eurov13", "2015-usa-lvegas15", "2016-mys-causew16"),
        *("brattleboro-2022-results", "loco-2021-results", "wordcup-2025-d1-results"),
    }
    assert all(", line " in problem for found in problems.values() for problem in found)


@pytest.mark.parametrize("name", names("sheets", "*-ratings.csv"))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252", "mac-roman", "cp850"])
def test_real_rosters_are_read_however_they_are_saved_again(name, encoding):
    text = (DATA / "sheets" / name).read_text(encoding="utf-8-sig")
    rows = [(row[0], int(row[1])) for row in csv.reader(text.splitlines()[1:]) if row[0] != "Bye"]
    for separator in ",;\t":
        reading = read_event([(name, text.replace(",", separator).encode(encoding))])
        assert [(p.name, p.rating) for p in reading.tournament.divisions[0].players] == rows
