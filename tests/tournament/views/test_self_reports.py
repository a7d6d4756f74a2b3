import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Space
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tests.pages import rows_of, text_of, words
from tournament.core.results import Result
from tournament.core.self_reports import game_key, slip_code
from tournament.core.snapshot import PairingRow, Player, Round, Snapshot, Source, Start
from tournament.models import Event
from tournament.services.archive import dump_event, import_archive
from tournament.services.results import record_result
from tournament.services.self_reports import pending
from tournament.storage.load import load
from tournament.storage.save import edit
from tournament.views.self_reports import WRONG_CODES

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
        self.slip = self.address.removesuffix("scores/")

    def now(self):
        return load(self.division).round(1).by_player[self.number]

    def send(self, a=None, b=None, page="scores/", **more):
        data = {"score_a": a, "score_b": b} if a is not None else {}
        data |= {"version": self.game.version, **more}
        address = self.slip + page
        return self.post(address, data, follow=True, headers={"Referer": address})

    def confirm(self, claim):
        headers = {"Referer": self.address}
        return self.post(self.slip + "confirm/", {"claim": claim}, follow=True, headers=headers)


@pytest.fixture
def ines(event):
    return Phone(event, "Ines")


@pytest.fixture
def jory(event):
    return Phone(event, "Jory")


def claims(response):
    return re.findall(r'name="claim" value="(\w+)"', response.text)


def seen(response):
    return re.search(r'name="seen" value="(\w+)"', response.text)[1]


def notice(response):
    assert response.status_code == 404
    assert 'id="error"' in response.text
    return words(response.text)


def test_matching_reports_settle_the_game_once(event, ines, jory):
    assert "It counts once Jory agrees" in text_of(ines.send(410, 380))
    assert "Ines wins by 30" in text_of(jory.send(410, 380))
    assert "Ines wins by 30" in text_of(ines.send(410, 380))
    summaries = [str(change) for change in event.space.changes.order_by("number")]
    assert summaries[1:] == ["Ines reported a result", "Round 1: Ines 410, Jory 380"]
    assert pending(event) == []


def test_the_totals_are_read_back_before_and_after_a_report_counts(desk, ines, jory):
    totals = "After round 1 Ines 1–0 +30 Jory 0–1 −30"
    assert totals in text_of(ines.send(410, 380))
    assert totals in text_of(jory.get(jory.address))
    assert "After round 1 Jory 1–0 +10 Ines 0–1 −10" in text_of(jory.send(410, 420))
    queue = desk.get(EVENT + "reports/")
    assert totals in text_of(queue)
    accepted = desk.post(EVENT + "reports/", {"claim": claims(queue)[0]}, follow=True)
    assert "After round 1: Ines 1–0, +30; Jory 0–1, −30" in text_of(accepted)
    assert totals in text_of(jory.get(jory.address))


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
    assert "Otis reports differ" in text_of(desk.get(EVENT + "d/1/round/2/pair/"))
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
        ines.slip = f"{EVENT}report/{nora.game.id}/{key}/"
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
    draft = PairingRow(1, 3)
    round_ = Round(2, (draft,), published=False)
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.with_round(round_))
    key = game_key(ines.token, draft.id)
    assert client.get(f"{EVENT}report/{draft.id}/{key}/").status_code == 404


def test_a_new_link_ends_the_old_one(ines, desk):
    assert ines.token in desk.get(EVENT + "d/1/p/1/link/").text
    assert ines.token not in desk.get(EVENT + "links/").text
    desk.post(EVENT + "d/1/p/1/link/")
    assert "This code no longer works" in notice(ines.get(ines.address))
    assert "This private link no longer works" in notice(ines.get(f"{EVENT}me/{ines.token}/"))
    assert "has been replaced" in text_of(ines.get(f"{EVENT}report/{ines.game.id}/"))


def test_a_stale_tab_does_not_end_a_link_that_it_never_showed(event, desk):
    page = EVENT + "d/1/p/1/link/"
    form, tokens = {"seen": seen(desk.get(page))}, set()
    for _tab in range(2):
        desk.post(page, form)
        tokens.add(event.people.get(name="Ines").token)
    assert len(tokens) == 1


def test_a_slip_for_a_game_that_was_paired_again_says_so(ines, jory):
    other = load(ines.division).round(1).by_player[3]
    swapped = Round(1, (replace(ines.game, b=3), replace(other, a=2)))
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.with_round(swapped))
    assert "paired again or called off" in notice(jory.send(410, 380))
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.after(0))
    for address in (ines.address, f"{EVENT}report/{ines.game.id}/"):
        assert "paired again or called off" in notice(ines.get(address))


