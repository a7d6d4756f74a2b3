"""Notable words, from the desk, from the players and from a record, to the pages that show them."""

import json
from dataclasses import replace
from functools import reduce
from io import BytesIO

import pytest
from django.test import Client
from openpyxl import load_workbook

from games.rules import Game
from games.rules.profiles import NASPA
from lexicon.lists import add_list
from lexicon.models import Ruling
from lexicon.packing import pack
from lexicon.tiles import ENGLISH, TILE_SETS
from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, in_playoff, played, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.best_words import best_words, listed, standing_words
from tournament.core.results import Result
from tournament.core.self_reports import game_key, slip_code
from tournament.core.snapshot import Start
from tournament.formats.workbook import write_workbook
from tournament.mishaps import corrections, preview
from tournament.models import Pairing
from tournament.services import records
from tournament.services.archive import dump_event, import_archive
from tournament.services.results import record_result
from tournament.services.self_reports import pending
from tournament.services.settings import update_division
from tournament.services.words import word_claims
from tournament.storage.load import load, load_event
from tournament.storage.save import edit

EVENT = "/e/maple-open/"
WORDS = ["QUIXOTIC", "ZAX", "QI", "RETAINS", "AH"]
# Ada's bingo stands. Bram's is challenged off, and his best play is then AH.
TURNS = [
    "8D RETAINS",
    "9H EOUVWLD",
    "--",
    "-",
    "7G AH",
    "J8 SAFE",
    *"------",
    "= EIOUSTA / BCDEFGI",
]


class Table:
    """The first game of round 1, between Ada and Bram."""

    def __init__(self, event, desk):
        self.event, self.desk, self.division = event, desk, event.divisions.first()
        self.id = self.game.id
        self.page = f"{EVENT}d/1/game/{self.id}/"

    @property
    def game(self):
        return load(self.division).round(1).games[0]

    @property
    def words(self):
        return listed(standing_words(self.game))

    @property
    def winners(self):
        return [(each.player, each.word.word) for each in best_words(load(self.division))]

    def enter(self, a=400, b=300, **words):
        data = {"score_a": a, "score_b": b, "version": self.game.version, **words}
        return self.desk.post(self.page, data, follow=True)

    def add(self, **data):
        page = self.page + "words/"
        return self.desk.post(page, data, follow=True, headers={"Referer": page})

    def key(self, number):
        return game_key(self.division.entries.get(number=number).person.token, self.id)

    def phone(self, number, page, **data):
        address = f"{EVENT}report/{self.id}/{self.key(number)}/{page}/"
        return Client().post(address, data, follow=True, headers={"Referer": address})

    def report(self, number, **words):
        scores = {"score_a": 400, "score_b": 300, "version": self.game.version}
        return self.phone(number, "scores", **scores, **words)


@pytest.fixture
def word_list(director):
    return add_list("Short", pack(WORDS), ENGLISH, COMMAND_LINE, director)


@pytest.fixture(params=[False, True], ids=["tournament", "club"])
def table(request, make_event, desk, word_list):
    division = with_rounds(field(4), [(1, 2), (3, 4)])
    options = {"word_list": word_list, "players_report": True, "club": request.param}
    return Table(make_event(division, **options), desk)


def test_words_go_in_with_the_scores_and_outlast_a_correction(table):
    table.enter(words_a="QUIxOTIC 131", words_b="zax 62")
    table.enter(410, 300)
    table.enter(410, 300, words_b="QI 22")
    assert table.words == "QUIxOTIC 131, ZAX 62, QI 22"
    assert table.winners == [(1, "QUIxOTIC"), (2, "ZAX"), (2, "QI")]
    assert "Bram Birch played QI 22" in text_of(table.desk.get(EVENT + "history/"))


def test_words_go_in_with_final_racks(table):
    racks = {"went_out": "a", "before_a": 400, "before_b": 300, "rack_b": "Q", "words_a": "ZAX 62"}
    table.desk.post(table.page + "racks/", {"version": table.game.version, **racks})
    assert (table.game.score_a, table.words) == (420, "ZAX 62")


@pytest.mark.parametrize("typed", ["ZAX 401", "ZAX", "Z 10"])
def test_a_bad_word_saves_nothing_and_keeps_what_was_typed(table, typed):
    page = table.enter(words_a=typed)
    assert table.game.open
    assert b"errorlist" in page.content
    assert forms_of(page)[0].values["words_a"] == [typed]


