from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from openpyxl import load_workbook

from rackside.base.changes import COMMAND_LINE
from tests.made_up import field, with_rounds
from tests.pages import forms_of, rows_of, text_of
from tests.tournament.core.test_ranking import EXAMPLE, by
from tests.tournament.views.test_mishaps import MISHAP, mend
from tournament.core.ranking import Adjustment, Cap, Key, Ranking
from tournament.core.ranking_presets import PRESETS
from tournament.core.snapshot import Kind, PairingRow
from tournament.formats.workbook import write_workbook
from tournament.pairing.by_hand import with_rows
from tournament.services.archive import dump_event, import_archive
from tournament.services.undo import undo
from tournament.storage.load import load, load_event

HERE = "/e/maple-open/"
PAGE = HERE + "d/1/ranking/"
CATALAN = by(EXAMPLE, "wins,buchholz-cut1,sonneborn-berger,spread,points")


def form_with(name, page):
    return next(form for form in forms_of(page) if name in form.values)


def filled_in(desk, address=PAGE):
    return form_with("keys_0", desk.get(address)).values


def printed(*arguments):
    out = StringIO()
    call_command("standings", "maple-open", *arguments, stdout=out)
    return [line.split(",")[1:6] for line in out.getvalue().splitlines()[1:]]


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_fills_the_form_in_and_is_saved_by_it(desk, make_event, key):
    division, preset = make_event(by(field(2), "average")).divisions.get(), PRESETS[key]
    values = filled_in(desk, f"{PAGE}?preset={key}")
    assert load(division).ranking.keys == (Key.AVERAGE,)
    desk.post(PAGE, values)
    now = load(division)
    assert (now.ranking, now.caps) == (preset.ranking, preset.caps or ())
    assert now.profile.bye_spread == (preset.bye_spread or 50)


@pytest.mark.parametrize("key", ["poland", "thailand"])
def test_a_presets_cap_and_bye_go_with_it(desk, make_event, key):
    division = make_event(field(2)).divisions.get()
    for preset in key, "naspa":
        desk.post(PAGE, filled_in(desk, f"{PAGE}?preset={preset}"))
    now = load(division)
    assert (now.ranking, now.caps, now.profile.bye_spread) == (Ranking(), (), 50)


def test_a_preset_leaves_the_directors_own_cap(desk, make_event):
    division = make_event(field(2, caps=(200,), ranking=Ranking(cap=Cap.RANK_ONLY))).divisions.get()
    desk.post(PAGE, filled_in(desk, PAGE + "?preset=manresa"))
    now = load(division)
    assert (now.ranking.keys[-1], now.ranking.cap, now.caps) == (Key.POINTS, Cap.RANK_ONLY, (200,))


def test_saving_tells_of_the_ranks_and_seeds_that_it_upsets(desk, make_event):
    make_event(EXAMPLE)
    call_command("playoff", "maple-open", "--top=2", "--games=1", stdout=StringIO())
    page = text_of(desk.post(PAGE, filled_in(desk, PAGE + "?preset=catalan"), follow=True))
    assert "In division A, 4 players have another rank now." in page
    assert page.count("no longer give the seeds") == 1


def test_a_club_is_not_asked_about_byes(desk, make_event):
    division = make_event(field(2), club=True).divisions.get()
    values = filled_in(desk, PAGE + "?preset=manresa")
    desk.post(PAGE, values)
    assert ("bye_spread" in values, load(division).ranking) == (False, PRESETS["manresa"].ranking)


def test_every_division_can_follow_and_so_does_a_new_one(desk, make_event):
    event = make_event(field(2), field(0, name="B"))
    page = desk.get(PAGE + "?preset=thailand")
    tick = next(c for form in forms_of(page) for c in form.controls if c["name"] == "everywhere")
    values = filled_in(desk, PAGE + "?preset=thailand") | {"everywhere": tick["value"]}
    desk.post(PAGE, values | {"keys_3": "buchholz"})
    new = form_with("caps", desk.get(HERE + "settings/new-division/"))
    desk.post(new.action, new.values | {"name": "C"})
    found = {(d.ranking.keys[-1], d.caps) for d in load_event(event).divisions}
    assert (found, event.divisions.count()) == ({(Key.BUCHHOLZ, (350,))}, 3)
    history = text_of(desk.get(HERE + "history/"))
    assert "Changed the ranking of every division" in history
    assert "Ranked by wins, fewer losses, spread, Buchholz" in history
    again = desk.post(PAGE, values | {"key": "another", "keys_3": "points"})
    assert "another division’s ranking has just changed" in text_of(again)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"keys_3": "spread"}, "“spread” is in the ranking twice"),
        (dict.fromkeys(["keys_0", "keys_1", "keys_2"], ""), "at least one thing"),
    ],
)
def test_a_bad_order_saves_nothing(desk, make_event, keys, cause):
    division = make_event(field(2)).divisions.get()
    assert cause in text_of(desk.post(PAGE, filled_in(desk) | keys | {"byes_tie": "on"}))
    assert load(division).ranking == Ranking()


