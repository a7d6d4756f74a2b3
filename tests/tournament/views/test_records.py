"""A record and its pairing agree: on the seats, the result, the names and the rules."""

import json
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from games.models import Record
from games.rules import PROFILES, Game
from games.rules.profiles import GoingOut
from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE, change
from rackside.base.models import Level, Role, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tests.games.made_up import OPENING, WHOLE, enter, game, gcg_file
from tests.made_up import field, with_rounds
from tests.pages import forms_of, text_of, words
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow, Player, Round, Source, Start
from tournament.forms.records import starter_by_name
from tournament.mishaps.corrections import record_starter
from tournament.models import Division, Event, Pairing
from tournament.pairing.by_hand import unseat
from tournament.services.archive import dump_event, import_archive
from tournament.services.exports import Export, format_of
from tournament.services.merging import merger
from tournament.services.recorded_pairings import link_of
from tournament.services.results import record_result
from tournament.services.settings import update_division, update_event, update_rules
from tournament.storage.load import load
from tournament.storage.save import edit

PAIRING = PairingRow(1, 2, table=1)
ADDRESS = f"/e/maple-open/d/1/records/{PAIRING.id}/"
BEGIN = ADDRESS + "begin/"
DESK = "/e/maple-open/desk/"
QUESTION = "The record of round 1 gives"
FROM_A_RECORD = "came from a record"
FINISHED = game(*WHOLE, "=")  # the starter wins, 985 to 968


@pytest.fixture(autouse=True)
def event(make_event):
    return make_event(with_rounds(field(2), [PAIRING]))


@pytest.fixture
def keeper(event):
    user, client = User.objects.create_user("keeper"), Client()
    Role.objects.create(space=event.space, user=user, level=Level.SCOREKEEPER)
    client.force_login(user)
    return client


def stored():
    return load(Division.objects.get()).rounds[0].games[0]


def record():
    return Record.objects.get(pk=stored().record)


def direct(function):
    edit(Division.objects.get(), COMMAND_LINE, phrase("Mended"), function)


def rename(number, name):
    direct(lambda d: d.with_players(replace(d.by_number[number], name=name)))


def press(client, page, button=None, **values):
    """Send the form on `page` that has the button of that name, as a browser would."""
    (form,) = (
        form
        for form in forms_of(page)
        if "/records/" in form.action and any(b.get("name") == button for b in form.buttons)
    )
    data = form.values | values | ({button: ""} if button else {})
    return client.post(form.action, data, follow=True, headers={"Referer": ADDRESS})


def offer(client, played, **form):
    return client.post(BEGIN, {"file": gcg_file(played), **form}, follow=True)


def upload(client, played):
    return press(client, offer(client, played))


def undo_last(desk, event):
    number = event.space.changes.latest("number").number
    assert "Undone" in desk.post(f"/e/maple-open/history/{number}/undo/", follow=True).text


def test_a_scorekeepers_record_becomes_the_result_in_the_pairings_order(keeper):
    assert "Choose who goes first" in keeper.post(BEGIN, {"key": "1"}).text
    keeper.post(BEGIN, {"started": "b"})
    assert record().replay().players == ("Bram Birch", "Ada Alder")
    enter(keeper, ADDRESS, *WHOLE)
    assert stored().open
    saved = enter(keeper, ADDRESS, "=")["html"]
    assert "The result is saved" in saved
    assert "After round 1: " in saved
    result = stored()
    assert (result.scores(1), result.started, result.source) == ((968, 985), Start.B, Source.RECORD)


def test_the_director_is_asked_where_another_result_is_there(desk, keeper, event):
    record_result(Division.objects.get(), COMMAND_LINE, PAIRING.id, PAIRING.version, Result(400, 1))
    assert "The director is asked" in upload(keeper, FINISHED).text
    assert keeper.post(ADDRESS + "decide/").status_code == 403
    press(desk, desk.get(DESK), "keep")
    assert QUESTION not in desk.get(DESK).text
    assert stored().scores(1) == (400, 1)
    undo_last(desk, event)
    assert QUESTION in desk.get(DESK).text


def test_an_answer_to_a_question_that_is_out_of_date_is_refused(desk):
    upload(desk, FINISHED)
    assert QUESTION in enter(desk, ADDRESS, "@1 2:30")["html"]
    asked = desk.get(DESK)
    enter(desk, ADDRESS, "@2 0:30")
    assert "has just changed" in press(desk, asked).text
    assert stored().scores(1) == (985, 968)
    press(desk, desk.get(DESK))
    assert stored().scores(1) == (955, 958)