def test_a_phony_is_said_at_once_and_follows_the_word_list(table, director):
    said = text_of(table.enter(words_a="XAZ 99, ZAX 62"))
    assert "Not in Short: XAZ* 99." in said
    assert table.winners == [(1, "ZAX")]
    assert not Ruling.objects.exists()
    assert "verdict" not in json.dumps(Pairing.objects.get(pk=table.id).words)
    other = add_list("Other", pack(["XAZ"]), ENGLISH, COMMAND_LINE, director)
    update_division(table.division, COMMAND_LINE, lambda stored: {"word_list": other})
    assert table.words == "XAZ 99, ZAX* 62"
    assert "ZAX* 62" in text_of(Client().get(EVENT + "d/1/p/1/"))


def test_with_no_word_list_a_word_is_unchecked(make_event, desk):
    french = field(2, profile=replace(NASPA, tiles=TILE_SETS["french"]))
    table = Table(make_event(with_rounds(french, [(1, 2)])), desk)
    assert "no word list" in text_of(table.enter(words_a="zèbre 40, XAZ* 99"))
    assert table.winners == [(1, "ZEBRE")]
    assert "unchecked" in text_of(Client().get(EVENT + "d/1/words/"))


def test_two_desks_lose_nothing_and_a_word_is_removed_once(table):
    table.enter()
    table.add(words_a="ZAX 62")
    table.add(words_a="QI 22, ZAX 62")
    assert "already, for 62" in text_of(table.add(words_a="ZAX 26"))
    zax = table.game.words[0].id
    table.add(remove=zax)
    assert "look again" in text_of(table.add(remove=zax))
    assert table.words == "QI 22"


def test_clearing_takes_only_the_words_that_were_seen_and_undo_brings_them_back(table):
    table.enter(words_a="ZAX 62")
    stale = forms_of(table.desk.get(table.page))[1]
    table.add(words_b="QI 22")
    table.desk.post(stale.action, stale.values)
    assert table.game.played
    fresh = forms_of(table.desk.get(table.page))[1]
    table.desk.post(fresh.action, fresh.values)
    assert (table.game.open, table.game.words) == (True, ())
    table.desk.post(f"{EVENT}history/{table.event.space.changes.latest('number').number}/undo/")
    assert table.words == "ZAX 62, QI 22"


def test_swapped_scores_leave_each_word_with_its_player(table):
    table.enter(words_a="ZAX 62")
    old = load(table.division)
    (told,) = preview.differences(old, corrections.swap_scores(old, 1, 1))
    assert "Ada Alder 300" in told.now[0]
    assert "Ada Alder played ZAX 62" in told.now[0]


def test_an_archive_keeps_the_words(table, director):
    table.enter(words_a="ZAX 62, XAZ 99")
    copy = import_archive(dump_event(table.event), COMMAND_LINE, director)[0]
    assert load(copy.divisions.get()).round(1).games[0].words == table.game.words


def test_reports_with_other_words_agree_and_only_the_common_word_counts(table):
    waiting = text_of(table.report(1, words_a="QUIXOTIC 131, XAZ 99", words_b="ZAX 62"))
    assert "XAZ 99" in waiting
    assert "XAZ*" not in waiting
    table.report(2, words_b="ZAX 62")
    assert (table.game.score_a, table.words) == (400, "ZAX 62")
    assert [claim.word.word for claim in word_claims(table.event)] == ["QUIXOTIC", "XAZ"]
    assert "2 claimed words" in text_of(table.desk.get(EVENT + "results/"))
    assert "QUIXOTIC" not in text_of(Client().get(EVENT + "d/1/words/"))
    table.add(accept=word_claims(table.event)[0].word.id)
    assert table.winners == [(1, "QUIXOTIC"), (2, "ZAX")]


@pytest.mark.parametrize("by", ["opponent", "desk"])
def test_an_accepted_report_brings_its_words(table, by):
    table.report(1, words_a="ZAX 62")
    claim = pending(table.event)[0].claims[0].id
    if by == "desk":
        table.desk.post(EVENT + "reports/", {"claim": claim})
    else:
        table.phone(2, "confirm", claim=claim)
    assert (table.words, word_claims(table.event)) == ("ZAX 62", [])


def test_a_slip_that_overtakes_a_report_leaves_its_words_as_claims(table):
    table.report(1, words_a="ZAX 62")
    table.enter()
    assert (table.words, len(word_claims(table.event))) == ("", 1)


def test_a_later_claim_needs_the_opponent(table):
    table.enter()
    assert "Not in Short: XAZ* 99" in text_of(table.phone(1, "words", words_a="ZAX 62, XAZ 99"))
    zax, xaz = (word.id for word in table.game.words)
    table.phone(1, "words", accept=zax)
    table.phone(2, "words", remove=zax)
    table.phone(1, "words", remove=xaz)
    assert (table.words, len(table.game.words)) == ("", 1)
    table.phone(2, "words", accept=zax)
    table.phone(1, "words", remove=table.game.words[0].id)
    assert table.winners == [(1, "ZAX")]