def test_standings_show_the_columns_in_use_and_name_the_order(client, desk, make_event):
    make_event(CATALAN)
    for page in client.get(HERE + "standings/"), desk.get(HERE + "print/standings/"):
        assert rows_of(page)[0][1:8] == ["Ada Alder", "3", "1", "7", "5.50", "+230", "1720"]
        assert "Ranked by wins, Buchholz cut 1 (Cut 1), Sonneborn-Berger (S-B)" in text_of(page)
    assert rows_of(client.get(HERE + "standings/?sort=-by_points"))[0][1] == "Bram Birch"
    slide = text_of(client.get(HERE + "projector/"))
    assert "Record Cut 1 S-B Spread Pts 1 " in slide
    assert " 3–1 7 5.50 +230 1720 2 " in slide
    answer = client.get("/api/v1/events/maple-open/divisions/1/standings").json()
    assert answer["ranking"] == list(CATALAN.ranking.keys)
    assert answer["standings"][0]["ranked_on"]["sonneborn-berger"] == 5.5


def test_a_players_page_says_what_decided_their_place(client, make_event):
    make_event(CATALAN)
    page = text_of(client.get(HERE + "d/1/p/2/"))
    assert "Behind Ada Alder on Sonneborn-Berger: 5.00 to 5.50." in page
    assert "Ahead of Cleo Cedar on wins: 3 to 2½." in page


def test_the_command_ranks_otherwise_for_once(make_event):
    make_event(EXAMPLE)
    assert printed("--ranking", "wins,head-to-head")[0] == ["1", "Ada Alder", "3", "1", "230"]
    assert printed()[0] == ["1", "Bram Birch", "3", "1", "260"]


def test_an_adjustment_is_previewed_shown_everywhere_and_taken_back(client, desk, make_event):
    event = make_event(EXAMPLE)
    preview = mend(desk, "adjust", player=2, round=3, spread=-40, reason="<b>Late</b>")
    assert "Bram Birch goes from place 1 to place 2." in preview
    fact = "Round 3: spread −40 (<b>Late</b>)"
    sheets = [f"print/{name}/" for name in ("standings", "scorecards", "wall-chart", "by-hand")]
    for address in ["standings/", "d/1/p/2/", "projector/", "history/", *sheets]:
        assert fact in text_of(desk.get(HERE + address)), address
    assert fact not in text_of(client.get(HERE + "standings/?round=2"))
    assert rows_of(client.get(HERE + "d/1/p/2/"))[-1][-1] == "3–1 +220"
    book = load_workbook(BytesIO(write_workbook(load_event(event)).content))
    assert all(any(fact in row for row in book[s].values) for s in ("Standings", "Scorecards"))
    copy = import_archive(dump_event(event), COMMAND_LINE, slug="copy").event
    assert load(copy.divisions.get()).players == load(event.divisions.get()).players

    mend(desk, "take-back", **form_with("which", desk.get(MISHAP.format("take-back"))).values)
    assert printed()[0][-1] == "260"
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    assert printed()[1][-1] == "220"


def test_a_record_carried_in_replaces_the_last_and_ranks_before_round_one(client, desk, make_event):
    make_event(field(2))
    mend(desk, "carry-in", player=2, wins=9, reason="Heats")
    mend(desk, "carry-in", player=2, wins=2.5, losses=0.5, spread=120, reason="Heats")
    first = rows_of(client.get(HERE + "standings/"))[0]
    assert first[:5] == ["1", "Bram Birch *", "2½", "½", "+120"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"wins": 0.3, "reason": "x"}, "a whole number or a half"),
        ({"reason": "x"}, "at least one figure"),
        ({"spread": 5, "reason": " "}, "required"),
    ],
)
def test_a_bad_adjustment_is_refused(desk, make_event, typed, cause):
    make_event(EXAMPLE)
    assert cause in text_of(desk.post(MISHAP.format("adjust"), {"player": 1, "round": 1} | typed))


def test_half_point_byes_for_one_row_and_ahead(client, desk, make_event):
    division = make_event(with_rounds(field(3), [(1, 2, 400, 300), (3,)], [(1, 3), (2,)]))
    mend(desk, "row", player=3, round=1, kind="half")
    assert rows_of(client.get(HERE + "d/1/p/3/"))[0][2:] == ["Half-point bye", "Tied", "½–½ 0"]
    preview = mend(desk, "rounds-off", player=2, round=2, last=3, missed="half", forfeits="pair")
    assert "In round 3: Bram Birch has a half-point bye" in preview
    now = load(division.divisions.get())
    assert now.round(2).by_player[2].kind is now.missed(now.by_number[2], 3).kind is Kind.HALF_BYE
    mend(desk, "return", player=2, round=3)
    assert load(division.divisions.get()).by_number[2].half_byes == (2,)


def test_a_club_night_ranks_alike_in_its_command_and_its_season(client, make_event):
    night = with_rounds(by(field(3), "wins,losses,points", absences_tie=True), [(2, 3, 300, 400)])
    night = with_rows(night, 1, PairingRow.alone(1, 0))
    given = (Adjustment(0, wins=5), Adjustment(1, spread=-30))
    make_event(night.with_players(replace(night.by_number[3], adjustments=given)), club=True)
    assert [row[:3] for row in printed()] == [
        ["1", "Cleo Cedar", "6"],
        ["2", "Bram Birch", "0"],
        ["3", "Ada Alder", "0"],
    ]
    leader = rows_of(client.get(HERE + "season/"))[0]
    assert leader[:7] == ["1", "Cleo Cedar", "1", "1", "0", "400", "+70"]