def test_a_record_in_conflict_gives_no_result(desk):
    turns = [*FINISHED.turns[:-1], game("8H AT").turns[0], FINISHED.turns[-1]]
    upload(desk, FINISHED.after(-1))
    Record.objects.update(turns=to_json(turns))
    assert "Mend the conflicts" in enter(desk, ADDRESS, "@1 0:01")["html"]
    assert stored().open


def test_a_record_has_its_events_visibility_and_pages(client, desk, event):
    upload(desk, game(*OPENING))
    address = record().get_absolute_url()
    assert "/e/maple-open/pairings/" in client.get(address).text
    assert desk.post(address + "delete/").status_code == 404
    event.space.public = False
    event.space.save()
    assert client.get(address).status_code == client.get(ADDRESS).status_code == 302


# Seats


@pytest.mark.parametrize(
    ("answer", "scores", "started"), [("swap", (968, 985), Start.B), ("seats", (985, 968), Start.A)]
)
def test_finishing_waits_where_the_starter_was_corrected(desk, keeper, answer, scores, started):
    upload(keeper, FINISHED.after(-1))
    direct(lambda d: record_starter(d, 1, 2))
    assert "says that Bram Birch started" in enter(keeper, ADDRESS, "=")["html"]
    desk.post(ADDRESS + "decide/")
    assert (stored().open, stored().started) == (True, Start.B)
    press(desk, desk.get(DESK), answer)
    assert (stored().scores(1), stored().started) == (scores, started)
    assert QUESTION not in desk.get(DESK).text


def test_a_scorekeeper_swaps_the_seats_of_a_game_in_play(keeper, client):
    upload(keeper, FINISHED.after(-1))
    public, first_tab, second_tab = record().get_absolute_url(), *map(keeper.get, [BEGIN] * 2)
    assert "#player1 Ada" in client.get(public + "game.gcg").text
    press(keeper, first_tab, "swap")
    assert "has just changed" in press(keeper, second_tab, "swap").text
    assert "#player1 Bram" in client.get(public + "game.gcg").text
    enter(keeper, ADDRESS, "=")
    assert (stored().scores(1), stored().started) == ((968, 985), Start.B)


def test_swapping_a_finished_game_is_for_a_director_and_carries_its_result(desk, keeper, event):
    upload(keeper, FINISHED)
    assert "only a director" in keeper.post(BEGIN, {"swap": ""}, follow=True).text
    press(desk, desk.get(BEGIN), "swap")
    assert stored().scores(1) == (968, 985)
    assert "swapped the seats of Ada Alder" in desk.get("/e/maple-open/history/").text
    undo_last(desk, event)
    assert (stored().scores(1), stored().started) == ((985, 968), Start.A)
    assert record().replay().players[0] == "Ada Alder"


@pytest.mark.parametrize(
    ("played", "scores"),
    [
        (game(*OPENING, "@1 resigns"), (-40, 40)),
        (game(*OPENING, "@2 time"), (10, -60)),
        (game(*WHOLE, "=", "@2 penalty 25"), (968, 960)),
    ],
)
def test_a_swap_leaves_each_penalty_with_its_person_and_says_what_follows(desk, played, scores):
    upload(desk, played)
    page = desk.get(BEGIN)
    assert "the record gives Ada Alder {}, Bram Birch {}.".format(*scores) in text_of(page)
    press(desk, page, "swap")
    assert stored().scores(1) == scores


def test_a_swap_leaves_typed_overtime_with_its_person_and_a_files_with_its_turns(desk):
    upload(desk, game(*WHOLE, "@2 (time) -10"))
    enter(desk, ADDRESS, "@1 1:05", "=")
    press(desk, desk.get(BEGIN), "swap")
    assert stored().scores(1) == (968 - 10 - 20, 985)


def test_no_undo_hands_a_penalty_to_the_other_player(desk, event):
    upload(desk, game(*OPENING))
    press(desk, desk.get(BEGIN), "swap")
    address = f"/e/maple-open/history/{event.space.changes.latest('number').number}/undo/"
    enter(desk, ADDRESS, "@1 penalty 5")
    assert "were entered or changed since" in desk.post(address, follow=True).text
    enter(desk, ADDRESS, "@1 penalty 7", chosen=3)
    press(desk, desk.get(BEGIN), "swap")
    enter(desk, ADDRESS, "", action="undo")
    assert link_of(Pairing.objects.get()).so_far == [40, 10 - 5]


def test_seats_do_not_hang_on_names(desk):
    upload(desk, FINISHED.after(-1))
    rename(1, "Bram Birch Jr")
    rename(2, "Ada Alder")
    enter(desk, ADDRESS, "=")
    assert stored().scores(1) == (985, 968)


