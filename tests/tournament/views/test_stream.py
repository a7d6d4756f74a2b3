import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from games.models import Record
from games.rules.amending import Edit
from games.services.records import edit_turns, undo_edit
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Change
from tests.games.made_up import OPENING, game
from tests.made_up import field, in_playoff, with_rounds
from tests.pages import forms_of, rows_of, text_of
from tournament.archive.public import public_rows
from tournament.core.plan import Plan
from tournament.core.playoff_rounds import with_playoff_rounds
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow, Round, Start
from tournament.forms.mishaps.seeds import Begin
from tournament.mishaps.playoffs import call_off
from tournament.models import Division, Event
from tournament.services.archive import dump_event
from tournament.services.records import begin_record
from tournament.services.results import record_result
from tournament.services.stream import set_link, token_of
from tournament.storage.load import load
from tournament.tables.stream import OVERLAYS

TABLE, PAGE = "/e/maple-open/table/1/", "/e/maple-open/stream/"
STYLE = Path(__file__).parents[3] / "tournament/static/tournament/overlay.css"


@pytest.fixture
def on_air(make_event):
    """The last round. At table 1 Bram started, and leads Ada 26–10."""

    def make(**options):
        first = [(3, 6, 400, 300), (1, 4, 325, 300), (2, 5, 310, 300)]
        last = [(1, 2), (3, 6), (4, 5, 300, 300)]
        event = make_event(with_rounds(field(6, length=2), first, last), **options)
        division = event.divisions.get()
        own, other = load(division).round(2).games[:2]
        begin_record(division, COMMAND_LINE, own.id, Start.B, game(*OPENING[:2]))
        set_link(event, COMMAND_LINE, wanted=True)
        key, record = {"key": token_of(event)}, Record.objects.get()
        return SimpleNamespace(event=event, division=division, other=other, key=key, record=record)

    return make


def link_form(page):
    return next(form for form in forms_of(page) if "/link/" in form.action)


def enter(record, line):
    record = Record.objects.get(pk=record.pk)
    edit_turns(record, COMMAND_LINE, record.version, Edit(line=line), None)


def test_overlays_follow_each_turn(on_air, client):
    stream = on_air()
    assert "Bram Birch to play 26 Round 2 Bag: 76 Ada Alder 10" in text_of(
        client.get(TABLE + "scores/")
    )
    before = client.get(TABLE + "play/")
    assert client.get(TABLE + "play/", headers={"If-None-Match": before["ETag"]}).status_code == 304
    enter(stream.record, "AIOQTUX -QUX")
    after = client.get(TABLE + "play/", headers={"If-None-Match": before["ETag"]})
    assert "Bram Birch Exchanged 3 tiles" in text_of(after)
    assert rows_of(client.get(TABLE + "pairings/"))[2] == [
        "3",
        "Dov Dunlin",
        "300–300",
        "Edie Egret",
    ]
    assert rows_of(client.get(TABLE + "standings/"))[0] == ["1", "Cleo Cedar", "1–0", "+100"]
    assert "Clasificación" in text_of(client.get(TABLE + "standings/?lang=es"))


def test_stakes_follow_the_other_tables(on_air, client):
    stream = on_air()
    pages = [TABLE, TABLE + "stakes/", stream.record.get_absolute_url()]

    def all_say(text):
        return all(text in text_of(client.get(page)) for page in pages)

    assert all_say("Bram Birch Place on this score 1 to 2")
    assert all_say("Ada Alder takes first with a win or a tie, if Cleo Cedar loses.")
    begin_record(stream.division, COMMAND_LINE, stream.other.id, Start.A, game(OPENING[0]))
    assert all_say("Bram Birch Place on this score 2 Place")
    enter(Record.objects.exclude(pk=stream.record.pk).get(), "E5 TRAIN 90")
    assert all_say("Bram Birch Place on this score 1 Place")
    other = stream.other
    record_result(stream.division, COMMAND_LINE, other.id, other.version, Result(301, 300))
    assert all_say("Ada Alder takes first with a win by 77 or more.")


