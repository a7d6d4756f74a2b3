from dataclasses import replace

import pytest

from games.rules.profiles import PROFILES
from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Player, Source, Start
from tournament.mishaps.corrections import correct_score, record_starter
from tournament.services.self_reports import pending, send_report
from tournament.storage.load import load
from tournament.storage.save import edit


class Table:
    """Ada against Bram, not yet played."""

    def __init__(self, client, event):
        self.client, self.event = client, event
        self.version = self.game.version
        self.url = f"/e/maple-open/d/1/game/{self.game.id}/"

    @property
    def game(self):
        return load(self.event.divisions.get()).round(1).games[0]

    def edit(self, function):
        edit(self.event.divisions.get(), COMMAND_LINE, phrase("Entered a result"), function)

    def report(self, player, result):
        entry = self.event.divisions.get().entries.get(number=player)
        send_report(entry, COMMAND_LINE, self.game.id, self.version, result)

    def send(self, path="", headers=None, **data):
        data = {"version": self.version, **data}
        return self.client.post(self.url + path, data, follow=True, headers=headers)


@pytest.fixture
def table(desk, make_event):
    return Table(desk, make_event(with_rounds(field(4), [(1, 2), (3, 4)])))


ENDING = {"before_a": 380, "before_b": 350, "went_out": "a", "rack_b": "q i"}


def test_a_slip_is_read_back(table):
    answer = table.send("slip/", score_a=380, score_b=427, started="b").json()
    assert answer == {
        "saved": True,
        "message": "Bram Birch wins by 47: 427 to 380 against Ada Alder",
        "totals": "After round 1: Bram Birch 1–0, +47; Ada Alder 0–1, −47",
    }
    assert (table.game.scores(1), table.game.started) == ((380, 427), Start.B)


@pytest.mark.parametrize(("posted", "left"), [(Start.RULE, Start.UNKNOWN), (Start.A, Start.B)])
def test_the_winner_of_a_real_draw_goes_with_a_result_that_is_taken_away(table, posted, left):
    game = replace(table.game, assigned=posted)
    table.edit(lambda division: division.with_game(1, game))
    table.send("slip/", score_a=380, score_b=427, started="b")
    table.send("clear/", version=table.game.version)
    assert (table.game.open, table.game.started) == (True, left)


def test_a_correction_to_a_result_that_was_taken_away_is_told_so(table):
    table.send("slip/", score_a=380, score_b=427)
    seen = table.game.version
    table.send("clear/", version=seen)
    assert "Bram Birch, with no result" in table.send(score_a=381, score_b=427, version=seen).text
    assert table.game.open


def test_a_tie_is_a_result(table):
    assert "tie, 400 to 400" in table.send("slip/", score_a=400, score_b=400).json()["message"]


def test_a_blank_score_is_refused_and_a_freak_one_is_questioned(table):
    assert "needs both scores" in table.send(score_a=350, score_b="").text
    assert "Are you sure?" in table.send(score_a=-6, score_b=-10).text
    assert table.game.open
    table.send(score_a=-6, score_b=-10, sure="on")
    assert table.game.scores(1) == (-6, -10)


def test_a_slip_sent_again_after_a_correction_changes_nothing(table):
    slip = {"score_a": 400, "score_b": 300, "key": "one"}
    table.send("slip/", **slip)
    table.send("slip/", score_a=300, score_b=400, version=table.game.version)
    assert table.send("slip/", **slip).json()["saved"]
    assert table.game.scores(1) == (300, 400)
    assert table.event.space.changes.count() == 3


def test_the_second_of_two_editors_sees_the_first_entry_before_replacing_it(table):
    table.send(score_a=400, score_b=300)
    page = table.send(score_a=300, score_b=400)
    assert "Not saved: somebody has just entered this game. Ada Alder wins by 100" in page.text
    assert table.game.scores(1) == (400, 300)
    table.send(score_a=300, score_b=400, version=page.context["form"]["version"].value())
    assert table.game.scores(1) == (300, 400)


def test_two_who_enter_the_same_slip_do_not_conflict(table):
    for key in "ab":
        assert table.send("slip/", score_a=400, score_b=300, key=key).json()["saved"]
    assert table.event.space.changes.count() == 2


def test_a_result_can_be_taken_away(table):
    table.send(score_a=400, score_b=300)
    table.send("clear/", version=table.game.version)
    assert table.game.open


@pytest.mark.parametrize(
    ("rules", "typed", "final"),
    [
        ("naspa", {}, (402, 350)),
        ("home", {}, (391, 339)),
        ("naspa", {"went_out": "nobody", "rack_a": "VU", "rack_b": "Q"}, (375, 340)),
        ("naspa", {"overtime_b": "1:01"}, (402, 330)),
        ("naspa", {"overtime_b": "0:00", "overtime_a": "0:01"}, (392, 350)),
        ("fise", {"rack_b": "chñ"}, (393, 337)),
    ],
)
def test_final_racks(desk, make_event, rules, typed, final):
    table = Table(desk, make_event(with_rounds(field(2, profile=PROFILES[rules]), [(1, 2)])))
    table.send("racks/", **ENDING | typed)
    game = table.game
    assert (game.scores(1), game.source, game.racks.before) == (final, Source.RACKS, (380, 350))
    kept = desk.get(table.url + "racks/").context["form"].initial
    table.send("racks/", **kept | {"started": ""})
    assert table.game == game


