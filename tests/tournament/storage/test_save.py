from dataclasses import replace

import pytest
from django.db import IntegrityError

from rackside.base.changes import COMMAND_LINE, Actor, DuplicateRequest
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tournament.core.snapshot import PairingRow, Player
from tournament.models import Seat
from tournament.storage.load import load
from tournament.storage.save import edit

WHY = phrase("Edited")


def test_what_is_stored_comes_back_the_same(make_event):
    snapshot = played(9, 4, caps=(150, 200), length=7)
    snapshot = snapshot.with_players(Player(12, "Zoë", away=(2,), tags=(("xtid", "7"),), table=4))
    assert load(make_event(snapshot).divisions.get()) == snapshot


def test_an_edit_writes_only_what_differs_and_logs_it(make_event):
    event = make_event(played(8, 3))
    division, revision = event.divisions.get(), event.space.revision
    game = load(division).round(2).games[0]
    new = edit(division, Actor("ana"), WHY, lambda d: d.with_game(2, replace(game, score_a=1)))
    assert load(division) == new
    logged = event.space.changes.get(number=2)
    [(model, pk, before, after)] = logged.rows
    assert (logged.who, model, pk) == ("ana", "tournament.pairing", game.id)
    assert (before["score_a"], after["score_a"]) == (game.score_a, 1)
    assert event.space.revision != revision


def test_players_can_trade_seats_and_rounds_can_go(make_event):
    division = make_event(with_rounds(played(4, 1), [(1, 2), (3, 4)])).divisions.get()

    def trade(snapshot):
        one, two = snapshot.round(2).games
        return snapshot.with_game(2, replace(one, b=3)).with_game(2, replace(two, a=2))

    assert edit(division, COMMAND_LINE, WHY, trade) == load(division)
    assert edit(division, COMMAND_LINE, WHY, lambda d: d.after(1)) == load(division)
    assert Seat.objects.count() == 4


def test_the_same_key_writes_once(make_event):
    division = make_event(field(2)).divisions.get()

    def add(snapshot):
        return snapshot.with_players(Player(len(snapshot.players) + 1, "Cleo"))

    edit(division, Actor("ana", "key"), WHY, add)
    with pytest.raises(DuplicateRequest):
        edit(division, Actor("ana", "key"), WHY, add)
    assert len(load(division).players) == 3


def test_a_player_twice_in_a_round_is_refused_by_name_and_by_the_database(make_event):
    division = make_event(played(4, 1)).divisions.get()
    with pytest.raises(Refusal, match="Ada Alder would be in round 1 twice"):
        edit(division, COMMAND_LINE, WHY, lambda d: d.with_game(1, PairingRow.alone(1, 50)))
    seat = Seat.objects.first()
    with pytest.raises(IntegrityError):
        Seat.objects.create(pairing=seat.pairing, round=seat.round, entry=seat.entry)


def test_a_player_with_games_cannot_be_removed(make_event):
    division = make_event(played(4, 1)).divisions.get()
    with pytest.raises(Refusal, match="withdrawn, but not removed"):
        edit(division, COMMAND_LINE, WHY, lambda d: replace(d, players=d.players[1:]))


@pytest.mark.parametrize("size", [4, 60])
def test_a_division_loads_in_four_queries(make_event, size, django_assert_num_queries):
    division = make_event(played(size, 5)).divisions.get()
    with django_assert_num_queries(4):
        load(division)


def test_the_desk_opens(desk, make_event):
    make_event(field(2))
    assert desk.get("/e/maple-open/desk/").status_code == 200