def test_a_playoff_that_is_to_follow_is_a_setting_of_the_division(on_air, desk):
    stream, address = on_air(), "/e/maple-open/d/1/settings/"
    form = next(form for form in forms_of(desk.get(address)) if "playoff_size" in form.values)
    desk.post(address, form.values | {"playoff_size": 2})
    for page in (TABLE + "stakes/", stream.record.get_absolute_url()):
        said = text_of(desk.get(page))
        assert "Bram Birch takes a playoff place (top 2) with a win." in said
        assert "takes first" not in said
    chances = text_of(desk.get("/e/maple-open/d/1/chances/"))
    assert ("Top 2" in chances, "First place" in chances) == (True, False)
    assert "Players in the playoff to follow: 2" in text_of(desk.get("/e/maple-open/history/"))
    assert public_rows(stream.event)[Division][stream.division.pk]["playoff_size"] == 2
    for out in load(stream.division).round(2).open_games:
        record_result(stream.division, COMMAND_LINE, out.id, out.version, Result(400, 300))
    assert "Winner" not in text_of(desk.get("/e/maple-open/standings/"))
    assert "Playoff to follow Begin a playoff" in text_of(desk.get("/e/maple-open/desk/"))
    assert "A playoff of the top 2 follows" in text_of(desk.get("/e/maple-open/d/1/p/1/"))
    assert not desk.get("/e/maple-open/closing/").context["closing"].all_in
    assert replace(load(stream.division), playoff_size=16).playoff_to_come == 4
    assert Begin(None, stream.division)["top"].initial == 2
    assert not with_playoff_rounds(in_playoff(load(stream.division), (1,))).playoff_to_come
    assert not call_off(in_playoff(load(stream.division), (1,))).playoff_to_come


def test_a_turn_at_another_table_renews_only_what_shows_it(on_air, client):
    stream = on_air()
    begin_record(stream.division, COMMAND_LINE, stream.other.id, Start.A, game(OPENING[0]))

    def tags():
        return {name: client.get(f"{TABLE}{name}/", stream.key)["ETag"] for name in OVERLAYS}

    before = tags()
    enter(Record.objects.exclude(pk=stream.record.pk).get(), OPENING[1])
    assert [name for name, tag in tags().items() if tag != before[name]] == ["stakes"]


def test_the_pairings_lead_to_the_tables_that_are_in_play(on_air, client):
    on_air()
    links = re.findall(r'href="([^"]*/table/[^"]*)"', client.get("/e/maple-open/pairings/").text)
    assert links == [TABLE, "/e/maple-open/table/2/"]


def test_a_rack_changes_nothing_that_the_public_sees(on_air, client):
    stream = on_air()
    pages = [TABLE, *(f"{TABLE}{name}/" for name, each in OVERLAYS.items() if not each.secret)]
    before = [client.get(page).text for page in pages]
    enter(stream.record, "rack AIOQTUX")
    assert [client.get(page, stream.key).text for page in pages] == before
    for page in ("racks/", "commentary/"):
        answer = client.get(TABLE + page, stream.key)
        assert "Bram Birch A 1 I 1 O 1 Q 10 T 1 U 1 X 8 to play" in text_of(answer)
        assert (answer["Referrer-Policy"], answer["Cache-Control"][:7]) == (
            "no-referrer",
            "private",
        )
    record = Record.objects.get()
    undo_edit(record, COMMAND_LINE, record.version)
    assert "Bram Birch X 8 to play Last turn from EINRTWX" in text_of(
        client.get(TABLE + "racks/", stream.key)
    )
    assert len(Record.objects.get().turns) == 2


def test_racks_go_into_no_cache(on_air, client, monkeypatch):
    stream, kept = on_air(), []
    monkeypatch.setattr(cache, "set", lambda key, *_rest: kept.append(key))
    for page in ("racks/", "commentary/"):
        assert client.get(TABLE + page, stream.key).status_code == 200
    assert not [key for key in kept if key.startswith("page:")]
    client.get(TABLE + "board/")
    assert [key for key in kept if key.startswith("page:")]


