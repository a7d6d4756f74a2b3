from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, User
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tests.pages import rows_of, text_of
from tests.tournament.views.test_mishaps import MISHAP, confirmation, mend
from tournament.core.results import Result
from tournament.core.snapshot import Kind, PairingRow, Player, Snapshot, Start
from tournament.services.records import begin_record
from tournament.services.self_reports import pending, send_report
from tournament.services.undo import undo
from tournament.storage.load import load, load_event
from tournament.storage.save import edit

MERGE = MISHAP.format("merge")
ADA, DOUBLE = Player(1, "Ada Alder", 1800), Player(3, "Ada Adler", contact="ada@example.org")
BRAM = Player(2, "Bram Birch")


def doubled(*rounds, **settings):
    return with_rounds(Snapshot("A", (ADA, BRAM, DOUBLE), **settings), *rounds)


def undo_last(event):
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))


def test_a_merge_is_offered_with_the_likely_other(desk, make_event):
    entry = make_event(doubled()).divisions.get().entries.get(number=3)
    assert MERGE in desk.get("/e/maple-open/players/").text
    assert f"{MERGE}?player=3" in desk.get(f"/e/maple-open/players/{entry.pk}/edit/").text
    assert f'"{ADA.person}" selected' in desk.get(MERGE, {"player": 3}).text


def test_reports_and_a_record_follow_the_game_and_undo_brings_all_back(desk, make_event):
    event = make_event(doubled([(1, 2, 400, 300), PairingRow.alone(3, -50)], [(3, 2), (1,)]))
    division = event.divisions.get()
    game = load(division).round(2).games[0]
    begin_record(division, COMMAND_LINE, game.id, Start.A)
    for number, score in (2, 380), (3, 390):
        version = load(division).round(2).games[0].version
        entry = division.entries.get(number=number)
        send_report(entry, COMMAND_LINE, game.id, version, Result(score, 350))
    before, tokens = load(division), dict(event.people.values_list("name", "token"))

    assert "private link" in mend(desk, "merge", player=3, into=ADA.person)
    [now] = load(division).round(2).games
    assert (now.id, now.players, now.record) == (game.id, (1, 2), before.round(2).games[0].record)
    assert [(c.name, c.result.score_a) for c in pending(event)[0].claims] == [
        ("Ada Alder", 390),
        ("Bram Birch", 380),
    ]
    ada = event.people.get(name__startswith="Ada")
    assert (ada.contact, ada.token) == (DOUBLE.contact, tokens["Ada Alder"])
    assert "Merged Ada Adler into Ada Alder" in text_of(desk.get("/e/maple-open/history/"))

    undo_last(event)
    assert load(division) == before
    assert dict(event.people.values_list("name", "token")) == tokens
    assert [claim.name for claim in pending(event)[0].claims] == ["Bram Birch", "Ada Adler"]


@pytest.mark.parametrize("withdrawn", [False, True])
def test_across_divisions_one_person_is_left_and_undo_makes_two(desk, make_event, withdrawn):
    double = replace(DOUBLE, name=ADA.name)
    a = with_rounds(Snapshot("A", (BRAM, double)), [(2, 3, 400, 300)])
    event = make_event(a, Snapshot("B", (replace(ADA, withdrawn=withdrawn),)))
    before = load_event(event)
    mend(desk, "merge", player=3, into=ADA.person)
    ada = event.people.get(name=ADA.name)
    playing = ada.entries.get(withdrawn=False).division.name
    assert (ada.identity, ada.contact, playing) == (ADA.person, DOUBLE.contact, "BA"[withdrawn])
    undo_last(event)
    assert (load_event(event), event.people.count()) == (before, 3)


@pytest.fixture
def nights(make_event):
    """Tonight has both; the first night has only the double, and the second has both."""
    lists = (
        doubled([(1, 2, 400, 300), PairingRow.alone(3, 0)]),
        with_rounds(Snapshot("A", (BRAM, DOUBLE)), [(3, 2, 410, 300)]),
        doubled([(3, 2, 420, 300), PairingRow.alone(1, 0)]),
    )
    made = [make_event(night, club=True, season="one") for night in lists]
    for night, day in zip(made, (15, 1, 8), strict=True):
        night.first_day = date(2026, 1, day)
        night.save()
    return made


def test_a_clubs_season_counts_one_person(desk, nights):
    assert "Maple Open (2026-01-08)" in mend(desk, "merge", player=3, into=ADA.person, season="on")
    table = rows_of(desk.get("/e/maple-open/season/"))
    assert [row[1:4] for row in table] == [["Ada Alder", "3", "3"], ["Bram Birch", "3", "0"]]