def test_the_sum_shows_without_saving(table):
    assert "402" in table.send("racks/", {"HX-Request": "true"}, **ENDING).text
    assert table.game.open


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"rack_b": "QQ"}, "the set has only 1"),
        ({"rack_b": "AEIOUAEI"}, "seven tiles, not 8"),
        ({"rack_b": "A1"}, "has no “1”"),
        ({"rack_b": ""}, "Type the tiles left"),
        ({"rack_a": "E"}, "went out has no tiles"),
        ({"overtime_a": "1:75"}, "minutes and seconds"),
    ],
)
def test_an_impossible_ending_is_refused_with_its_reason(table, typed, reason):
    assert reason in table.send("racks/", **ENDING | typed).text
    assert table.game.open


def test_namesakes_are_told_apart_at_the_desk(desk, make_event):
    twins = field(0).with_players(Player(1, "Lena Birch", 1500), Player(2, "Lena Birch", 900))
    table = Table(desk, make_event(with_rounds(twins, [(1, 2)])))
    assert "Lena Birch (900)" in desk.get("/e/maple-open/results/").text
    assert (
        "Lena Birch (900) wins" in table.send("slip/", score_a=300, score_b=400).json()["message"]
    )


def test_another_desk_does_not_change_the_starter_unasked(table):
    slip = {"score_a": 420, "score_b": 380}
    table.send("slip/", **slip, started="a")
    answer = table.send("slip/", **slip, started="b").json()
    assert (answer["saved"], table.game.started) == (False, Start.A)
    assert "Ada Alder started." in answer["message"]
    assert table.send("slip/", **slip).json()["saved"]
    assert table.game.started is Start.A
    table.send("slip/", **slip, started="b", version=answer["version"])
    assert table.game.started is Start.B


def test_a_starter_can_be_added_to_the_same_scores(table):
    for started in ("", "b"):
        assert table.send("slip/", score_a=420, score_b=380, started=started).json()["saved"]
    assert str(table.event.space.changes.get(number=3)) == (
        "Round 1: Bram Birch started against Ada Alder"
    )


def test_a_starter_recorded_during_the_game_is_not_replaced_unseen(table):
    table.edit(lambda division: record_starter(division, 1, 1))
    slip = {"score_a": 420, "score_b": 380, "started": "b"}
    assert "Ada Alder started." in table.send(**slip, seen_started="unknown").text
    assert table.game.open
    table.send(**slip, seen_started="a")
    assert table.game.started is Start.B


def test_the_same_scores_typed_over_final_racks_keep_them(table):
    table.send("racks/", **ENDING)
    ending = table.game
    for version in (table.version, ending.version):
        assert table.send("slip/", score_a=402, score_b=350, version=version).json()["saved"]
        assert table.game == ending
    assert "It has final racks" in table.send("racks/", **ENDING | {"rack_b": "z e"}).text
    table.send("slip/", score_a=403, score_b=350, version=ending.version)
    assert (table.game.source, table.game.racks) == (Source.TYPED, None)


def test_the_same_scores_typed_over_a_recorded_game_keep_their_source(table):
    table.edit(lambda d: with_result(d, table.game.id, Result(402, 350, source=Source.RECORD)))
    table.send("slip/", score_a=402, score_b=350, version=table.game.version)
    assert table.game.source is Source.RECORD


def test_scores_are_not_offered_to_a_game_that_has_other_players_now(table):
    table.send(score_a=400, score_b=300)
    slip = {"score_a": 300, "score_b": 400}
    assert "version" in table.send("slip/", **slip, players="1:2").json()
    assert "version" not in table.send("slip/", **slip, players="1:3").json()


@pytest.mark.parametrize("as_mishap", [False, True])
def test_clearing_a_result_does_not_revive_reports(table, as_mishap):
    table.report(1, Result(500, 200))
    table.send(score_a=400, score_b=300)
    if as_mishap:
        table.edit(lambda division: correct_score(division, 1, 1, None))
    else:
        table.send("clear/", version=table.game.version)
    assert pending(table.event) == []
    table.report(2, Result(500, 200))
    assert table.game.open


def test_the_players_word_does_not_replace_the_starter_that_the_desk_recorded(table):
    table.edit(lambda division: record_starter(division, 1, 1))
    for player in (1, 2):
        table.report(player, Result(400, 300, Start.B))
    assert (table.game.played, table.game.started) == (True, Start.A)
