from dataclasses import replace

import pytest
from django.test import Client

from games.models import Record
from games.rules import Game as Played
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, User
from rackside.base.plain.values import to_json
from tests.games.made_up import OPENING, WHOLE, enter, game, gcg_file
from tests.made_up import field, with_rounds
from tournament.core.results import Result
from tournament.core.snapshot import Game, Source, Start
from tournament.loading import load
from tournament.models import Division
from tournament.services.results import record_result

PAIRING = Game(1, 2, table=1)
ADDRESS = f"/e/maple-open/d/1/records/{PAIRING.id}/"
DESK = "/e/maple-open/desk/"
QUESTION = "The record of round 1 gives"


@pytest.fixture(autouse=True)
def event(make_event):
    return make_event(with_rounds(field(2), [PAIRING]))


@pytest.fixture
def keeper(event):
    user, client = User.objects.create_user("keeper"), Client()
    Role.objects.create(space=event.space, user=user, level=Level.SCOREKEEPER)
    client.force_login(user)
    return client


def stored():
    return load(Division.objects.get()).rounds[0].games[0]


def upload(client, played, **form):
    return client.post(ADDRESS + "begin/", {"file": gcg_file(played), **form}, follow=True)


def answer(client, scores, **form):
    return client.post(ADDRESS + "decide/", {"scores": scores, "version": stored().version, **form})


def test_a_scorekeepers_record_becomes_the_result_in_the_pairings_order(keeper):
    assert "Choose who goes first" in keeper.post(ADDRESS + "begin/", {"key": "1"}).text
    keeper.post(ADDRESS + "begin/", {"started": "b"})
    assert Record.objects.get().players == ["Bram Birch", "Ada Alder"]
    enter(keeper, ADDRESS, *WHOLE)
    assert stored().open
    enter(keeper, ADDRESS, "")
    result = stored()
    assert (result.scores(1), result.started, result.source) == ((968, 985), Start.B, Source.RECORD)


def test_the_director_is_asked_where_another_result_is_there(desk, keeper):
    record_result(Division.objects.get(), COMMAND_LINE, PAIRING.id, PAIRING.version, Result(400, 1))
    assert "The director is asked" in upload(keeper, game(*WHOLE, "=")).text
    assert answer(keeper, [985, 968]).status_code == 403
    assert QUESTION in desk.get(DESK).text
    answer(desk, [985, 968], keep="")
    assert QUESTION not in desk.get(DESK).text
    assert stored().scores(1) == (400, 1)


def test_amending_a_finished_game_asks_the_director_too(desk):
    upload(desk, game(*WHOLE, "="))
    assert QUESTION in enter(desk, ADDRESS, "@1 2:30")["html"]
    answer(desk, [985, 968])  # to a question that is out of date
    assert stored().scores(1) == (985, 968)
    answer(desk, [955, 968])
    assert stored().scores(1) == (955, 968)


def test_a_record_in_conflict_gives_no_result(desk):
    played = game(*WHOLE, "=")
    turns = [*played.turns[:-1], game("8H AT").turns[0], played.turns[-1]]
    upload(desk, played.after(-1))
    Record.objects.update(turns=to_json(turns))
    assert "Mend the conflicts" in enter(desk, ADDRESS, "")["html"]
    assert stored().open


@pytest.mark.parametrize(
    ("names", "chosen", "scores"),
    [(("Birch, Bram", "ada"), "a", (968, 985)), (("One", "Two"), "b", (968, 985))],
)
def test_an_upload_is_seated_by_its_names_or_else_by_the_choice(desk, names, chosen, scores):
    upload(desk, replace(game(*WHOLE, "="), players=names), started=chosen)
    assert stored().scores(1) == scores


def test_an_upload_in_which_the_second_player_starts_is_turned_round(desk):
    upload(desk, Played(("Ada", "Bram")).play("@2 8D WINTER"))
    played = Record.objects.get().replay()
    assert (played.players[0], played.scores) == ("Bram Birch", (26, 0))


def test_a_record_is_replaced_only_by_someone_who_knew_of_it(desk):
    upload(desk, game(*OPENING))
    assert "just begun" in upload(desk, game()).text
    upload(desk, game(), replaces=stored().record)
    assert Record.objects.get().turns == []


def test_a_record_has_its_events_visibility_and_pages(client, desk, event):
    upload(desk, game(*OPENING))
    address = Record.objects.get().get_absolute_url()
    assert "/e/maple-open/pairings/" in client.get(address).text
    assert desk.post(address + "delete/").status_code == 404
    event.space.public = False
    event.space.save()
    assert client.get(address).status_code == client.get(ADDRESS).status_code == 302
