import csv

import pytest

from rackside.base.plain.text import tidy
from tests.made_up import DATA, needs_data
from tests.tournament.formats.comparing import facts, played_games
from tournament.core.standings import standings
from tournament.formats.files import read_event
from tournament.formats.tou.writing import write_tou
from tournament.formats.tsh.writing import write_tsh_archive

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
    return sorted(
        path.relative_to(DATA / folder).as_posix() for path in (DATA / folder).glob(pattern)
    )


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
    division = next(d for d in divisions if d.name == (stem.upper() if folder else "A"))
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
