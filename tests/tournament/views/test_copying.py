from dataclasses import fields, replace
from datetime import date, datetime

import pytest

from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, User
from rackside.base.plain.values import to_json
from tests.made_up import field, in_playoff, played
from tests.pages import forms_of, text_of
from tests.pictures import colours
from tests.site.world import client_of
from tests.tournament.views.test_mishaps import mend
from tests.tournament.views.test_pictures import ABOUT, give, page_of
from tournament.core.automatic import AutomaticRounds
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan, ScheduleEntry
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment, Key, Ranking
from tournament.core.snapshot import Snapshot
from tournament.core.timetable import Slot, Timetable
from tournament.models import Division, Entry, Event, Person
from tournament.services.club import start_next_night
from tournament.storage.load import load, load_event

COPY = "/e/maple-open/settings/copy/"
PLAN = Plan(
    schedule=(ScheduleEntry(1, "swiss"), ScheduleEntry(5, "koth")),
    fixed=(FixedPairing(4, 1, 2),),
    apart=(KeepApartGroup("Car", (1, 3)),),
    tables=(11, 12),
)
PRIZES = (
    Prize(PrizeKind.PLACE, cents=5000, note="In cash"),
    Prize(PrizeKind.OTHER, text="Best hat", winners=(2,), note="A fez"),
    Prize(PrizeKind.HIGH_GAME, members=(1, 2), among="Juniors"),
)

# What becomes of each column in a copy with players. A new column must be put in one of these.
COPIED = {
    Event: """rules tags club players_report players_check_in show_chances round_minutes team_rules
        venue description automatic initials""",
    Division: "name position word_list length caps rating_system ranking playoff_size",
    Person: "identity name member contact note spelling",
    Entry: "number rating group team career_games table age grade deviation last_played",
}
ADAPTED = {
    Event: "id space slug name first_day last_day season times uid",
    Division: "id event plan prize_list",
    Person: "id event token",
    Entry: "id division person tags",
}
LEFT = {
    Event: "judge_key station_key clock_started clock_minutes",
    Division: "source bracket",
    Person: "",
    Entry: "checked_in withdrawn out_from away left_out missed_score half_byes adjustments",
}


@pytest.fixture
def event(make_event, director):
    """With a value of its own in every column."""
    division = played(4, 2, length=5, caps=(200,), plan=PLAN, prize_list=PrizeList(PRIZES))
    division = replace(division, ranking=Ranking((Key.WINS, Key.POINTS)), rating_system="none")
    division = replace(division, playoff_size=2)
    details = dict.fromkeys(("group", "team"), "Some")
    details |= dict.fromkeys(("career_games", "table", "age", "grade", "deviation"), 11)
    day = {"checked_in": True, "withdrawn": True, "out_from": 5, "missed_score": -10}
    day |= {"away": (3, 4), "left_out": 3, "half_byes": (4,), "adjustments": (Adjustment(1, 1),)}
    tags = ("handicap", "2"), ("xtid", "7")
    ada = replace(division.players[0], **details, **day, last_played=date(2030, 1, 1), tags=tags)
    slots = Slot(datetime(2031, 5, 3, 9), 60, 1), Slot(datetime(2031, 5, 4, 9, 45), 60, 2, late=15)
    event = make_event(
        in_playoff(division.with_players(ada), (1,)),
        word_list=add_list("Own", pack(["AH"]), ENGLISH, COMMAND_LINE, director),
        times=to_json(Timetable(slots, "Europe/London")),
        automatic=to_json(AutomaticRounds(on=True, seconds=10)),
        **dict.fromkeys(("players_report", "players_check_in", "show_chances", "initials"), True),
        **dict.fromkeys(("venue", "description", "judge_key", "station_key"), "Some"),
        **dict.fromkeys(("round_minutes", "clock_minutes"), 40),
        clock_started="2031-05-03T09:00Z",
    )
    days = {"first_day": date(2031, 5, 3), "last_day": date(2031, 5, 4)}
    Event.objects.update(**days, tags=[["realm", "'absp'"]])
    event.people.update(**dict.fromkeys(("member", "contact", "note", "spelling"), "Some"))
    event.notices.create(text="Lunch is upstairs")
    return Event.objects.get()


def copy(desk, **typed):
    form = next(form for form in forms_of(desk.get(COPY)) if "slug" in form.values)
    values = form.values | {"name": "Oak Open", "first_day": "2032-05-01"} | typed
    return desk.post(COPY, values, follow=True), Event.objects.exclude(slug="maple-open").first()


