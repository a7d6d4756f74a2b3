import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Record
from games.services.public import gcg_text, public_state
from games.services.records import create_record
from lexicon.models import Ruling
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Space, User
from tests.games.made_up import OPENING, WHOLE, enter, game, gcg_file
from tests.pages import forms_of, words


@pytest.fixture
def store(director):
    def make(played, public=True):
        return create_record(Space(owner=director, public=public), COMMAND_LINE, played)

    return make


def recording(record):
    return f"/games/{record.pk}/record/"


def test_a_kitchen_table_game_begins_with_a_draw(desk):
    form = {"players": "Ada\r\n\r\n<b>Bram</b>\r\nCleo", "rules": "home", "draw": "on"}
    page = desk.post("/games/new/", form, follow=True)
    record = Record.objects.get()
    assert sorted(record.players) == ["<b>Bram</b>", "Ada", "Cleo"]
    assert f"{record.players[0]} starts." in str(next(iter(page.context["messages"])))
    assert "<b>Bram" not in page.text + desk.get("/games/").text


def test_too_many_players_are_refused_on_the_form(desk):
    page = desk.post("/games/new/", {"players": "Ada\nBram\nCleo", "rules": "naspa"})
    assert "at most 2" in page.text
    assert not Record.objects.exists()


def test_an_upload_is_read_in_the_tile_set_that_it_names(desk):
    file = gcg_file(game("8G CHORRO 31", rules="fise"))
    page = desk.post("/games/upload/", {"file": file, "rules": "naspa"}, follow=True)
    assert "line 5: 8G [CH]O[RR]O is recorded as 31, but scores 30." in page.text


@pytest.mark.parametrize(("data", "message"), [(b"\0\1", "not a GCG"), (b" " * 1_000_001, "limit")])
def test_a_bad_upload_is_refused(desk, data, message):
    form = {"file": SimpleUploadedFile("game.gcg", data), "rules": "naspa"}
    assert message in desk.post("/games/upload/", form).text


def test_the_preview_scores_each_word_and_saves_nothing(desk, store):
    record = store(game("8H AT"))
    assert "XI 10 + AX 9 + TI 3" in desk.get(recording(record), {"line": "9h xi"}).text
    assert "must use or touch" in desk.get(recording(record), {"line": "1A XI"}).text
    assert "blank: I" in desk.get(recording(record), {"line": "9H X?I", "chosen": 7}).text
    desk.get(recording(record), {"line": "!"})
    assert (len(Record.objects.get().turns), Ruling.objects.count()) == (1, 0)


def test_a_challenge_asks_the_judge_and_is_logged(desk, store):
    answer = enter(desk, recording(store(game())), "8H AT", "9H XV", "!")
    assert "not acceptable" in answer["html"]
    assert Ruling.objects.get().words == ["XV", "AX", "TV"]
    assert Record.objects.get().replay().scores == (4, 0)


def test_a_tile_set_with_no_list_needs_a_human_ruling(desk, store):
    address = recording(store(game("8H TAK", tiles="polish")))
    assert not enter(desk, address, "!")["saved"]
    assert enter(desk, address, "--")["saved"]


def test_a_turn_typed_without_seeing_anothers_is_refused(desk, store):
    record = store(game())
    enter(desk, recording(record), OPENING[0])
    answer = enter(desk, recording(record), "-", version=record.version)
    assert not answer["saved"]
    assert "WINTER" in answer["html"]


def test_racks_and_notes_are_hidden_until_the_game_is_over(client, desk, store):
    record = store(game("-JQXZ", "KVW - # holding KVW", *WHOLE))

    def seen():
        record.refresh_from_db()
        pages = (f"{record.get_absolute_url()}{end}" for end in ("", "?turn=2", "game.gcg"))
        return [client.get(page).text for page in pages] + [str(public_state(record))]

    assert not any("JQXZ" in text or "KVW" in text for text in [*seen(), gcg_text(record)])
    assert "holding KVW" in desk.get(f"/games/{record.pk}/racks.gcg").text
    enter(desk, recording(record), "=")
    assert all("JQXZ" in text and "KVW" in text for text in seen())


def test_the_public_never_learns_which_word_failed(client, store):
    record = store(game("8H AT", "9H XV", "-- TV", rules="home"))
    page = client.get(record.get_absolute_url(), {"turn": "3"}).text
    assert "Challenged off" in page
    assert "TV" not in page + gcg_text(record) + str(public_state(record))


