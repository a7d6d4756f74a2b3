import pytest

from tests.made_up import DATA, needs_data
from tests.rated import REAL_EVENTS, estimates, real_event
from tournament.core.ratings import Ratings
from tournament.formats.files import read_event

pytestmark = needs_data


def stored_by_tsh(path):
    lines = [line for line in path.read_text("latin-1").splitlines() if line.strip()]
    lists = (line.partition("; newr ")[2].split(";")[0] for line in lines)
    return [[int(rating) or None for rating in each.split()] for each in lists]


def read(*paths):
    return read_event([(path.name, path.read_bytes()) for path in paths]).tournament.divisions[0]


def test_no_real_event_is_left_out():
    paths = (DATA / "ratings").glob("*/*.players.tsv")
    assert {f"{path.parent.name}/{path.name.split('.')[0]}" for path in paths} == set(REAL_EVENTS)


@pytest.mark.parametrize(("name", "players"), REAL_EVENTS.items())
def test_every_published_rating_and_deviation(name, players):
    division, published = real_event(name)
    assert len(published) == players
    assert [(row.estimate, row.deviation) for row in Ratings(division).table()] == published


@pytest.mark.parametrize("name", ["field26.t", "field24.t", "field47.t", "three-divisions/*.t"])
def test_naspa_estimates_are_the_last_that_tsh_stored(name):
    paths = sorted((DATA / "tsh").glob(name))
    assert paths
    for path in paths:
        assert estimates(read(path)) == [ratings[-1] for ratings in stored_by_tsh(path)]


def test_a_nigerian_event_has_what_tsh_stored_after_every_round():
    folder = DATA / "tsh" / "teams"
    by_round = Ratings(read(folder / "config.tsh", folder / "a.t")).by_round()
    assert sum(map(len, by_round)) == 720
    assert by_round == stored_by_tsh(folder / "a.t")


def test_a_field_of_newcomers_has_most_of_what_tsh_stored_after_every_round():
    folder = DATA / "tsh" / "capped"
    by_round = Ratings(read(folder / "config.tsh", folder / "a.t")).by_round()
    players = zip(by_round, stored_by_tsh(folder / "a.t"), strict=True)
    same = [ours == its for both in players for ours, its in zip(*both, strict=False) if ours]
    assert (sum(same), len(same)) == (596, 639)