def test_a_player_with_a_game_out_learns_no_verdict(table):
    table.enter()
    edit(table.division, COMMAND_LINE, phrase("Paired"), lambda d: with_rounds(d, [(1, 3), (2, 4)]))
    good = text_of(table.phone(1, "words", words_a="ZAX 62"))
    table.phone(1, "words", remove=table.game.words[0].id)
    bad = text_of(table.phone(1, "words", words_a="XAZ 62"))
    assert bad == good.replace("ZAX 62 not", "XAZ 62 not")
    table.phone(2, "words", accept=table.game.words[0].id)
    assert table.words == ""
    assert "its player has a game out" in text_of(table.desk.get(EVENT + "reports/"))


def test_the_slips_code_opens_the_words_of_its_finished_game(table):
    table.enter()
    page = Client().post(f"{EVENT}report/{table.id}/?words", {"code": slip_code(table.key(2))})
    assert page.url.endswith(f"{table.key(2)}/words/")


def record(table, turns=TURNS):
    game = reduce(Game.play, turns, Game(("one", "two")))
    records.begin_record(table.division, COMMAND_LINE, table.id, Start.A, game)


def annotate(table, **data):
    version = Pairing.objects.get(pk=table.id).record.version
    answer = table.desk.post(f"{EVENT}d/1/records/{table.id}/", {"version": version, **data})
    assert answer.json()["saved"]


def test_a_record_gives_its_words_and_keeps_them_in_step(table):
    record(table)
    assert table.winners == [(1, "RETAINS"), (2, "AH")]
    records.swap_seats(table.division, COMMAND_LINE, table.id)
    assert table.winners == [(2, "RETAINS"), (1, "AH")]
    table.add(words_b="QI 2")
    annotate(table, action="undo")
    assert (table.game.open, table.words, listed(table.game.words)) == (True, "", "QI 2")
    annotate(table, line=TURNS[-1])
    assert table.winners == [(2, "RETAINS"), (1, "AH"), (2, "QI")]
    record(table, TURNS[:1])
    assert table.winners == [(2, "QI")]


def test_the_history_names_the_game_whose_words_followed_its_record(table):
    table.enter()
    record(table, TURNS[:-1])
    annotate(table, line=TURNS[-1])
    said = str(table.event.space.changes.latest("number"))
    assert said == "Round 1: the words of Ada Alder and Bram Birch followed their record"


def test_a_record_taken_off_takes_its_words_along(table):
    record_result(table.division, COMMAND_LINE, table.id, table.game.version, Result(400, 300))
    record(table)
    assert len(table.winners) == 2
    records.take_off(table.division, COMMAND_LINE, table.id)
    assert table.game.words == ()


def test_the_public_sees_the_words(table):
    table.enter(words_a="QUIxOTIC 131", words_b="XAZ 140")
    public = Client()
    best = text_of(public.get(EVENT + "d/1/words/"))
    assert "High word QUIxOTIC" in best
    assert "XAZ* 140 Bram Birch" in best
    assert "QUIxOTIC 131" in text_of(public.get(EVENT + "pairings/"))
    (result,) = public.get("/api/v1/events/maple-open/divisions/1/results").json()["results"]
    words = {side["number"]: side["words"] for side in result["players"]}
    assert words[2] == [{"word": "XAZ", "score": 140, "verdict": "phony"}]
    book = load_workbook(BytesIO(write_workbook(load_event(table.event)).content))
    assert [row[1:4] for row in book["Words"].values][1:] == [
        ("XAZ*", 140, "Bram Birch"),
        ("QUIxOTIC", 131, "Ada Alder"),
    ]


def test_a_playoff_game_has_words_of_its_own(make_event, desk, word_list):
    division = in_playoff(played(4, 2, length=2), (1,), [(1, 2, 400, 300)])
    event = make_event(division, word_list=word_list)
    playoff = event.divisions.last()
    game = load(playoff).round(1).games[0]
    desk.post(f"{EVENT}d/{playoff.position}/game/{game.id}/words/", {"words_b": "ZAX 62, XAZ 70"})
    assert best_words(load(playoff.source)) == []
    page = text_of(Client().get(EVENT + "d/1/words/"))
    assert f"XAZ* 70 {division.playoff.by_number[2].name}" in page
    book = load_workbook(BytesIO(write_workbook(load_event(event)).content))
    assert [(row[0], row[4]) for row in book["Words"].values][1:] == [("A", "Final")] * 2
