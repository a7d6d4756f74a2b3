import csv

import pytest

from tests.made_up import DATA, needs_data
from tournament.core.standings import standings
from tournament.formats.files import read_event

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
