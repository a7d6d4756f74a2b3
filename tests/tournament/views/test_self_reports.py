import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tests.pages import rows_of, text_of
from tournament.core.reports import game_key, slip_code
from tournament.core.results import Result
from tournament.core.snapshot import Game, Player, Round, Snapshot, Source, Start
from tournament.loading import load
from tournament.models import Event
from tournament.services.reports import pending
from tournament.services.results import record_result
from tournament.store import edit
from tournament.views.reporting import WRONG_CODES

EVENT = "/e/maple-open/"
NAMES = ("Ines", "Jory", "Nora", "Otis")


@pytest.fixture
def event(make_event):
    players = tuple(Player(number, name) for number, name in enumerate(NAMES, 1))
    division = with_rounds(Snapshot("A", players), [(1, 2), (3, 4)])
    return make_event(division, players_report=True, players_check_in=True)


class Phone(Client):
    """A player's phone, which has opened their private link."""

    def __init__(self, event, name):
        super().__init__()
        self.division, self.token = event.divisions.get(), event.people.get(name=name).token
        self.number = NAMES.index(name) + 1
        self.game = self.now()
        self.get(f"{EVENT}me/{self.token}/")
        self.address = self.get(f"{EVENT}report/{self.game.id}/").url

    def now(self):
        return load(self.division).round(1).by_player[self.number]

    def send(self, a=None, b=None, page="", **more):
        data = {"score_a": a, "score_b": b} if a is not None else {}
        data |= {"version": self.game.version, **more}
        address = self.address + page
        return self.post(address, data, follow=True, headers={"Referer": address})

    def confirm(self, claim):
        headers = {"Referer": self.address}
        return self.post(self.address + "confirm/", {"claim": claim}, follow=True, headers=headers)


@pytest.fixture
def ines(event):
    return Phone(event, "Ines")


@pytest.fixture
def jory(event):
    return Phone(event, "Jory")


def claims(response):
    return re.findall(r'name="claim" value="(\w+)"', response.text)


def test_matching_reports_settle_the_game_once(event, ines, jory):
    assert "It counts once Jory agrees" in text_of(ines.send(410, 380))
    assert "Ines wins by 30" in text_of(jory.send(410, 380))
    assert "Ines wins by 30" in text_of(ines.send(410, 380))
    summaries = [str(change) for change in event.space.changes.order_by("number")]
    assert summaries[1:] == ["Ines reported a result", "Round 1: Ines 410, Jory 380"]
    assert pending(event) == []


@pytest.mark.django_db(transaction=True)
def test_matching_reports_sent_at_the_same_moment_settle_the_game_once(event, ines, jory):
    def send(phone):
        with closing(connection):
            return phone.send(410, 380).status_code

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(send, (ines, jory))) == [200, 200]
    assert (ines.now().scores(1), event.space.changes.count()) == ((410, 380), 3)


def test_undoing_a_confirmation_brings_the_first_report_back(event, ines, jory, desk):
    ines.send(410, 380)
    jory.send(410, 380)
    desk.post(reverse("undo", args=[event.slug, 3]))
    assert [claim.name for game in pending(event) for claim in game.claims] == ["Ines"]


def test_differing_reports_both_go_to_the_director_each_number_beside_a_name(ines, jory, desk):
    ines.send(410, 380)
    assert "Your reports differ" in text_of(jory.send(380, 410))
    queue = desk.get(EVENT + "reports/")
    assert "Ines says Ines 410 Jory 380" in text_of(queue)
    assert "Jory says Ines 380 Jory 410" in text_of(queue)
    assert ines.now().open
    desk.post(EVENT + "reports/", {"claim": claims(queue)[1]})
    assert ines.now().scores(1) == (380, 410)
    assert "Nothing is waiting" in text_of(desk.get(EVENT + "reports/"))


def test_only_the_accepted_result_of_a_disputed_game_counts(event, client, desk):
    nora, otis = Phone(event, "Nora"), Phone(event, "Otis")
    nora.send(450, 300)
    otis.send(310, 450)
    assert [(game.names, game.disputed) for game in pending(event)] == [(("Nora", "Otis"), True)]
    assert {row[2] for row in rows_of(client.get(EVENT + "standings/"))} == {"0"}
    assert "450" not in text_of(client.get(EVENT + "pairings/"))
    assert "Otis reported, not settled" in text_of(desk.get(EVENT + "d/1/round/2/pair/"))
    record_result(nora.division, COMMAND_LINE, nora.game.id, nora.game.version, Result(300, 450))
    assert pending(event) == []
    assert rows_of(client.get(EVENT + "standings/"))[0][1:5] == ["Otis", "1", "0", "+150"]
    assert "This game has a result already" in text_of(nora.send(450, 300))
    assert nora.now().scores(3) == (300, 450)


def test_the_opponent_confirms_final_racks_and_the_start_with_one_press(ines, jory):
    racks = {"went_out": "a", "before_a": 380, "before_b": 350, "rack_b": "qi", "started": "b"}
    ines.send(page="racks/", **racks)
    assert "Check the result" in text_of(jory.get(EVENT))
    jory.confirm(claims(jory.get(jory.address))[0])
    game = ines.now()
    assert (game.scores(1), game.source, game.started) == ((402, 350), Source.RACKS, Start.B)