@pytest.mark.parametrize("way", ["who/", "d/1/p/3/me/", "slip", "code"])
def test_a_phone_that_is_passed_on_no_longer_speaks_for_its_last_owner(event, ines, way):
    nora = Phone(event, "Nora")
    if way == "code":
        ines.post(EVENT + "report/", {"code": slip_code(game_key(nora.token, nora.game.id))})
    else:
        ines.get(nora.slip if way == "slip" else EVENT + way)
    assert ines.cookies["private-link"].value == ""
    assert "The code on your slip" in text_of(ines.get(f"{EVENT}report/{ines.game.id}/"))
    assert "This page was Ines’s" in notice(ines.send(410, 380))
    assert "This page was Ines’s" in notice(ines.confirm("any"))
    assert "This page was Ines’s" in notice(ines.get(ines.address))  # Back, or a reload
    assert "This page was Ines’s" in notice(ines.send(410, 380, page=""))
    assert pending(event) == []
    assert "You are Ines" in text_of(ines.get(ines.slip, follow=True))  # she scans her slip
    assert "It counts once Jory agrees" in text_of(ines.send(410, 380))


def test_a_slip_s_address_shows_no_page_that_back_could_return_to(ines):
    assert ines.get(ines.slip).url == ines.address
    assert not ines.get(ines.address).cookies.keys() & {"player", "private-link"}
    assert "It counts once Jory agrees" in text_of(ines.send(410, 380, page=""))


def test_the_title_the_boxes_and_the_reports_have_the_starter_first(ines):
    game = replace(ines.game, assigned=Start.B)
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.with_game(1, game))
    page = ines.send(410, 380)
    assert "Jory against Ines" in text_of(page)
    assert "Jory 380 Ines 410" in text_of(page)
    assert re.findall(r'name="score_(.)"', page.text) == ["b", "a"]


def test_a_link_that_is_not_the_picked_player_s_counts_for_nothing(event, ines):
    ines.cookies["player"] = event.people.get(name="Jory").pk
    assert "The code on your slip" in text_of(ines.get(f"{EVENT}report/{ines.game.id}/"))


def test_a_phone_keeps_its_link_while_it_stays_its_owner_s(ines):
    ines.get(EVENT + "d/1/p/1/me/")
    ines.get(ines.slip)
    ines.get(EVENT + "who/", headers={"X-Live": "1"})
    assert ines.get(f"{EVENT}report/{ines.game.id}/").url == ines.address


def test_a_check_in_tab_left_open_does_not_check_in_the_next_owner(ines):
    form = {"seen": seen(ines.get(EVENT + "here/"))}
    ines.get(EVENT + "d/1/p/3/me/")
    page = ines.post(EVENT + "here/", form, follow=True, headers={"Referer": EVENT + "here/"})
    assert "Nobody was checked in" in text_of(page)
    assert not any(player.checked_in for player in load(ines.division).players)


def moved(event):
    """The event after its backup has been imported on another laptop."""
    archive, owner = dump_event(event), event.space.owner
    Space.objects.filter(pk=event.space_id).delete()
    return import_archive(archive, COMMAND_LINE, owner).event


def test_slips_and_links_outlast_moves_to_other_laptops(event, ines, jory, desk, client):
    slips = desk.get(EVENT + "print/codes/").text
    event = moved(moved(event))
    assert desk.get(EVENT + "print/codes/").text == slips
    code = slip_code(game_key(ines.token, ines.game.id))
    assert client.post(EVENT + "report/", {"code": code}).url == ines.address
    game = load(event.divisions.get()).round(1).by_player[1]
    assert game.id != ines.game.id
    assert f"report/{game.id}/" in ines.get(EVENT).text
    assert ines.get(f"{EVENT}report/{game.id}/").url == ines.address
    ines.send(410, 380)
    page = jory.get(jory.address)
    assert f'action="{jory.slip}confirm/"' in page.text
    assert "Ines wins by 30" in text_of(jory.confirm(claims(page)[0]))


def test_a_game_that_undo_brings_back_after_a_move_keeps_its_slips(event, ines, desk):
    edit(ines.division, COMMAND_LINE, phrase("A change"), lambda d: d.after(0))
    event = moved(event)
    desk.post(reverse("undo", args=[event.slug, 2]))
    assert "You are Ines" in text_of(ines.get(ines.address))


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


def test_the_queue_takes_two_queries_however_long(event, django_assert_num_queries):
    Phone(event, "Ines").send(400, 300)
    Phone(event, "Otis").send(400, 300)
    with django_assert_num_queries(2):
        assert [game.game.table for game in pending(event)] == [1, 2]