def test_other_nights_are_changed_only_when_asked_and_by_their_directors(client, nights):
    stand_in = User.objects.create_user("stand-in")
    Role.objects.create(space=nights[0].space, user=stand_in, level=Level.DIRECTOR)
    client.force_login(stand_in)
    data = {"player": 3, "into": ADA.person}
    sent = confirmation(client.post(MERGE, data | {"season": "on"}))
    answer = client.post(MERGE, sent, follow=True, headers={"Referer": MERGE})
    assert "You do not direct" in text_of(answer)
    assert [night.people.count() for night in nights] == [3, 2, 3]
    mend(client, "merge", **data)
    assert [night.people.count() for night in nights] == [2, 2, 3]


def test_at_a_club_a_game_in_play_is_not_turned_into_a_bye(desk, make_event):
    night = with_rounds(field(4), [(1, 2), (3, 4)])
    make_event(night, club=True)
    page = desk.post(MERGE, {"player": 3, "into": night.players[0].person})
    assert "Call it off first" in text_of(page)


def one_after_the_other(*later, second=(3, 5, 420, 320)):
    """Player 3 is player 1 again, and sat down in round 1 once that game was over."""
    return with_rounds(field(6), [(1, 2, 400, 300), second, (4, 6, 390, 380)], *later)


@pytest.mark.parametrize(
    ("later", "lands_in"),
    [((), 2), (([(2, 4, 400, 350)],), 2), (([(5, 4, 400, 350)],), 3), (([(3, 4)],), 3)],
)
def test_at_a_club_the_doubles_game_goes_to_a_free_round(desk, make_event, later, lands_in):
    night = one_after_the_other(*later)
    event = make_event(night, club=True)
    division = event.divisions.get()
    before = load(division)
    assert "has no" not in mend(desk, "merge", player=3, into=night.players[0].person)
    moved = load(division).round(lands_in).by_player[1]
    assert (moved.players, moved.scores(1)) == ((1, 5), (420, 320))
    assert load(division).round(1).by_player[5].kind is Kind.ABSENCE
    assert not any(game.kind is Kind.BYE for _round, game in load(division).games())
    undo_last(event)
    assert load(division) == before


def test_at_a_club_a_game_in_play_moves_with_its_table_and_report(desk, make_event):
    night = one_after_the_other([(2, 4, 400, 350)], second=(3, 5))
    event = make_event(night, club=True)
    division = event.divisions.get()
    game = load(division).round(1).by_player[3]
    send_report(division.entries.get(number=5), COMMAND_LINE, game.id, game.version, Result(1, 2))
    mend(desk, "merge", player=3, into=night.players[0].person)
    assert [(p.game_id, p.round, p.game.table) for p in pending(event)] == [
        (game.id, 2, game.table)
    ]
    undo_last(event)
    assert [(p.game_id, p.round) for p in pending(event)] == [(game.id, 1)]


def test_at_a_club_two_who_played_each_other_are_two_people(desk, make_event):
    night = one_after_the_other()
    make_event(night, club=True)
    page = desk.post(MERGE, {"player": 2, "into": night.players[0].person})
    assert "played each other" in text_of(page)


def test_a_clubs_preview_has_the_places_of_its_standings(desk, make_event):
    make_event(with_rounds(field(6), [(1, 2, 400, 300), (3, 4, 410, 400)]), club=True)
    page = mend(desk, "score", player=1, round=1, own=400, other=395)
    assert "Bram Birch goes from place 4 to place 3" in page


def test_undo_at_a_club_names_the_nights_still_merged_and_no_missing_row(desk, nights):
    tonight, division = nights[0], nights[0].divisions.get()
    mend(desk, "merge", player=3, into=ADA.person, season="on")
    number = tonight.space.changes.latest("number").number
    undo_last(nights[1])
    edit(division, COMMAND_LINE, phrase("A change"), lambda d: with_rounds(d, [(1, 2)]))
    page = text_of(desk.post(reverse("undo", args=[tonight.slug, number]), follow=True))
    assert "in their own history: Maple Open (2026-01-08)." in page
    assert "has no game" not in page


def test_someone_listed_apart_on_two_nights_is_told_apart_and_merged(desk, make_event):
    first, again = Player(1, "Pia Late"), Player(1, "Pia Late")
    for day, pia in (8, again), (1, first):
        night = with_rounds(Snapshot("A", (pia, BRAM)), [(1, 2, 400 + day, 300)])
        event = make_event(night, club=True, season="one")
        event.first_day = date(2026, 1, day)
        event.save()
    season = "/e/maple-open/season/"
    assert [row[1] for row in rows_of(desk.get(season))][:2] == [
        "Pia Late (#1 · night 2)",
        "Pia Late (#1 · night 1)",
    ]
    assert f'"{first.person}" selected' in desk.get(MERGE, {"player": 1}).text
    mend(desk, "merge", player=1, into=first.person, season="on")
    history = text_of(desk.get("/e/maple-open/history/"))
    assert "Merged Pia Late (#1 · Division A) into Pia Late (#1 · 2026-01-01)" in history
    assert rows_of(desk.get(season))[0][1:3] == ["Pia Late", "2"]
