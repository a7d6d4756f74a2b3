"""When automatic rounds act, the count, the clock, and what they leave alone."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rackside.base.changes import COMMAND_LINE, change_closing
from rackside.base.models import Job
from tests.games.made_up import WHOLE, enter
from tests.made_up import field, in_playoff, played, with_rounds
from tests.pages import text_of
from tests.tournament.automatic.hall import EVENT, begun
from tournament.apps import _keep_rounds_going
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow
from tournament.mishaps.corrections import unpair
from tournament.pairing import basis
from tournament.services import readiness, rounds
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up, restore
from tournament.services.results import record_result
from tournament.templatetags import automatic as panel


@pytest.fixture
def counting(make_event, hall):
    """Round 2 is a draft, with 30 seconds to go."""
    make_event(begun())
    hall.switch_on(30)
    hall.finish(1)
    assert hall.rounds() == (1, 1)
    return hall


@pytest.mark.parametrize("system", ["swiss", "round-robin", "random", "contenders"])
def test_each_last_result_brings_one_round_until_the_end(make_event, hall, system):
    make_event(begun(system=system, length=3))
    hall.switch_on()
    for number in (1, 2, 3):
        hall.finish(number, but=1)
        assert hall.rounds() == (number, 0)
        hall.finish(number)
    assert hall.rounds() == (3, 0)
    assert "Next round" not in hall.says()


def test_a_lagged_round_goes_out_while_one_is_in_play_and_no_sooner(make_event, hall):
    make_event(begun(lag=1))
    hall.switch_on()
    assert hall.rounds() == (1, 0)
    hall.finish(1)
    assert hall.rounds() == (3, 0)
    hall.finish(2, but=1)
    assert hall.rounds() == (3, 0)
    hall.finish(2)
    assert hall.rounds() == (4, 0)


def test_a_forfeit_can_be_the_last_result(make_event, hall):
    make_event(begun())
    hall.switch_on()
    hall.finish(1, but=1)
    game = hall.now().round(1).open_games[0]
    rows = [PairingRow.alone(game.a, 50), PairingRow.alone(game.b, -50)]
    hall.edit(lambda now: now.with_round(now.round(1).swapping([game], rows)))
    assert hall.rounds() == (2, 0)


def test_a_recorded_game_can_be_the_last_result(make_event, hall, desk):
    make_event(begun())
    hall.switch_on()
    hall.finish(1, but=1)
    address = f"{EVENT}d/1/records/{hall.now().round(1).open_games[0].id}/"
    desk.post(address + "begin/", {"started": "a"})
    enter(desk, address, *WHOLE, "=")
    hall.wait()
    hall.press("accept-scores/")  # it ends 985 to 968
    assert hall.rounds() == (2, 0)


def test_round_1_and_playoffs_are_left_alone(make_event, hall):
    seeded = in_playoff(played(4, 2, name="B", length=2), (1,), automatic=False)
    make_event(field(4, length=3), seeded)
    hall.switch_on()
    assert (hall.rounds(), hall.now("B").playoff.rounds) == ((0, 0), ())
    assert "A director sends out round 1." in hall.says()


def test_switching_on_takes_up_a_round_that_is_due(make_event, hall):
    make_event(played(6, 1, length=9))
    hall.press("rounds/switch/", on="")
    assert hall.rounds() == (1, 1)
    hall.press("rounds/switch/", off="")
    hall.wait(60)
    hall.press("rounds/switch/", on="")
    assert hall.rounds() == (1, 1), "the count begins again"
    hall.wait(31)
    assert hall.rounds() == (2, 0)


def test_a_result_that_crossed_with_the_switch_is_not_missed(make_event, hall):
    make_event(begun())
    hall.finish(1, but=1)
    read_before, game = hall.division(), hall.now().round(1).open_games[0]
    hall.press("rounds/switch/", on="")
    record_result(read_before, COMMAND_LINE, game.id, game.version, Result(400, 300))
    hall.wait(11)
    assert hall.rounds() == (1, 1)


def test_a_result_costs_no_query_when_off_and_one_when_on(make_event, hall):
    make_event(begun(size=10))

    def queries():
        division, game = hall.division(), hall.now().round(1).open_games[0]
        with CaptureQueriesContext(connection) as made:
            record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 300))
        return len(made)

    change_closing.disconnect(_keep_rounds_going)
    try:
        bare = queries()
    finally:
        change_closing.connect(_keep_rounds_going)
    assert (queries(), Job.objects.count()) == (bare, 0)
    hall.switch_on()
    assert queries() == bare + 1


def test_the_count_publishes_and_the_history_names_the_author(counting, desk):
    counting.wait(25)
    assert counting.rounds() == (1, 1)
    counting.wait(6)
    assert counting.rounds() == (2, 0)
    for language, name in (("en", "automatic rounds"), ("es", "rondas automáticas")):
        found = desk.get(EVENT + "history/", {"q": name}, headers={"Accept-Language": language})
        assert text_of(found).count(f"· {name} ·") == 2


def test_a_scorekeeper_stops_the_count_and_lets_it_go_on(counting, keeper):
    client = keeper()
    assert counting.form("rounds/switch/", client) is None
    assert "The count is stopped" in counting.press("stop/", client)
    counting.wait(600)
    counting.press("go-on/", client)
    assert counting.rounds() == (1, 1)
    late = counting.form("stop/", client)
    counting.press("rounds/publish/", client)
    assert counting.rounds() == (2, 0)
    assert "No count is running" in counting.send(late, client)


def test_publish_now_does_not_overrule_a_stop_that_its_page_did_not_show(counting):
    early = counting.form("rounds/publish/")
    counting.press("stop/")
    assert "Nothing was done" in counting.send(early)
    assert counting.rounds() == (1, 1)
    counting.press("rounds/publish/")
    assert counting.rounds() == (2, 0)


def test_the_page_of_the_draft_can_stop_the_count(counting, desk):
    assert "Stop the count" in text_of(desk.get(EVENT + "d/1/round/2/"))
    counting.press("rounds/switch/", off="")
    assert "Stop the count" not in text_of(desk.get(EVENT + "d/1/round/2/"))
    assert "Pair and publish each round by itself: no" in text_of(desk.get(EVENT + "history/"))


def test_a_correction_during_the_count_pairs_the_round_again(counting):
    shown = counting.form("rounds/publish/")
    counting.wait(25)
    counting.enter(counting.now().round(1).games[0], (250, 600))
    assert "Nothing was done" in counting.send(shown)
    counting.wait(25)
    assert counting.rounds() == (1, 1)
    counting.wait(6)
    now = counting.now()
    assert (counting.rounds(), basis.changes(now, now.round(2))) == ((2, 0), [])


def test_a_draft_paired_again_under_the_panel_is_not_called_a_directors(counting, monkeypatch):
    before = readiness.next_rounds(counting.event)
    other = replace(before[0].snapshot, rounds=before[0].snapshot.rounds[:1])
    other = with_rounds(other, [(1, 2), (3, 4), (5, 6)])
    other = other.with_round(replace(other.round(2), published=False))
    readings = iter([[replace(before[0], snapshot=other)], before])
    monkeypatch.setattr(panel, "next_rounds", lambda _event: next(readings))
    assert "Stop the count" in counting.says()


def test_a_stopped_draft_that_goes_stale_is_paired_again_before_it_goes_on(counting):
    counting.press("stop/")
    counting.enter(counting.now().round(1).games[0], (250, 600))
    assert counting.form("rounds/publish/") is None
    counting.press("go-on/")
    counting.wait(31)
    now = counting.now()
    assert (counting.rounds(), basis.changes(now, now.round(2))) == ((2, 0), [])


def test_a_result_that_is_cleared_holds_the_count(counting):
    counting.enter(counting.now().round(1).games[0], None)
    counting.wait(60)
    counting.finish(1)
    assert counting.rounds() == (1, 1)
    counting.wait(31)
    assert counting.rounds() == (2, 0)


def swap(hall):
    one, other, _third = hall.now().round(2).games
    rounds.swap(hall.division(), COMMAND_LINE, 2, one.a, other.a)


def after_publishing(action):
    return lambda hall: (hall.wait(31), action(hall))


@pytest.mark.parametrize(
    ("action", "drafts"),
    [
        (swap, 1),
        (lambda hall: rounds.discard(hall.division(), COMMAND_LINE, 2), 0),
        (lambda hall: hall.undo("Paired round 2"), 0),
        (after_publishing(lambda hall: hall.undo("Published round 2")), 1),
        (after_publishing(lambda hall: hall.edit(lambda now: unpair(now, 2))), 0),
        (after_publishing(lambda hall: [hall.undo(w) for w in ("Published", "Paired")]), 0),
    ],
    ids=["swap", "discard", "undo pairing", "undo publishing", "unpair", "undo both"],
)
def test_what_a_director_does_stands_for_that_round(counting, action, drafts):
    action(counting)
    counting.wait(600)
    counting.edit(lambda now: now.with_players(replace(now.players[0], note="Back soon")))
    assert counting.rounds() == (1, drafts)
    assert "For a director" in counting.says()
    counting.press("rounds/all/")
    counting.finish(2)
    assert counting.rounds() == (2, 1)


def test_a_round_that_was_taken_back_falls_due_with_a_result_entered_anew(counting):
    rounds.discard(counting.division(), COMMAND_LINE, 2)
    counting.enter(counting.now().round(1).games[0], None)
    counting.finish(1)
    assert counting.rounds() == (1, 1)


def test_a_restore_and_an_import_do_not_run(counting):
    copy = import_archive(dump_event(counting.event), COMMAND_LINE).event
    backup = back_up(counting.event, "manual")
    counting.wait(31)
    assert "now off" in restore(counting.event, COMMAND_LINE, backup.path.name)[0]
    counting.wait(600)
    copy.refresh_from_db()
    assert not copy.automatic_rounds.on
    assert (counting.rounds(), counting.event.automatic_rounds.on) == ((1, 1), False)


def test_without_the_clock_each_division_goes_at_its_own_pace(make_event, hall):
    make_event(begun(), begun("B"))
    hall.switch_on()
    hall.finish(1)
    assert (hall.rounds(), hall.rounds("B"), hall.event.clock_started) == ((2, 0), (1, 0), None)


def test_with_the_clock_divisions_go_out_together(make_event, hall):
    make_event(begun(), begun("B", lag=1), begun("C", length=1))
    hall.switch_on(30, start_clock=True)
    hall.finish(1)
    hall.finish(1, "B")
    assert "it waits for these divisions: C." in hall.says()
    hall.finish(1, "C")
    assert (hall.rounds(), hall.rounds("B"), hall.event.clock_started) == ((1, 1), (1, 1), None)
    hall.wait(31)
    assert (hall.rounds(), hall.rounds("B"), hall.event.clock_minutes) == ((2, 0), (2, 0), 55)
    hall.undo("Published round 2 of A, B")
    assert (hall.rounds(), hall.rounds("B"), hall.event.clock_started) == ((1, 1), (1, 1), None)


def test_the_clock_is_not_started_under_a_game_in_play(make_event, hall):
    make_event(begun(), in_playoff(played(4, 2, name="B", length=2), (1,), [(1, 2)]))
    hall.switch_on(start_clock=True)
    hall.finish(1)
    assert (hall.rounds(), hall.event.clock_started) == ((2, 0), None)


def test_a_count_beyond_the_limit_is_refused(make_event, hall, desk):
    make_event(begun())
    answer = desk.post(EVENT + "settings/automatic/", {"on": "on", "seconds": 601})
    assert "less than or equal to 600" in text_of(answer)
    assert not hall.event.automatic_rounds.on
