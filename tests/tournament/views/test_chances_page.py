import pytest

from tests.made_up import in_playoff, played, with_rounds
from tests.pages import rows_of, text_of
from tests.tournament.pairing.rounds import paired, ranked_by, with_records

PAGE = "/e/maple-open/d/1/chances/"


@pytest.fixture
def last_round(make_event):
    division = with_records((9, 900), (7, 400), (7, 300), (3, 0), left=1, places=2)
    return make_event(with_rounds(division, [(1, 4), (2, 3)]))


def test_a_director_sees_the_chances_and_what_each_contender_needs(desk, last_round):
    page = desk.get(PAGE)
    leader, second, third = rows_of(page)
    assert leader == ["1", "Ada Alder clinched", "9", "+900", "certain", "certain"]
    assert (second[4], third[4]) == ("–", "–")
    assert second[5] in ("49%", "50%", "51%")
    assert "Bram Birch Top 2 A win is enough." in text_of(page)
    assert "1 other player can no longer reach a prize" in text_of(page)


def test_the_public_sees_them_only_while_they_are_published(desk, client, last_round):
    assert "Ada Alder" not in text_of(client.get(PAGE))
    desk.post(PAGE + "publish/", {"show": ""})
    page = client.get(PAGE)
    assert rows_of(page) == rows_of(desk.get(PAGE))
    assert "csrf" not in page.text
    desk.post(PAGE + "publish/", {"hide": ""})
    assert "has not published" in text_of(client.get(PAGE))


def test_a_stranger_cannot_publish_them(client, last_round):
    client.post(PAGE + "publish/", {"show": ""})
    last_round.refresh_from_db()
    assert not last_round.show_chances


@pytest.mark.parametrize(
    ("length", "message"), [(None, "until the number of rounds is set"), (2, "No games are left")]
)
def test_a_page_without_chances_says_why(desk, make_event, length, message):
    make_event(played(4, 2, length=length))
    assert message in text_of(desk.get(PAGE))


LEVEL = with_records((7, 900), (7, 400), (7, 300), (7, 0), left=1, places=3)


def test_both_pages_say_where_a_place_is_clinched_on_wins_alone(desk, make_event):
    make_event(paired(ranked_by(LEVEL, "wins,buchholz"), "chew"))
    page = text_of(desk.get(PAGE))
    assert "clinched on wins alone" in page
    assert "share their places equally" in page
    assert "Gibson threshold" not in page
    assert "clinched on wins alone" in text_of(desk.get("/e/maple-open/d/1/round/9/"))


def test_a_ranking_that_cannot_be_foreseen_has_no_chances(desk, make_event):
    make_event(ranked_by(LEVEL, "average"))
    assert "does not begin with wins or losses" in text_of(desk.get(PAGE))


def test_the_seeds_of_a_playoff_are_not_listed(desk, make_event):
    make_event(in_playoff(LEVEL, (3,)))
    page = desk.get(PAGE)
    assert [row[:2] for row in rows_of(page)] == [["3", "Cleo Cedar"], ["4", "Dov Dunlin"]]
    assert "take the top 2 places" in text_of(page)
    assert "First place" not in text_of(page)


def test_a_playoff_that_takes_every_prize_leaves_no_chances(desk, make_event):
    make_event(in_playoff(with_records((7, 9), (7, 4), (7, 3), (7, 0), left=1, places=2), (3,)))
    assert "goes to a player in the playoff" in text_of(desk.get(PAGE))
