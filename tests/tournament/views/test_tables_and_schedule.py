"""Tables and the schedule hold in the stored event, and stale pages replace nothing."""

import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tests.pages import text_of
from tests.tournament.pairing.rounds import changed, planned
from tournament.core.results import Result
from tournament.core.room import clashes
from tournament.core.roster import add_player
from tournament.core.snapshot import Player
from tournament.pairing.engine import pair_round
from tournament.pairing.schedule import schedule
from tournament.services import rounds
from tournament.services.results import record_result
from tournament.services.undo import undo
from tournament.storage.load import load, load_event, load_in_room
from tournament.storage.save import edit

EVENT = "/e/maple-open/"
PLAN, BY_HAND = EVENT + "d/1/plan/", EVENT + "d/1/round/1/by-hand/"
WHY = phrase("Edited")


def tables(division):
    return [game.table for game in load(division).rounds[-1].games if game.b]


def systems(division):
    return {entry.first: entry.system for entry in schedule(load(division))}


def seen(page, before):
    """What the form that holds the text `before` says it has shown."""
    return re.findall(r'name="seen" value="([^"]*)"', page.text.partition(before)[0])[-1]


def confirm(desk, key, **data):
    address = f"{EVENT}d/1/mishaps/{key}/"
    page = desk.post(address, data)
    desk.post(address, data | {"shown": re.search(r'name="shown" value="(\w+)"', page.text)[1]})
    return text_of(page)


@pytest.fixture
def crowded(make_event):
    """Two divisions that each need one table more than they list."""
    a, b = planned(field(6), tables=(1, 2)), planned(field(6, name="B"), tables=(3, 4))
    return list(make_event(a, b).divisions.all())


@pytest.fixture
def under_way(make_event):
    """Eight players and seven rounds, which is just a round robin, with round 1 published."""
    division = make_event(field(8, length=7)).divisions.get()
    rounds.pair(division, COMMAND_LINE, 1)
    rounds.publish(division, COMMAND_LINE, 1)
    return division


def test_an_action_that_saw_no_other_division_still_leaves_their_tables(crowded):
    stored = edit(crowded[0], COMMAND_LINE, WHY, pair_round)
    assert (tables(crowded[0]), load(crowded[0])) == ([1, 2, 5], stored)


def test_rounds_that_were_paired_at_the_same_moment_do_not_share_a_table(crowded):
    drafts = [pair_round(load_in_room(division)) for division in crowded]
    for division, draft in zip(crowded, drafts, strict=True):
        edit(division, COMMAND_LINE, WHY, lambda _old, draft=draft: draft)
    assert list(map(tables, crowded)) == [[1, 2, 5], [3, 4, 6]]


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_the_command_prints_the_tables_that_are_used(crowded, flags):
    call_command("pair", "maple-open", *flags, stdout=(out := StringIO()), stderr=StringIO())
    assert re.findall(r"^\w,(\d)", out.getvalue(), re.M) == list("125346")


def test_an_imported_clash_stays_takes_results_and_is_mended_from_the_check(desk, make_event):
    a = planned(with_rounds(field(4), [(1, 2), (3, 4)]), tables=(1, 2))
    b = planned(with_rounds(field(4, name="B"), [(1, 3), (2, 4)]), tables=(3, 4))
    event = make_event(a, b)
    division = event.divisions.get(name="B")
    game = load(division).round(1).games[1]
    record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 300))
    assert tables(division) == [1, 2]
    page, mend = desk.get(EVENT + "check/"), EVENT + "d/2/round/1/by-hand/"
    clash = "share table 1 with Ada Alder and Bram Birch (division A, round 1)."
    assert f"Round 1: Ada Alder and Cleo Cedar {clash}" in text_of(page)
    assert f'href="{mend}"' in page.text
    assert clash in text_of(desk.get(mend))
    desk.post(mend, {"a": 1, "b": 3})
    assert (tables(division), clashes(load_event(event).divisions)) == ([2, 3], [])


def test_a_fixed_table_that_is_not_kept_is_in_the_check_and_on_the_round_s_page(desk, make_event):
    make_event(changed(with_rounds(field(2), [(1, 2)]), 1, table=9))
    for page in ("check/", "d/1/round/1/", "d/1/round/1/by-hand/"):
        assert "not at their own table 9" in text_of(desk.get(EVENT + page))
    assert "The check found 1 thing" in text_of(desk.get(EVENT + "desk/"))


def test_a_result_reads_no_other_division(make_event):
    counts = []
    for names in ("A", "ABC"):
        event = make_event(*(with_rounds(field(2, name=name), [(1, 2)]) for name in names))
        division = event.divisions.first()
        game = load(division).round(1).games[0]
        with CaptureQueriesContext(connection) as queries:
            record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 300))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_drafts_move_when_each_division_gets_its_own_tables_and_back_with_undo(desk, make_event):
    event = make_event(pair_round(field(4)), pair_round(field(4, name="B")))
    desk.post(EVENT + "desk/tables/")
    assert list(map(tables, event.divisions.all())) == [[1, 2], [4, 5]]
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    assert list(map(tables, event.divisions.all())) == [[1, 2], [1, 2]]