@pytest.mark.parametrize("started", "ab")
def test_a_record_of_release_1_0_is_seated_as_it_was_begun(desk, event, started):
    desk.post(BEGIN, {"started": started})
    begun = event.space.changes.latest("number")
    begun.summary["text"] = "Round %(round)d: recording %(a)s and %(b)s"
    begun.save()
    enter(desk, ADDRESS, OPENING[0])
    rename(1, "Bram Birch")
    rename(2, "Cleo Cedar")
    direct(lambda d: record_starter(d, 1, 2 if started == "a" else 1))
    archive = json.loads(dump_event(event))
    del archive["tables"]["games.record"][0]["first_side"]
    import_archive(json.dumps(archive).encode(), COMMAND_LINE)
    Record.objects.update(first_side="")
    links = [link_of(pairing) for pairing in Pairing.objects.all()]
    assert [(link.side, link.seats_in_doubt) for link in links] == [(started, True)] * 2


# Uploads


@pytest.mark.parametrize(
    ("in_file", "starter"),
    [
        (("Birch, Bram", "ada"), Start.B),
        (("A. Alder", "bram_birch"), Start.A),
        (("Zed Birch", "Yan Yew"), Start.UNKNOWN),
        (("Zed Birch", "Zoë Alder"), Start.UNKNOWN),
        (("Bram Birch", "Yan Yew"), Start.UNKNOWN),
        (("A", "?"), Start.UNKNOWN),
    ],
)
def test_a_files_names_tell_who_started_only_if_both_fit(in_file, starter):
    assert starter_by_name(in_file, ("Ada Alder", "Bram Birch")) is starter


def test_namesakes_in_a_file_tell_nothing():
    assert starter_by_name(("Lee", "Lee"), ("Ada Lee", "Bram Lee")) is Start.UNKNOWN


def test_an_upload_is_shown_beside_the_pairing_before_anything_is_saved(desk):
    page = offer(desk, replace(FINISHED, players=("Birch, Bram", "ada")))
    assert "“Birch, Bram” is Bram Birch, and “ada” is Ada Alder" in text_of(page)
    assert not Record.objects.exists()
    press(desk, page)
    assert "done already" in press(desk, page).text
    assert (stored().scores(1), Record.objects.count()) == ((968, 985), 1)


def test_a_file_of_other_people_is_a_question_and_a_surname_overrules_nobody(desk):
    page = offer(desk, replace(FINISHED, players=("Zed Birch", "Yan Yew")), started="a")
    assert "It may be another game" in press(desk, page).text
    assert stored().open
    press(desk, page, same_game="on")
    assert stored().scores(1) == (985, 968)


def test_where_the_names_go_against_the_choice_nothing_is_chosen(desk):
    page = offer(desk, FINISHED, started="b")
    assert "Check which is right" in press(desk, page).text
    assert stored().open
    press(desk, page, started="b")
    assert stored().scores(1) == (968, 985)


def test_an_upload_in_which_the_second_player_starts_is_turned_round(desk):
    upload(desk, Game(("Ada", "Bram")).play("@2 8D WINTER"))
    played = record().replay()
    assert (played.players[0], played.scores) == ("Bram Birch", (26, 0))


def test_a_files_problems_and_the_result_that_follows_come_before_the_button(desk):
    page = offer(desk, game("8D WINTER 46", "@2 resigns"))
    assert "is recorded as 46, but scores 26" in text_of(page)
    assert "become the result: “Ada Alder” 46, “Bram Birch” -50" in text_of(page)
    assert "The board gives “Ada Alder” 26" in text_of(page)
    press(desk, page)
    assert stored().scores(1) == (46, -50)


def test_an_upload_that_cannot_be_used_says_why(desk):
    assert "more than two players" in offer(desk, game(rules="home", players=3)).text
    assert "no longer kept" in desk.get(BEGIN + "?upload=gone", follow=True).text


# Beginning again, and records that lose their pairing


def test_beginning_again_shows_what_goes_and_is_undone_from_history(desk, keeper, client, event):
    upload(keeper, FINISHED)
    old = record()
    assert not [form for form in forms_of(keeper.get(BEGIN)) if "/records/" in form.action]
    assert "only a director" in keeper.post(BEGIN, {"started": "a"}).text
    assert "only a director" in keeper.post(BEGIN, {"off": ""}, follow=True).text
    page = desk.get(BEGIN)
    assert "a record of 16 turns: Ada Alder 985, Bram Birch 968" in text_of(page)
    press(desk, page)
    assert (record().turns, stored().scores(1)) == ([], (985, 968))
    assert client.get(old.get_absolute_url()).status_code == 404
    assert old.get_absolute_url() in desk.get(BEGIN).text
    assert "began the record of Ada Alder and Bram Birch again" in text_of(
        desk.get("/e/maple-open/history/")
    )
    enter(keeper, ADDRESS, OPENING[0])
    undo_last(desk, event)
    assert (record().pk, record().turns) == (old.pk, old.turns)