@pytest.mark.parametrize("model", COPIED)
def test_every_column_is_copied_or_left_on_purpose(desk, event, model):
    listed = " ".join(kind[model] for kind in (COPIED, ADAPTED, LEFT)).split()
    assert sorted(listed) == sorted(column.name for column in model._meta.concrete_fields)

    def row(of):
        ada = of.entries.get(number=1)
        return {Event: of, Division: ada.division, Person: ada.person, Entry: ada}[model]

    old, new = row(event), row(copy(desk, players="on")[1])
    for name in COPIED[model].split():
        assert getattr(new, name) == getattr(old, name), name
        assert name == "club" or getattr(old, name) != model._meta.get_field(name).get_default()
    for name in LEFT[model].split():
        assert getattr(new, name) == model._meta.get_field(name).get_default(), name


def test_every_part_of_a_plan_is_copied_or_left_on_purpose():
    assert {each.name for each in fields(Plan)} == {
        *"schedule teams_apart tables stay_seated places gibson_spreads bands".split(),  # noqa: SIM905
        *("fixed", "apart"),  # with the players
        *("seed", "proposal"),  # made afresh
    }


def test_with_its_players(desk, event):
    give(desk, ABOUT, "red")
    give(desk, page_of(event), "blue")
    revision = Event.objects.get().space.revision
    page, made = copy(desk, players="on", slug="oak")
    assert "This is the copy of Maple Open" in text_of(page)
    division = load(made.divisions.get())
    assert (made.slug, made.last_day, made.space.public) == ("oak", date(2032, 5, 2), True)
    assert [str(slot.start) for slot in made.timetable.slots] == [
        "2032-05-01 09:00:00",
        "2032-05-02 09:30:00",
    ]
    assert (division.rounds, division.playoff, made.notices.count()) == ((), None, 0)
    assert replace(division.plan, seed=0) == PLAN
    assert division.prize_list.prizes == (
        PRIZES[0],
        replace(PRIZES[1], winners=(), note=""),
        PRIZES[2],
    )
    assert division.players[0].tags == (("xtid", "7"),)
    assert colours(made) == {None: "red", "Ada Alder": "blue"}
    assert made.season != event.season
    assert len(set(Person.objects.values_list("token"))) == 8
    assert Event.objects.get(pk=event.pk).space.revision == revision


def test_without_its_players(desk, event):
    give(desk, ABOUT, "red")
    give(desk, page_of(event), "blue")
    page, made = copy(desk, last_day="2032-05-01")
    stored = made.divisions.get()
    assert (made.slug, made.people.count(), colours(made)) == ("oak-open", 0, {None: "red"})
    assert (stored.plan["fixed"], stored.plan["apart"], stored.plan["tables"]) == ([], [], [11, 12])
    assert [(p["winners"], p["members"]) for p in stored.prize_list["prizes"]][1:] == [
        ([], None),
        ([], []),
    ]
    assert "has prizes for listed players" in text_of(page)
    assert "The timetable goes on after the last day" in text_of(page)


def test_someone_who_moved_plays_in_one_division_of_a_copy_or_a_next_night(desk, make_event):
    event = make_event(played(4, 1), Snapshot("B"))
    mend(desk, "move", player=1, target=2)
    made = copy(desk, players="on")[1]
    for each in made, start_next_night(event, COMMAND_LINE, "Next", date(2031, 1, 1)):
        assert [len(division.players) for division in load_event(each).divisions] == [3, 1]


def test_a_private_events_copy_is_private(desk, make_event):
    make_event(field(2), public=False)
    assert not copy(desk, public="on")[1].space.public


def test_a_co_director_owns_their_copy_but_gets_no_word_list_that_is_anothers(event):
    other = User.objects.create_user("other")
    Role.objects.create(space=event.space, user=other, level=Level.DIRECTOR)
    page, made = copy(client_of(other))
    assert (made.space.owner, made.space.roles.count()) == (other, 0)
    assert made.divisions.get().word_list is None
    assert "The word list Own is not one of yours" in text_of(page)
    User.objects.filter(pk=other.pk).update(may_create=False)
    assert "cannot make events" in text_of(client_of(other).post(COPY, {"name": "Elm"}))
    assert Event.objects.count() == 2


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"slug": "maple-open"}, "There is an event “maple-open” already"),
        ({"slug": "a b"}, "cannot be an address"),
        ({"first_day": ""}, "Give the first day"),
        ({"first_day": "9999-12-31"}, "Check the year"),
        ({"last_day": "2032-04-30"}, "The last day is before the first"),
    ],
)
def test_a_bad_copy_is_refused(desk, event, typed, message):
    page, made = copy(desk, **typed)
    assert message in text_of(page)
    assert made is None


def test_sending_the_form_twice_makes_one_copy(desk, event):
    copy(desk, key="once")
    copy(desk, key="once")
    assert Event.objects.count() == 2


def test_the_next_night_has_the_timetable_and_no_winner_by_hand(event):
    night = start_next_night(event, COMMAND_LINE, "Next", date(2031, 5, 10))
    assert str(night.timetable.slots[0].start) == "2031-05-10 09:00:00"
    assert (night.venue, night.automatic) == (event.venue, event.automatic)
    assert not any(prize.winners for prize in load(night.divisions.get()).prize_list.prizes)
