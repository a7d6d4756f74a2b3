from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played
from tests.pages import forms_of, text_of
from tests.tournament.views.test_merge import undo_last
from tournament.core.plan import FixedPairing, Plan, ScheduleEntry
from tournament.core.prizes.fitting import with_prizes_of
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.pairing.fitting import with_schedule_of
from tournament.storage.load import load_event

SCHEDULE, PRIZES = "/e/maple-open/d/1/plan/to-all/", "/e/maple-open/d/1/prizes/list/to-all/"
FIRST, HAT = Prize(PrizeKind.PLACE, cents=5000), Prize(PrizeKind.OTHER, text="Best hat")
USUAL = "1:quartiles 4:swiss 11:contenders 14:koth"


def stages(text):
    pairs = (stage.split(":") for stage in text.split())
    return tuple(ScheduleEntry(int(first), system) for first, system in pairs)


def division(length, schedule="", players=20, rounds=0, **more):
    return played(players, rounds, length=length, plan=Plan(stages(schedule)), **more)


@pytest.mark.parametrize(
    ("source", "target", "schedule"),
    [
        (division(14, USUAL), division(14, "1:random"), USUAL),
        (division(14, USUAL), division(10), "1:quartiles 4:swiss 7:contenders 10:koth"),
        (division(14, USUAL), division(16), "1:quartiles 4:swiss 13:contenders 16:koth"),
        (division(14, USUAL), division(7), "1:quartiles 4:contenders 7:koth"),
        (division(None, "1:random 9:koth"), division(7), "1:random"),
        (division(8), division(8, "1:random"), "1:quartiles 4:swiss 7:contenders"),
        (
            division(14, USUAL),
            division(14, "1:random", rounds=5),
            "1:random 6:swiss 11:contenders 14:koth",
        ),
        (
            division(14, USUAL),
            division(14, "1:random 2:swiss", rounds=5),
            "1:random 2:swiss 11:contenders 14:koth",
        ),
        (
            division(7, "1:round-robin 7:koth", players=4),
            division(7, "1:swiss", players=3),
            "1:round-robin 7:koth",
        ),
        (
            division(14, USUAL),
            division(14, "1:round-robin", players=4, rounds=3),
            "1:round-robin 4:swiss 11:contenders 14:koth",
        ),
    ],
)
def test_a_schedule_is_fitted(source, target, schedule):
    assert with_schedule_of(source, target)[0].plan.schedule == stages(schedule)


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        (division(14, USUAL), division(None), "Set its number of rounds"),
        (division(14, USUAL), division(4), "too few rounds"),
        (division(14, USUAL), division(5, rounds=5), "All its rounds are paired"),
        (
            division(8, "1:round-robin 8:koth", players=8),
            division(8, players=12),
            "takes 11 rounds, and this schedule leaves 7",
        ),
        (
            division(7, "1:round-robin", players=8),
            division(7, "1:swiss", players=8, rounds=2),
            "takes 7 rounds, and this schedule leaves 5",
        ),
        (
            division(14, USUAL),
            division(14, "1:round-robin", players=8, rounds=3),
            "under way and takes 7 rounds. This schedule would end it after 3",
        ),
    ],
)
def test_a_schedule_that_does_not_fit_is_refused(source, target, reason):
    with pytest.raises(Refusal, match=reason):
        with_schedule_of(source, target)


def in_classes(snapshot, *groups):
    classed = (replace(p, group=g) for p, g in zip(snapshot.players, groups, strict=False))
    return snapshot.with_players(*classed)


def test_a_prize_list_is_fitted():
    juniors = Prize(PrizeKind.HIGH_GAME, members=(1, 2), among="Juniors")
    in_b, own_across = Prize(PrizeKind.CLASS, group="B"), Prize(PrizeKind.UPSET, across=True)
    left_out = (
        Prize(PrizeKind.HIGH_WORD, across=True),
        replace(juniors, among="Seniors"),
        Prize(PrizeKind.RECORD, rounds=(6, 10)),
        replace(in_b, group="C"),
    )
    given = replace(FIRST, winners=(2,), note="Theirs"), HAT, juniors, in_b, *left_out
    own = own_across, replace(HAT, winners=(4,), note="A fez"), replace(juniors, members=(3, 4))
    source = in_classes(field(4, prize_list=PrizeList(given, True, "£")), "B", "C")
    target = in_classes(field(4, length=8, prize_list=PrizeList(own)), "b")
    new, notes = with_prizes_of(source, target)
    assert new.prize_list == PrizeList((FIRST, *own[1:], in_b, own_across), True, "£")
    assert [note.partition(": ")[2] for note in notes] == [
        "it is given once, for the whole event.",
        "this division has no such list of players.",
        "this division ends before that.",
        "nobody here is in that class.",
    ]
    assert with_prizes_of(source, new)[0] is new
    with pytest.raises(Refusal, match="no prize that it can take"):
        with_prizes_of(field(4), target)


@pytest.fixture
def event(make_event):
    own = Plan(stages(USUAL), fixed=(FixedPairing(1, 1, 2),), tables=(1, 2))
    theirs = Plan(fixed=(FixedPairing(2, 3, 4),), tables=(21, 22), seed=5)
    return make_event(
        field(20, length=14, plan=own, prize_list=PrizeList((FIRST,))),
        field(20, name="B", length=14, plan=theirs, prize_list=PrizeList((HAT,))),
        field(20, name="C", length=14),
        field(20, name="D", length=3),
    )


def form_on(page):
    return next(form for form in forms_of(page) if "division" in form.values)


def test_a_schedule_is_previewed_applied_and_undone_as_one(desk, event):
    assert SCHEDULE in desk.get("/e/maple-open/d/1/plan/").text
    before, page = load_event(event), desk.get(SCHEDULE)
    assert "Was From round 1: Opening quartiles" in text_of(page)
    assert "Division D It stays as it is. It has too few rounds" in text_of(page)
    done = text_of(desk.post(SCHEDULE, form_on(page).values, follow=True))
    assert "Applied to these divisions: B, C." in done
    assert "Division D is as it was. It has too few rounds" in done
    for old, new in list(zip(before.divisions, load_event(event).divisions, strict=True))[1:3]:
        assert new == replace(old, plan=replace(old.plan, schedule=stages(USUAL)))
    assert text_of(desk.get(SCHEDULE)).count("It has this already") == 2
    undo_last(event)
    assert load_event(event) == before


def test_only_the_ticked_divisions_take_a_prize_list(desk, event):
    assert PRIZES in desk.get("/e/maple-open/d/1/prizes/list/").text
    page = desk.get(PRIZES)
    assert "Division B Prize list Was Best hat Now Place 1 · 50.00" in text_of(page)
    values = form_on(page).values
    assert "Tick at least one" in text_of(desk.post(PRIZES, values | {"division": []}))
    desk.post(PRIZES, values | {"division": values["division"][:2]})
    lists = [each.prize_list.prizes for each in load_event(event).divisions]
    assert lists == [(FIRST,), (FIRST,), (FIRST,), ()]


@pytest.mark.parametrize("position", [1, 2])
def test_nothing_is_applied_or_replaced_unseen(desk, event, position):
    form = form_on(desk.get(SCHEDULE))
    stage = {"stage": "", "stage-first": 2, "stage-system": "random"}
    desk.post(f"/e/maple-open/d/{position}/plan/", stage)
    before, page = load_event(event), desk.post(SCHEDULE, form.values)
    assert "changed while you were looking" in text_of(page)
    assert "From round 2: Random" in text_of(page)
    assert load_event(event) == before
    assert desk.post(SCHEDULE, form_on(page).values).status_code == 302