@pytest.mark.parametrize("public", [True, False])
def test_the_link_opens_the_overlays_until_it_is_withdrawn(on_air, client, desk, public):
    stream = on_air(public=public)

    def opened(key):
        pages = ("scores/", "racks/", "commentary/")
        return [client.get(TABLE + page, key).status_code == 200 for page in pages]

    assert opened(stream.key) == [True] * 3
    assert opened({}) == opened({"key": ""}) == opened({"key": "ñ"}) == [public, False, False]
    changes, form = Change.objects.count(), link_form(desk.get(PAGE))
    desk.post(form.action, form.values | {"make": ""})
    fresh = {"key": token_of(stream.event)}
    assert (opened(stream.key), opened(fresh)) == ([public, False, False], [True] * 3)
    stale = desk.post(
        form.action, form.values | {"withdraw": ""}, headers={"Referer": PAGE}, follow=True
    )
    assert "Not changed" in text_of(stale)
    form = link_form(stale)
    desk.post(form.action, form.values | {"withdraw": ""})
    assert opened(fresh) == opened({"key": ""}) == [public, False, False]
    assert Change.objects.count() == changes


def test_the_link_is_in_no_archive_or_history(on_air):
    stream = on_air()
    archive = dump_event(stream.event).decode()  # which is what a backup is
    assert "Bram Birch" in archive
    assert stream.key["key"] not in archive + str(list(Change.objects.values()))


def test_the_director_gets_each_address_and_may_frame_it(on_air, desk):
    stream = on_air()
    page = desk.get(PAGE, {"table": 2, "lang": "es"})
    framed = [src.replace("&amp;", "&") for src in re.findall(r'<iframe src="([^"]+)"', page.text)]
    assert [stream.key["key"] in src for src in framed] == [o.secret for o in OVERLAYS.values()]
    assert "Cleo Cedar" in text_of(desk.get(framed[-2]))
    for src in framed:
        first = desk.get(src)
        for answer in (first, desk.get(src, headers={"If-None-Match": first["ETag"]})):
            assert "frame-ancestors 'self'" in answer["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert "<iframe" not in desk.get(PAGE, {"table": 0}).text


def test_children_have_short_names_on_air(on_air, client):
    stream = on_air()
    Event.objects.update(initials=True)
    for page in ("", "commentary/", *(f"{name}/" for name in OVERLAYS)):
        assert not re.search("Alder|Birch|Cedar", text_of(client.get(TABLE + page, stream.key)))


def test_an_empty_table_waits_and_nonsense_is_not_found(make_event, client):
    event = make_event(field(2))
    set_link(event, COMMAND_LINE, wanted=True)
    assert "No game has been put at this table yet" in text_of(client.get(TABLE))
    for name in OVERLAYS:
        assert client.get(f"{TABLE}{name}/", {"key": token_of(event)}).status_code == 200
    for rest in ("0/", "10000/", "1/clock/", "1/?division=2", "1/board/?page=x"):
        assert client.get(f"/e/maple-open/table/{rest}").status_code == 404


def test_overlays_use_no_style_that_chromium_103_lacks():
    newer = r":has\(|\dcq|container|color-mix|oklch|light-dark|subgrid|text-wrap"
    newer += r"|\d[dsl]v[hw]|\dlh|&|@media[^{]*[<>]"
    assert not re.findall(newer, STYLE.read_text())


def test_the_stylesheet_has_each_overlay_at_its_stated_size():
    style = STYLE.read_text()
    for name, each in OVERLAYS.items():
        sizes = re.search(rf"\.of-{name} {{\s+(?:--w: (\d+);\s+)?--h: (\d+);", style)
        assert (int(sizes[1] or 64) * 20, int(sizes[2]) * 20) == (each.width, each.height)


def test_a_table_link_leads_to_its_own_board_and_never_to_a_round_ahead(make_event, desk):
    games = [PairingRow(1, 2, table=1), PairingRow(3, 4, table=1)]
    ahead = [PairingRow(1, 3, table=1), PairingRow(2, 4, table=1)]
    division = field(4, length=3, plan=Plan(tables=(1, 1)))
    for number, rows in enumerate((games, ahead), 1):
        division = division.with_round(Round(number, tuple(rows), published=True))
    make_event(division)
    assert f'href="{TABLE}?board=2"' in desk.get("/e/maple-open/pairings/").text
    assert division.by_number[3].name in desk.get(f"{TABLE}scores/?board=2").text
    assert TABLE not in desk.get("/e/maple-open/pairings/?round=2").text
    assert f"{TABLE}scores/?board=2" in desk.get(f"{PAGE}?board=2").text
