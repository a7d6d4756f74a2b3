"""A start that the players have been told stays, by whichever way a starter is recorded."""

from dataclasses import replace

import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tests.pages import text_of
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow, Start
from tournament.core.starts import Starts
from tournament.mishaps.corrections import record_starter
from tournament.services.named_results import Side, enter_result
from tournament.services.records import begin_record
from tournament.services.self_reports import send_report
from tournament.storage.load import load
from tournament.storage.save import edit

CLEO_STARTED = PairingRow(3, 4, 400, 300, table=2, started=Start.A)
SECOND_ROUND = [(1, 4), (2, 3)]
# Ada is posted to start in round 1, which settles both starts of round 2.
LATE = with_rounds(
    field(4), [PairingRow(1, 2, table=1, assigned=Start.A), CLEO_STARTED], SECOND_ROUND
)


def late_game(division):
    return load(division).round(1).games[0]


def post(desk, division, path, **data):
    game = late_game(division)
    return desk.post(f"/e/maple-open/d/1/game/{game.id}/{path}", {"version": game.version, **data})


def second_round(snapshot):
    calls = Starts(snapshot).calls
    return [calls[game.id] for game in snapshot.round(2).games]


def by_slip(desk, division):
    post(desk, division, "slip/", score_a=400, score_b=390, started="b")


def by_page(desk, division):
    post(desk, division, "", score_a=400, score_b=390, started="b")


def by_command(desk, division):
    sides = Side("Ada Alder", 400), Side("Bram Birch", 390)
    enter_result(division.event, COMMAND_LINE, *sides, "Bram Birch")


def by_reports(desk, division):
    game = late_game(division)
    for entry in division.entries.filter(number__in=game.players):
        send_report(entry, COMMAND_LINE, game.id, game.version, Result(400, 390, Start.B))


def by_record(desk, division):
    begin_record(division, COMMAND_LINE, late_game(division).id, Start.B)


@pytest.mark.parametrize("record", [by_slip, by_page, by_command, by_reports, by_record])
def test_another_starter_in_a_late_game_leaves_the_next_round_as_posted(desk, make_event, record):
    division = make_event(LATE).divisions.get()
    record(desk, division)
    assert late_game(division).started is Start.B
    calls = second_round(load(division))
    assert [call.start for call in calls] == [Start.B, Start.A]
    assert {str(call.reason) for call in calls} == {"as posted"}


def test_a_draft_follows_the_recorded_starter(desk, make_event):
    division = make_event(LATE.with_round(replace(LATE.round(2), published=False))).divisions.get()
    by_slip(desk, division)
    assert [call.start for call in second_round(load(division))] == [Start.DRAW, Start.DRAW]


def test_the_mishap_may_change_published_starts():
    assert [call.start for call in second_round(record_starter(LATE, 1, 2))] == [Start.DRAW] * 2


def test_the_page_of_a_game_keeps_the_order_of_its_slip(desk, make_event):
    division = make_event(LATE).divisions.get()
    by_slip(desk, division)
    page = desk.get(f"/e/maple-open/d/1/game/{late_game(division).id}/")
    assert "Ada Alder against Bram Birch" in text_of(page)
    assert "Bram Birch starts: as recorded" in text_of(page)
    assert page.text.index('name="score_a"') < page.text.index('name="score_b"')


@pytest.mark.parametrize(("ahead", "start"), [(True, Start.DRAW), (False, Start.B)])
def test_the_answer_to_a_slip_settles_only_starts_that_waited_on_it(desk, make_event, ahead, start):
    drawing = with_rounds(field(4), [(1, 2), CLEO_STARTED], *[SECOND_ROUND] * ahead)
    division = make_event(drawing).divisions.get()
    post(desk, division, "slip/", score_a=400, score_b=390)
    if not ahead:
        edit(division, COMMAND_LINE, phrase("Paired"), lambda d: with_rounds(d, SECOND_ROUND))
    answer = post(desk, division, "slip/starter/", started="b", players="1:2", published=1 + ahead)
    assert answer.json()["saved"]
    assert second_round(load(division))[0].start is start


def test_an_answer_about_other_players_is_refused(desk, make_event):
    division = make_event(with_rounds(field(4), [(1, 3, 400, 300), (2, 4)])).divisions.get()
    assert not post(desk, division, "slip/starter/", started="b", players="1:2").json()["saved"]
    assert late_game(division).started is Start.UNKNOWN
