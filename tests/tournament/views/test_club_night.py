from datetime import date

import pytest

from rackside.base.models import Level, Role, Space, User
from tests.made_up import field, with_rounds
from tests.pages import rows_of, text_of
from tournament.core.snapshot import Game
from tournament.loading import load
from tournament.models import Event

NEXT = {"name": "Week two", "day": "2030-01-08"}


@pytest.fixture
def night(make_event):
    return make_event(with_rounds(field(3), [(1, 2, 400, 300)]), club=True, players_report=True)


def test_the_next_night_keeps_people_staff_and_settings(desk, night):
    helper = User.objects.create_user("helper")
    Role.objects.create(space=night.space, user=helper, level=Level.SCOREKEEPER)
    for _ in range(2):  # a double click
        desk.post("/e/maple-open/club/next/", NEXT)
    second = Event.objects.exclude(pk=night.pk).get()
    assert (second.season, second.first_day) == (night.season, date(2030, 1, 8))
    assert (second.club, second.players_report) == (True, True)
    assert second.space.roles.get().user == helper
    old, new = (load(event.divisions.get()) for event in (night, second))
    assert [p.person for p in new.players] == [p.person for p in old.players]
    assert new.rounds == ()


def test_the_public_sees_a_season_without_its_private_nights(desk, client, night):
    desk.post("/e/maple-open/club/next/", NEXT)
    Space.objects.filter(pk=night.space_id).update(public=False)
    leader = rows_of(desk.get("/e/week-two/season/"))[0]
    assert leader == ["1", "Ada Alder", "1", "1", "0", "+100", "400", "400"]
    public = text_of(client.get("/e/week-two/season/"))
    assert "Ada" not in public
    assert "Maple Open" not in public


def test_the_public_sees_every_game_in_play_and_those_who_stayed_home_last(client, make_event):
    home = [Game.alone(7, 0)]
    first = [(1, 2), (3, 4, 400, 300), (5, 6, 400, 300), *home]
    second = [Game(3, 5, table=2), *(Game.alone(number, 0) for number in (1, 2, 4, 6, 7))]
    make_event(with_rounds(field(7), first, second), club=True)
    tables = [row[0] for row in rows_of(client.get("/e/maple-open/pairings/"))]
    assert tables == ["1", "2", "3", "2"]
    assert rows_of(client.get("/e/maple-open/standings/"))[-1][:2] == ["7", "Gita Gorse"]
    assert "Gita Gorse" in text_of(client.get("/e/maple-open/d/1/p/7/"))