def test_a_late_arrival_leaves_the_schedule_and_the_desk_offers_another(desk, under_way):
    preview = confirm(desk, "late", name="Zoë Wren")
    assert "will offer this one in its place: From round 2: Swiss; From round 6: Cont" in preview
    assert systems(under_way) == {1: "round-robin"}
    page = desk.get(EVENT + "desk/")
    assert "As it is From round 2: Round robin New proposal From round 2: Swiss" in text_of(page)
    desk.post(PLAN + "propose/", {"seen": seen(page, "New proposal")})
    assert systems(under_way) == {1: "swiss", 6: "contenders"}
    assert "New proposal" not in text_of(desk.get(EVENT + "desk/"))


def test_a_schedule_that_is_kept_is_not_asked_about_again(desk, under_way):
    confirm(desk, "late", name="Zoë Wren")
    desk.post(PLAN + "propose/", {"keep": ""})
    assert systems(under_way) == {1: "round-robin"}
    assert "New proposal" not in text_of(desk.get(PLAN))


def test_a_no_show_does_not_turn_swiss_into_a_round_robin(desk, make_event):
    division = make_event(
        with_rounds(field(9, length=7), [(1, 2), (3, 4), (5, 6), (7, 8), (9,)])
    ).divisions.get()
    confirm(desk, "no-show", player=1, round=1, forfeits="pair")
    assert load(division).by_number[1].withdrawn
    assert systems(division) == {1: "swiss", 6: "contenders"}


def test_the_proposal_follows_the_field_again_once_round_1_is_unpaired(desk, under_way):
    confirm(desk, "unpair", round=1)
    edit(under_way, COMMAND_LINE, WHY, lambda d: add_player(d, Player(0, "Zoë Wren")))
    assert systems(under_way) == {1: "swiss", 6: "contenders"}


@pytest.mark.parametrize(("keep", "closing"), [({}, 6), ({"keep_schedule": "on"}, 5)])
def test_a_new_length_changes_the_schedule_only_as_its_preview_says(
    desk, make_event, keep, closing
):
    division = make_event(played(20, 2, length=6)).divisions.get()
    preview = confirm(desk, "length", length=7, **keep)
    assert ("Now From round 6: Contenders" in preview) == (not keep)
    assert systems(division) == {1: "swiss", closing: "contenders"}


def test_a_length_changed_without_a_preview_leaves_the_schedule(desk, under_way):
    edit(under_way, COMMAND_LINE, WHY, lambda d: replace(d, length=6))
    assert systems(under_way) == {1: "round-robin"}
    assert "New proposal" in text_of(desk.get(PLAN))


def test_the_command_proposes_again_for_a_new_length(make_event):
    division = make_event(played(20, 4)).divisions.get()
    call_command("pair", "maple-open", "--rounds", "6", stdout=StringIO(), stderr=StringIO())
    assert load(division).round(5).system == "contenders"
    assert systems(division) == {1: "swiss", 5: "contenders"}


def test_stale_options_save_only_what_they_changed_and_ask_about_the_same_field(desk, under_way):
    shown = {"options": "", "options-gibson_spreads": "500, 700, 900, 1200", "options-seed": 0}
    shown["seen"] = seen(desk.get(PLAN), 'name="options"')
    desk.post(PLAN, shown | {"options-tables": "11-14"})
    desk.post(PLAN, shown | {"options-places": 2})
    page = desk.post(PLAN, shown | {"options-tables": "21-24"})
    assert "Somebody has just changed this to: 11-14" in text_of(page)
    plan = load(under_way).plan
    assert (plan.tables, plan.places) == ((11, 12, 13, 14), 2)


def test_a_stale_page_replaces_no_stage(desk, under_way):
    stage = {"stage": "", "stage-first": 5, "seen": seen(desk.get(PLAN), 'name="stage"')}
    desk.post(PLAN, stage | {"stage-system": "koth"})
    refused = desk.post(PLAN, stage | {"stage-system": "chew"})
    again = desk.post(PLAN + "propose/", {"seen": stage["seen"]}, follow=True, HTTP_REFERER=PLAN)
    assert all("the schedule has just changed" in text_of(page) for page in (refused, again))
    assert systems(under_way) == {1: "round-robin", 5: "koth"}
    desk.post(PLAN, stage | {"stage-system": "chew", "seen": seen(refused, 'name="stage"')})
    assert systems(under_way) == {1: "round-robin", 5: "chew"}


def test_removing_what_has_gone_says_so(desk, under_way):
    page = desk.post(PLAN + "remove/", {"item": "gone"}, follow=True, HTTP_REFERER=PLAN)
    assert "Nothing was removed" in text_of(page)


def test_a_stale_by_hand_page_breaks_up_no_game_that_it_never_showed(desk, make_event):
    division = make_event(field(4)).divisions.get()
    shown = {"seen": seen(desk.get(BY_HAND), "Pair them")}
    desk.post(BY_HAND, shown | {"a": 1, "b": 2})
    stored = load(division)
    for data in ({"a": 1, "b": 3}, {"rest": 1}, {"split": stored.round(1).games[0].id}):
        page = desk.post(BY_HAND, shown | data, follow=True, HTTP_REFERER=BY_HAND)
        assert "the pairings or the players’ reports have just changed" in text_of(page)
    assert load(division) == stored