def test_only_its_owner_changes_a_game_or_sees_a_private_one(client, store):
    public, private = store(game()), store(game(), public=False)
    client.force_login(User.objects.create_user("other"))
    assert client.get(private.get_absolute_url()).status_code == 404
    for page in ("record/", "racks.gcg", "settings/", "recount/", "delete/"):
        assert client.post(public.get_absolute_url() + page).status_code == 403
    assert "Ada" not in client.get("/games/").text


def test_the_director_chooses_which_scores_stand(desk, store):
    record = store(game("8D WINTER 30"))
    for stands, scores in (("board", (26, 0)), ("agreed", (30, 0))):
        desk.post(f"/games/{record.pk}/recount/", {"stands": stands})
        assert public_state(Record.objects.get()).scores == scores


def test_a_game_is_replayed_by_new_rules_and_can_be_deleted(desk, store):
    record = store(game(OPENING[0], "+"))
    address = f"/games/{record.pk}/settings/"
    shown = desk.get(address).context["form"]
    form = {field.name: field.value() for field in shown if field.value()}
    form.pop("public", None)
    desk.post(address, {**form, "penalty": "per-word"})
    assert Record.objects.get().replay().scores == (31, 0)
    assert not Space.objects.get(record=record).public
    desk.post(f"/games/{record.pk}/delete/")
    assert not Record.objects.exists()


def test_a_misspelt_name_is_mended_and_keeps_its_turns(desk, store):
    address = f"/games/{store(game(*OPENING)).pk}/settings/"
    (form,) = (form.values for form in forms_of(desk.get(address)) if "title" in form.values)
    assert "required" in desk.post(address, {**form, "player_1": " "}).text
    desk.post(address, {**form, "player_1": "Ada  Aspen"})
    desk.post(address, {**form, "player_2": "Bram Beech"})
    played = Record.objects.get().replay()
    assert (played.players, played.scores) == (("Ada Aspen", "Bram Beech"), (40, 10))


def test_a_settings_tab_left_open_saves_only_what_it_changed(desk, store):
    address = f"/games/{store(game()).pk}/settings/"
    tabs = forms_of(desk.get(address)) + forms_of(desk.get(address))
    one, other = (form.values for form in tabs if "title" in form.values)
    del one["public"]
    desk.post(address, {**one, "overtime_points": 5})
    desk.post(address, {**other, "title": "Final", "resign_points": 75})
    record = Record.objects.get()
    profile = record.replay().profile
    assert (record.space.public, record.title) == (False, "Final")
    assert (profile.overtime_points, profile.resign_points) == (5, 75)
    assert "changed this to: 5" in desk.post(address, {**other, "overtime_points": 7}).text


@pytest.mark.parametrize(("page", "action"), [("record/", "recount/"), ("settings/", "delete/")])
def test_a_button_does_not_act_on_turns_that_its_page_never_showed(desk, store, page, action):
    record = store(game("8D WINTER 30"))
    forms = forms_of(desk.get(record.get_absolute_url() + page))
    (form,) = (form for form in forms if form.action.endswith(action))
    enter(desk, recording(record), "E5 TRAIN 99")
    desk.post(form.action, {**form.values, "stands": "board"})
    assert public_state(Record.objects.get()).scores == (30, 99)


def test_undo_after_removing_an_early_turn_brings_it_back_and_says_so(desk, store):
    address = recording(store(game(*OPENING)))
    removed = enter(desk, address, "", action="remove", chosen=1)
    assert "Taken away: E5 TRA(I)N (Bram Birch)" in words(removed["html"])
    said = enter(desk, address, "", action="undo")["html"].partition('id="said"')[2]
    assert "TRA(I)N" in said
    assert Record.objects.get().replay() == game(*OPENING)


def test_a_phony_amended_to_a_good_word_gets_a_new_verdict(desk, store):
    address = recording(store(game()))
    enter(desk, address, "8D WINTRE", "!")
    assert "The play is acceptable" in enter(desk, address, "8D WINTER", chosen=0)["html"]
    assert Record.objects.get().replay().scores == (26, 0)


def test_a_resignation_shows_on_the_public_page_and_in_the_api(client, store):
    record = store(game(*OPENING, "@2 penalty 5", "@1 resigns"))
    page = words(client.get(record.get_absolute_url()).text)
    assert all(text in page for text in ("Director’s penalty", "Resigned", "Bram Birch 5 wins"))
    turns = [(turn.kind, turn.move, turn.total) for turn in public_state(record).turns[3:]]
    assert turns == [("award", "penalty 5", 5), ("loss", "resigned", -45)]


def test_undoing_the_finish_says_so_in_the_sheets_words(desk, store):
    undone = enter(desk, recording(store(game(*WHOLE, "="))), "", action="undo")
    assert "Taken away: Went out: IQ, 2 × 11 (Ada Alder)" in words(undone["html"])