def test_beginning_never_replaces_a_record_or_a_turn_unseen(desk, keeper):
    page = desk.get(BEGIN)
    keeper.post(BEGIN, {"started": "a"})
    page = press(desk, page, started="b")
    assert "Not begun" in page.text
    enter(keeper, ADDRESS, OPENING[0])
    page = press(desk, page)
    assert "Not begun" in page.text
    assert "a record of 1 turn:" in text_of(page)
    press(desk, page)
    assert record().replay() == Game(("Bram Birch", "Ada Alder"))


@pytest.mark.parametrize("way", ["undo", "button", "forfeit", "unpair"])
def test_a_record_that_loses_its_pairing_is_for_the_staff_until_it_is_back(
    desk, keeper, client, event, way
):
    upload(keeper, game(*OPENING))
    pk, public = record().pk, record().get_absolute_url()
    pages = [public, public + "game.gcg", f"/api/v1/events/maple-open/games/{pk}"]
    assert {client.get(page).status_code for page in pages} == {200}
    if way == "undo":
        undo_last(desk, event)
        refused = keeper.post(ADDRESS, {"line": "-"})
        assert (refused.status_code, "taken off its pairing" in refused.text) == (422, True)
    elif way == "button":
        press(keeper, keeper.get(BEGIN), "off")
    elif way == "forfeit":
        rows = PairingRow.alone(1, 50), PairingRow.alone(2, -50)
        direct(lambda d: d.with_round(d.round(1).swapping([PAIRING], rows)))
    else:
        direct(lambda d: d.after(0))
    assert {client.get(page).status_code for page in pages} == {404}
    assert "WINTER" in keeper.get(public).text
    undo_last(desk, event)
    assert {client.get(page).status_code for page in pages} == {200}


def test_a_recorded_game_can_be_unpaired_once_its_record_is_off(desk):
    upload(desk, game(*OPENING))
    with pytest.raises(Refusal, match="take the record off"):
        direct(lambda d: unseat(d, 1, [1]))
    press(desk, desk.get(BEGIN), "off")
    direct(lambda d: unseat(d, 1, [1]))
    assert not Pairing.objects.exists()


# Names and rules


def test_a_record_follows_its_players_and_its_event_by_name(desk, client, event):
    upload(desk, game(*OPENING))
    public = record().get_absolute_url()
    pages = [public, public + "game.gcg", f"/api/v1/events/maple-open/games/{record().pk}"]

    def everywhere():
        folder = ZipFile(BytesIO(format_of("games.zip").write(Export(Event.objects.get())).content))
        zipped = folder.read(folder.namelist()[0]).decode()
        return [zipped, desk.get(ADDRESS).text, *(client.get(page).text for page in pages)]

    assert all("Ada Alder" in text for text in everywhere())
    rename(1, "Ada Aspen")
    assert all("Ada Aspen" in text and "Alder" not in text for text in everywhere())
    undo_last(desk, event)
    assert not any("Aspen" in text for text in everywhere())
    update_event(event, COMMAND_LINE, lambda _stored: {"name": "Oak Open"})
    assert "Oak Open, round 1" in client.get(public + "game.gcg").text


def test_a_record_follows_a_merge(desk, client, event):
    upload(desk, FINISHED.after(-1))
    direct(lambda d: d.with_players(Player(3, "Ada Aspen")))
    players = load(Division.objects.get()).by_number
    with change(event.space, COMMAND_LINE, phrase("Merged")) as log:
        merger(event, players[1], players[3]).store(log, COMMAND_LINE)
    assert "Ada Aspen" in client.get(record().get_absolute_url() + "game.gcg").text
    enter(desk, ADDRESS, "=")
    assert stored().scores(3) == (985, 968)


