"""Games that are paired again keep their slips, and drafts follow the tables of the whole room."""

import re

import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tests.pages import text_of
from tests.tournament.pairing.rounds import changed, planned
from tests.tournament.views.test_tables_and_schedule import BY_HAND, EVENT, confirm, tables
from tournament.core.plan import FixedPairing
from tournament.core.results import Result
from tournament.formats.enrolment import Choices, missed_by_division, placings
from tournament.formats.sheets.players.roster import Entrant
from tournament.pairing import basis, by_hand, table_notes
from tournament.pairing.engine import pair_round
from tournament.services import rounds
from tournament.services.roster import enrol
from tournament.services.self_reports import pending, send_report
from tournament.services.undo import undo
from tournament.storage.load import load
from tournament.storage.save import edit


def alter(division, function, *args, **values):
    edit(division, COMMAND_LINE, phrase("Edited"), lambda d: function(d, *args, **values))


def save_tables(desk, position, listed):
    data = {"options": "", "options-tables": listed, "options-seed": 0}
    data["options-gibson_spreads"] = "500, 800"
    return text_of(desk.post(f"{EVENT}d/{position}/plan/", data, follow=True))


def seat_of(division, player):
    game = load(division).round(1).by_player[player]
    return game.id, game.players, game.table, game.assigned


@pytest.mark.parametrize("first", [(7, 8), (7, 8, 400, 300)])
def test_a_game_that_is_paired_again_keeps_its_row_and_lost_reports_are_named(
    desk, make_event, first
):
    wished = planned(field(8), fixed=(FixedPairing(1, 1, 2), FixedPairing(1, 3, 5)))
    event = make_event(with_rounds(wished, [first, (3, 4), (5, 6), (2, 1)]))
    division = event.divisions.get()
    for player in (1, 3):
        game, entry = load(division).round(1).by_player[player], division.entries.get(number=player)
        send_report(entry, COMMAND_LINE, game.id, game.version, Result(400, 300))
    before = seat_of(division, 1)
    shown = confirm(desk, "pair-again", round=1)
    assert re.findall(r"the result that (\w+)", shown) == ["Cleo"]
    assert (seat_of(division, 1), sorted(tables(division))) == (before, [1, 2, 3, 4])
    assert [game.game_id for game in pending(event)] == [before[0]]


def test_a_game_that_is_split_and_paired_with_the_rest_keeps_its_row(desk, make_event):
    division = make_event(with_rounds(field(4), [(3, 4), (2, 1)])).divisions.get()
    before = seat_of(division, 1)
    desk.post(BY_HAND, {"split": before[0]})
    desk.post(BY_HAND, {"rest": ""})
    assert seat_of(division, 1) == before


def test_drafts_do_not_keep_each_other_from_their_lists(desk, make_event):
    event = make_event(field(8), field(8, name="B"))
    a, b = event.divisions.all()
    rounds.pair(a, COMMAND_LINE, 1)
    alter(b, planned, tables=(1, 2, 3, 4))
    rounds.pair(b, COMMAND_LINE, 1)
    alter(a, planned, tables=(5, 6, 7, 8))
    assert (tables(a), tables(b)) == ([5, 6, 7, 8], [1, 2, 3, 4])
    alter(b, changed, 1, table=5)
    assert (tables(a), seat_of(b, 1)[2]) == ([6, 7, 8, 9], 5)
    assert [basis.changes(load(d), load(d).round(1)) for d in (a, b)] == [[], []]
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    assert (tables(a), tables(b)) == ([5, 6, 7, 8], [1, 2, 3, 4])


def test_a_draft_keeps_its_order_on_a_list_that_runs_downwards(make_event):
    event = make_event(pair_round(planned(field(6), tables=(9, 8, 7))), field(2, name="B"))
    a, b = event.divisions.all()
    alter(b, planned, tables=(1,))
    assert seat_of(a, 1)[2] == 9
    alter(a, planned, tables=(4, 5, 6))
    assert seat_of(a, 1)[2] == 4


def test_every_listed_table_has_one_sign(desk, make_event):
    make_event(field(6), changed(field(6, name="B"), 1, table=1))
    desk.post(EVENT + "desk/tables/")
    parts = desk.get(EVENT + "print/signs/").context["parts"]
    assert [part.tables() for part in parts] == [[2, 3, 4], [1, 5, 6, 7, 8]]


def test_own_tables_with_games_out_says_so_and_each_clash_is_told_once(desk, make_event):
    make_event(*(with_rounds(field(4, name=name), [(1, 2), (3, 4)]) for name in "AB"))
    assert "Published games stay" in text_of(desk.post(EVENT + "desk/tables/", follow=True))
    assert text_of(desk.get(EVENT + "check/")).count("share table") == 2


def test_a_list_that_overlaps_another_says_so(desk, make_event):
    make_event(planned(field(8), tables=(1, 2, 3, 4)), field(8, name="B"))
    assert "Table 4 is also listed by division A" in save_tables(desk, 2, "4-7")
    assert "also listed" not in save_tables(desk, 2, "5-8")


def test_a_fixed_table_that_published_games_miss_names_the_rounds_to_come():
    division = changed(with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2)]), 1, table=9)
    note, first = table_notes.seated_elsewhere(division, division.by_number[1])
    assert first == 2
    assert "Ada Alder is not at table 9 in these rounds: 2." in note
    assert table_notes.seated_elsewhere(division, division.by_number[2]) is None


def test_a_draft_names_its_unpaired_players(desk, make_event):
    make_event(by_hand.unseat(pair_round(field(2)), 1, [1]))
    page = text_of(desk.get(EVENT + "d/1/round/1/"))
    assert "no game or bye in this round: Ada Alder, Bram Birch." in page


def test_an_out_of_date_draft_leads_to_pairing_it_again(desk, make_event):
    make_event(changed(pair_round(field(4)), 1, rating=5))
    page = desk.get(EVENT + "d/1/round/1/").text
    assert re.findall(r'<button[^>]*"primary"[^>]*>\s*(\w+)', page) == ["Pair"]


def test_a_roster_s_newcomers_play_in_rounds_that_have_not_begun(make_event):
    event = make_event(pair_round(with_rounds(field(4), [(1, 2), (3, 4)])))
    division, new = (
        event.divisions.get(),
        [Entrant(place="", name="Zed Late"), Entrant(place="", name="Yan Later")],
    )
    stored = [load(division)]
    assert missed_by_division(stored, placings(stored, new, Choices()))["A"] == (
        "A new player loses round 1 by forfeit (−50). "
        "A new player gets a game or a bye in each paired round from round 2."
    )
    enrol(event, COMMAND_LINE, new, Choices())
    assert [r.by_player[5].opponent(5) for r in load(division).rounds] == [None, 6]