def test_nobody_confirms_their_own_report(event, ines):
    ines.send(410, 380)
    ines.send(410, 380)
    ines.confirm(pending(event)[0].claims[0].id)
    assert ines.now().open


def test_a_report_that_changed_after_it_was_read_is_not_confirmed(ines, jory):
    ines.send(410, 380)
    [read] = claims(jory.get(jory.address))
    ines.send(610, 380)
    assert "has just been changed" in text_of(jory.confirm(read))
    assert ines.now().open


def test_a_start_that_only_one_player_gives_is_not_kept(ines, jory):
    ines.send(410, 380, started="a")
    assert "Your reports differ" in text_of(jory.send(410, 380, started="b"))
    jory.send(410, 380)
    assert (ines.now().played, ines.now().started) == (True, Start.UNKNOWN)


def test_nobody_can_report_another_s_game(event, ines):
    nora = Phone(event, "Nora")
    nora.send(450, 300)
    assert "The code on your slip" in text_of(ines.get(f"{EVENT}report/{nora.game.id}/"))
    assert "has just been changed" in text_of(ines.confirm(pending(event)[0].claims[0].id))
    for key in (game_key(ines.token, nora.game.id), game_key(ines.token, ines.game.id)):
        ines.address = f"{EVENT}report/{nora.game.id}/{key}/"
        assert ines.send(450, 300).status_code == 404
    assert nora.now().open


def test_picking_a_name_gives_no_right_to_report(ines, client):
    client.get(EVENT + "d/1/p/1/me/")
    assert ines.token not in client.get(EVENT).text
    assert "The code on your slip" in text_of(client.get(f"{EVENT}report/{ines.game.id}/"))


def test_a_report_lapses_when_other_players_sit_down(event, ines):
    ines.send(410, 380)
    other = load(ines.division).round(1).by_player[3]
    swapped = Round(1, (replace(ines.game, b=3), replace(other, a=2)))
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.with_round(swapped))
    assert pending(event) == []
    assert "is now Ines against Nora" in text_of(ines.send(410, 380))


def test_the_code_on_a_slip_opens_that_player_s_report_however_it_is_typed(ines, desk, client):
    code = re.search(r'class="code">(.*?)<', desk.get(EVENT + "print/codes/").text)[1]
    for typed in (code, code.lower().replace("-", " "), code.replace("O", "0").replace("I", "1")):
        assert client.post(EVENT + "report/", {"code": typed}).url == ines.address
    for typed in (code[:-1], "ñandú", "-"):
        assert "No game that is" in text_of(client.post(EVENT + "report/", {"code": typed}))


def test_the_slip_that_both_players_see_holds_no_code(ines, desk):
    key = game_key(ines.token, ines.game.id)
    slips = desk.get(EVENT + "print/slips/").text
    assert slip_code(key) not in slips
    assert "<svg" not in slips


def test_guessing_codes_shuts_out_neither_other_addresses_nor_links(event, ines, client):
    for _ in range(WRONG_CODES.tries):
        WRONG_CODES.spend(event.pk, "127.0.0.1")
    code = {"code": slip_code(game_key(ines.token, ines.game.id))}
    assert "Too many wrong codes" in text_of(client.post(EVENT + "report/", code))
    assert client.post(EVENT + "report/", code, REMOTE_ADDR="127.0.0.2").url == ines.address
    assert "It counts once Jory agrees" in text_of(ines.send(410, 380))


def test_a_draft_cannot_be_reported(event, ines, client):
    draft = Game(1, 3)
    round_ = Round(2, (draft,), published=False)
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.with_round(round_))
    key = game_key(ines.token, draft.id)
    assert client.get(f"{EVENT}report/{draft.id}/{key}/").status_code == 404


def test_a_new_link_ends_the_old_one(ines, desk):
    assert ines.token in desk.get(EVENT + "d/1/p/1/link/").text
    assert ines.token not in desk.get(EVENT + "links/").text
    desk.post(EVENT + "d/1/p/1/link/")
    assert ines.get(ines.address).status_code == 404
    assert ines.get(f"{EVENT}me/{ines.token}/").status_code == 404


def test_players_check_themselves_in(make_event, client):
    division = make_event(field(3), players_check_in=True).divisions.get()
    assert "Who are you?" in text_of(client.post(EVENT + "here/", follow=True))
    assert "Check in" in text_of(client.get(EVENT + "d/1/p/2/me/", follow=True))
    assert "You are checked in" in text_of(client.post(EVENT + "here/", follow=True))
    assert [p.name for p in load(division).players if p.checked_in] == ["Bram Birch"]


def test_nothing_is_taken_unless_the_director_allows_it(event, ines):
    Event.objects.update(players_report=False, players_check_in=False)
    assert "the desk enters the results" in ines.send(410, 380).text
    ines.post(EVENT + "here/")
    assert event.space.changes.count() == 1


def test_the_queue_takes_one_query_however_long(event, django_assert_num_queries):
    Phone(event, "Ines").send(400, 300)
    Phone(event, "Otis").send(400, 300)
    with django_assert_num_queries(1):
        assert [game.game.table for game in pending(event)] == [1, 2]