def test_a_record_says_where_the_events_rules_differ_and_takes_them_over(desk, keeper, event):
    upload(keeper, FINISHED.after(-1))
    update_rules(event, COMMAND_LINE, lambda rules: replace(rules, bye_spread=75))
    assert "event’s settings" not in keeper.get(ADDRESS).text
    update_rules(event, COMMAND_LINE, lambda rules: replace(rules, going_out=GoingOut.TRANSFER))
    stale = keeper.get(ADDRESS)
    club = add_list("Club", pack(["QI"]), ENGLISH, COMMAND_LINE, event.space.owner)
    update_division(Division.objects.get(), COMMAND_LINE, lambda _stored: {"word_list": club})
    page = press(keeper, stale, "rules")
    assert "has just changed" in page.text
    assert "Word list: “practice-en” here, but “Club” in the event" in words(page.text)
    assert "Going out: “Add twice the opponent’s rack” here, but “Take" in words(page.text)
    assert "event’s settings" not in press(keeper, page, "rules").text
    assert record().word_list == club
    undo_last(desk, event)
    press(keeper, keeper.get(ADDRESS), "rules")
    enter(keeper, ADDRESS, "=")
    assert stored().scores(1) == (974, 957)


@pytest.mark.parametrize(
    ("played", "rule", "scores"),
    [
        (FINISHED, GoingOut.TRANSFER, [974, 957]),
        (game(*WHOLE, "=", going_out=GoingOut.TRANSFER), GoingOut.DOUBLED, [985, 968]),
    ],
)
def test_a_finished_game_has_its_last_rack_counted_again(desk, keeper, event, played, rule, scores):
    update_rules(event, COMMAND_LINE, lambda rules: replace(rules, going_out=rule))
    page, result = upload(desk, played), stored()
    assert "only a director" in press(keeper, page, "rules").text
    assert QUESTION in press(desk, page, "rules").text
    assert (link_of(Pairing.objects.get()).scores, stored()) == (scores, result)
    undo_last(desk, event)
    assert record().replay().position.agreed == played.position.agreed


def test_turns_are_not_replayed_with_another_tile_set(desk, event):
    upload(desk, game(*OPENING))
    update_rules(event, COMMAND_LINE, lambda _rules: PROFILES["fise"])
    assert "another tile set" in press(desk, desk.get(ADDRESS), "rules").text
    assert record().replay().profile.tiles == ENGLISH


def test_a_change_of_rules_that_later_turns_rest_on_names_them(desk, event):
    upload(desk, FINISHED.after(-1))
    update_rules(event, COMMAND_LINE, lambda rules: replace(rules, overtime_points=20))
    press(desk, desk.get(ADDRESS), "rules")
    address = f"/e/maple-open/history/{event.space.changes.latest('number').number}/undo/"
    enter(desk, ADDRESS, "=")
    assert "turns of Ada Alder – Bram Birch were entered" in desk.post(address, follow=True).text
    enter(desk, ADDRESS, "", action="undo")
    assert "Undone" in desk.post(address, follow=True).text


# A finish that is taken back


@pytest.mark.parametrize(
    ("played", "line"), [(game(*OPENING), "@1 resigns"), (game(*WHOLE), "="), (game(), "@2 time")]
)
def test_undoing_a_finish_takes_its_result_away(desk, keeper, played, line):
    upload(keeper, played)
    enter(keeper, ADDRESS, line)
    result = stored()
    assert "taken out of the standings" in enter(keeper, ADDRESS, "", action="undo")["html"]
    assert stored().open
    assert FROM_A_RECORD not in desk.get(DESK).text
    enter(keeper, ADDRESS, line)
    assert stored() == result


def test_undoing_a_finish_leaves_a_result_that_was_typed(desk):
    record_result(Division.objects.get(), COMMAND_LINE, PAIRING.id, PAIRING.version, Result(400, 1))
    upload(desk, FINISHED)
    enter(desk, ADDRESS, "", action="undo")
    assert stored().scores(1) == (400, 1)


@pytest.mark.parametrize(("answer", "score"), [("keep", 985), ("clear", None)])
def test_a_result_that_later_pairings_rest_on_is_left_to_the_director(desk, keeper, answer, score):
    upload(keeper, FINISHED)
    direct(lambda d: d.with_round(Round(2, (PairingRow(2, 1, table=1),), published=True)))
    assert "The director is asked" in enter(keeper, ADDRESS, "", action="undo")["html"]
    assert "record is not finished" in desk.get(DESK).text
    press(desk, desk.get(DESK), answer)
    assert stored().score_a == score
    assert FROM_A_RECORD not in desk.get(DESK).text


def test_the_desk_names_a_result_whose_record_has_come_into_conflict(desk):
    upload(desk, FINISHED)
    assert FROM_A_RECORD not in desk.get(DESK).text
    enter(desk, ADDRESS, "", action="remove", chosen=0)
    assert FROM_A_RECORD in desk.get(DESK).text
    assert stored().scores(1) == (985, 968)
