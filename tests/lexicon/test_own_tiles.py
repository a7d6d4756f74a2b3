from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from games.models import Record
from games.rules import PROFILES, Game, read_gcg, write_gcg
from games.rules.gcg.writing import caveats
from lexicon.lists import add_list
from lexicon.models import OwnTileSet, WordList
from lexicon.packing import pack
from lexicon.services import check_word_list
from lexicon.tiles import ENGLISH, TILE_SETS, TileError
from lexicon.tiles.typed import typed_set
from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from tests.made_up import field
from tests.pages import forms_of, text_of
from tournament.models import Pairing

ROWS = "? 2 0\nA 12 1\nDD 4 5\nD 6 2\nŴ 4 7\nY 8 3\nQ 0 0"
WELSH = typed_set("Welsh", ROWS)
SETS = "/word-lists/tile-sets/"


@pytest.mark.parametrize(
    ("key", "tiles", "points"),
    [("dutch", 102, 230), ("norwegian", 100, 202), ("swedish", 100, 194), ("slovene", 100, 180)],
)
def test_a_set_has_its_published_totals(key, tiles, points):
    bag = TILE_SETS[key].bag
    assert (len(bag), TILE_SETS[key].value(bag)) == (tiles, points)


def test_only_a_blank_can_be_a_letter_with_no_tile():
    played = Game(("Ada", "Bram"), replace(PROFILES["naspa"], tiles=TILE_SETS["norwegian"]))
    assert played.play("8G TÆ?X").scores == (14, 0)
    with pytest.raises(Refusal, match="the set has 0"):
        played.play("8G TÆX")
    with pytest.raises(TileError, match="has no “X”"):
        played.profile.tiles.check_held("TÆX")


@pytest.mark.parametrize(
    "text",
    [
        WELSH.table,
        ROWS.lower().replace("?", "Blank"),
        ROWS.replace(" ", "\t").replace("\n", "\r\n\r\n"),
        ROWS.replace(" ", ";") + ";",
        ROWS.replace("\n", ", ").replace(" ", "\N{NO-BREAK SPACE}"),
        ROWS.replace("Ŵ", "W\N{COMBINING CIRCUMFLEX ACCENT}"),
    ],
)
def test_a_set_is_the_same_however_it_is_typed(text):
    assert typed_set("Welsh", text) == WELSH


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Letter Count Value\n" + ROWS, "“Letter Count Value” is not a tile"),
        (ROWS.replace("A 12 1", "A 12"), "“A 12 DD” is not a tile"),
        (ROWS + "\na 1 1", "“A” is in the set twice"),
        (ROWS.replace("? 2 0", "? 0 2"), "A blank is worth 0"),
        (ROWS + "\nא 1 1", "“א” cannot be a tile"),
        (ROWS + "\nß 1 1", "“ß” cannot be a tile"),
        ("A 9 1\nB 2 3", "this one has 11"),
        ("", "A set has single letters"),
    ],
)
def test_a_mistyped_set_is_refused_with_the_cause(text, message):
    with pytest.raises(TileError, match=message):
        typed_set("Welsh", text)


def test_a_game_with_its_own_set_comes_back_from_gcg():
    played = Game(("Ada", "Bram"), replace(PROFILES["naspa"], tiles=WELSH)).play("8G DYDD")
    file = read_gcg(write_gcg(played))
    assert (file.game.scores, file.game.profile.tiles, file.warnings) == ((20, 0), WELSH, ())


@pytest.mark.parametrize(
    ("used", "warning"),
    [
        (typed_set("Cymraeg", ROWS), ""),
        (typed_set("Welsh", ROWS.replace("Y 8 3", "Y 8 4")), "that is also called “Welsh”."),
        (ENGLISH, "the tile set “Welsh”, but is read with “English”."),
    ],
)
def test_a_files_set_is_compared_by_its_tiles_and_not_its_name(used, warning):
    played = Game(("Ada", "Bram"), replace(PROFILES["naspa"], tiles=WELSH)).play("8G DAY")
    said = read_gcg(write_gcg(played), replace(played.profile, tiles=used)).warnings
    assert [text.endswith(warning) for text in said] == [True] * bool(warning)
    assert caveats(played) == ["Other programs may not have this tile set."]


def test_an_english_list_serves_any_own_set_with_its_letters(director):
    english = add_list("Club", pack(["CAT"]), ENGLISH, COMMAND_LINE, director)
    check_word_list(english, typed_set("School", ENGLISH.table.replace("Q:1:10", "Q:0:0")))
    for other in (WELSH, TILE_SETS["french"]):
        with pytest.raises(Refusal, match="another tile set"):
            check_word_list(english, other)


def test_a_set_may_not_pass_for_one_of_the_sites(desk):
    page = desk.post(SETS, {"name": "english", "rows": ROWS})
    assert "The site has a set called english" in text_of(page)
    assert not OwnTileSet.objects.exists()


def test_the_page_of_sets_marks_the_tab_that_it_is_under(desk):
    page = desk.get(SETS).text
    assert 'aria-current="page">Word lists<' in page
    assert 'aria-current="false">Events<' in page


def test_a_record_says_that_its_events_set_was_typed_again(make_event, desk):
    event = make_event(replace(field(2), profile=replace(PROFILES["naspa"], tiles=WELSH)))
    call_command("pair", event.slug)
    record = f"/e/{event.slug}/d/1/records/{Pairing.objects.get().pk}/"
    desk.post(record + "begin/", {"started": "a"})
    desk.post(record, {"line": "8G DAY"})
    desk.post(SETS, {"name": "Welsh", "rows": ROWS.replace("Y 8 3", "Y 8 4")})
    rules = f"/e/{event.slug}/settings/rules/"
    form = next(form for form in forms_of(desk.get(rules)) if "tiles" in form.values)
    desk.post(rules, form.values | {"tiles": OwnTileSet.objects.get().tile_set.key})
    assert "“Welsh” here, but “Welsh (in use now)” in the event" in text_of(desk.get(record))


def test_a_typed_set_serves_a_list_a_game_and_an_event_and_they_outlive_it(
    desk, finish_job, make_event
):
    event = make_event(field(2))
    assert "36 tiles, 96 points" in text_of(
        desk.post(SETS, {"name": "Welsh", "rows": ROWS}, follow=True)
    )
    assert "called Welsh already" in text_of(
        desk.post(SETS, {"name": "Welsh", "rows": ENGLISH.table})
    )
    file = SimpleUploadedFile("list.txt", "dydd\ndŵy\n".encode())
    desk.post("/word-lists/", {"name": "Geiriau", "tiles": WELSH.key, "file": file})
    desk.post(finish_job().next, {"name": "Geiriau"})
    desk.post("/games/new/", {"players": "Ada\nBram", "rules": "naspa", "tiles": WELSH.key})
    rules = f"/e/{event.slug}/settings/rules/"
    form = next(form for form in forms_of(desk.get(rules)) if "tiles" in form.values)
    desk.post(rules, form.values | {"tiles": WELSH.key})
    desk.post(SETS, {"delete": OwnTileSet.objects.get().pk})

    event.refresh_from_db()
    words = WordList.objects.get(name="Geiriau")
    assert event.profile.tiles == Record.objects.get().replay().profile.tiles == WELSH
    assert "is acceptable" in text_of(desk.post(f"/word-lists/{words.pk}/judge/", {"words": "dŵy"}))
    assert "Welsh (in use now)" in text_of(desk.get(rules))
    assert "Tile set: Welsh" in text_of(desk.get(f"/e/{event.slug}/history/"))
