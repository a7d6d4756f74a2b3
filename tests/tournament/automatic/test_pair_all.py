from dataclasses import replace

from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Job
from tests.made_up import field, in_playoff, played
from tests.tournament.automatic.hall import EVENT, begun
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan, ScheduleEntry
from tournament.core.room import clashes
from tournament.pairing.planning import with_entry
from tournament.services import rounds

ALL = "rounds/all/"


def test_one_press_sends_out_what_is_ready_and_says_what_is_not(make_event, hall):
    make_event(
        field(6, length=9),
        played(4, 1, name="B", length=9),
        begun("C"),
        field(1, name="D"),
        field(4, name="E", plan=Plan(schedule=(ScheduleEntry(1, "manual"),))),
        played(4, 2, name="F", length=2),
    )
    said = hall.press(ALL)
    assert "Published: Division A, round 1; Division B, round 2." in said
    assert "Not published: Division C, round 2. 3 games are still out." in said
    assert "Not published: Division D, round 1. It has fewer than two players." in said
    assert "Division E, round 1. The schedule has this round paired by hand." in said
    assert "Division F, round" not in said
    assert [hall.rounds(name) for name in "ABCDE"] == [(1, 0), (2, 0), (1, 0), (0, 0), (0, 0)]


def test_a_second_press_does_nothing_and_one_undo_takes_all_back(make_event, hall):
    make_event(field(6, length=5), field(6, name="B", length=5))
    form, other_tab = hall.form(ALL), hall.form(ALL)
    hall.send(form)
    assert "That was done already." in hall.send(form)
    hall.finish(1)
    assert "Division A, round 2. It has changed since you looked." in hall.send(other_tab)
    assert [hall.rounds(name) for name in "AB"] == [(1, 0), (1, 0)]
    hall.finish(1, "B")
    hall.press(ALL)
    hall.undo("Paired and published all")
    assert [hall.rounds(name) for name in "AB"] == [(1, 0), (1, 0)]


def test_divisions_that_run_out_of_tables_share_none(make_event, hall):
    make_event(*(field(6, name=n, plan=Plan(tables=(t,))) for t, n in enumerate("AB", 1)))
    assert hall.press(ALL).count("It is a draft, because a wish is not met") == 2
    hall.press(ALL)
    both = [hall.now(name) for name in "AB"]
    assert len({game.table for each in both for game in each.public.round(1).games}) == 6
    assert clashes(both) == []


def test_a_draft_goes_out_as_it_was_shown_or_not_at_all(make_event, hall):
    make_event(played(6, 1))
    rounds.pair(hall.division(), COMMAND_LINE, 2)
    shown, (one, other, _third) = hall.form(ALL), hall.now().round(2).games
    rounds.swap(hall.division(), COMMAND_LINE, 2, one.a, other.a)
    assert "It has changed since you looked." in hall.send(shown)
    draft = hall.now().round(2)
    hall.press(ALL)
    assert hall.now().round(2) == replace(draft, published=True)


def test_a_stale_draft_is_not_offered(make_event, hall):
    make_event(played(6, 1))
    rounds.pair(hall.division(), COMMAND_LINE, 2)
    hall.enter(hall.now().round(1).games[0], (250, 600))
    assert "An earlier game or result has changed" in hall.says()
    assert hall.form(ALL) is None


def test_an_unmet_wish_is_named_before_it_is_published(make_event, hall):
    make_event(field(4, plan=Plan(apart=(KeepApartGroup("Car", (1, 2, 3)),))))
    assert "(Car) are not kept apart" in hall.press(ALL)
    assert hall.rounds() == (0, 1)
    hall.press(ALL)
    assert hall.rounds() == (1, 0)


def test_wishes_that_contradict_each_other_hold_up_only_their_division(make_event, hall):
    fixed = (FixedPairing(1, 1, 2), FixedPairing(1, 1, 3))
    make_event(field(4, plan=Plan(fixed=fixed)), field(4, name="B"))
    assert "Round 1 has two fixed games for Ada Alder" in hall.press(ALL)
    assert (hall.rounds(), hall.rounds("B")) == ((0, 0), (1, 0))


def test_a_playoff_gets_its_games_beside_those_of_the_rest(make_event, hall):
    make_event(in_playoff(played(8, 2, length=9), (1, 1), automatic=False))
    hall.press(ALL)
    main = hall.now()
    tables = [g.table for r in (main.round(3), main.playoff.round(1)) for g in r.open_games]
    assert (hall.rounds(), len(tables), len(set(tables))) == ((3, 0), 4, 4)


def test_a_slow_system_goes_through_one_job(make_event, hall, desk, finish_job):
    make_event(with_entry(played(6, 2, length=3), ScheduleEntry(3, "contenders")), begun("B"))
    form = hall.form(ALL)
    assert desk.post(form.action, form.values).url == desk.post(form.action, form.values).url
    assert (hall.rounds(), Job.objects.count()) == ((2, 0), 1)
    assert finish_job().messages == [
        "Published: Division A, round 3.",
        "Not published: Division B, round 2. 3 games are still out.",
    ]


def test_a_club_night_has_neither(make_event, hall, desk):
    make_event(field(4), club=True)
    assert "Next round" not in hall.says()
    for path in (ALL, "rounds/switch/"):
        assert "A club night has no" in desk.post(EVENT + path, {"on": ""}, follow=True).text
