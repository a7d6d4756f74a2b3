"""The menu of directors and scorekeepers, and how far each job is from the desk."""

import re
from dataclasses import replace
from html import unescape

import pytest

from rackside.base.models import Level, Role, User
from tests.made_up import field, in_playoff, played, with_rounds
from tests.pages import forms_of, rows_of, words
from tests.site.world import client_of
from tournament.core.snapshot import PairingRow, Round

E = "/e/maple-open/"
# By a director's day. Opening a list of the menu is a press, and so is choosing in it.
JOBS = {
    "add a list of players": "roster/",
    "check players in": "players/",
    "add a walk-in": "d/1/new-player/",
    "add photos": "players/photos/",
    "invite a scorekeeper": "staff/",
    "describe the event": "settings/about/",
    "make the timetable": "settings/timetable/",
    "set the schedule, tables and wishes": "d/2/plan/",
    "set the prizes": "d/2/prizes/list/",
    "change the settings": "settings/",
    "enter a result": "results/",
    "find a player's table": "desk/pairings/",
    "read the standings": "desk/standings/",
    "read the wall chart": "desk/wall-chart/",
    "see a round and its reasons": "d/2/round/",
    "pair by another system": "d/2/round/4/pair/",
    "settle a dispute": "reports/",
    "open the projector": "projector/",
    "print the pairings": "print/by-name/",
    "print slips": "print/slips/",
    "print the standings": "print/standings/",
    "read the judge's log": "judge/desk/",
    "add a late arrival": "d/1/mishaps/late/",
    "record a no-show": "d/1/mishaps/no-show/",
    "withdraw a player": "d/1/mishaps/withdraw/",
    "move a player to another division": "d/1/mishaps/move/",
    "correct a score": "d/1/mishaps/score/",
    "turn swapped scores round": "d/1/mishaps/swapped/",
    "mend wrong seats": "d/1/mishaps/seats/",
    "change the number of rounds": "d/1/mishaps/length/",
    "undo a change": "history/",
    "check the event": "check/",
    "begin a playoff": "d/1/playoff/",
    "give out the prizes": "d/1/prizes/ceremony/",
    "see the rating estimates": "d/2/ratings/",
    "get the federation's file": "closing/",
    "export": "export/",
    "restore a backup": "backups/",
    "copy the event": "settings/copy/",
}


def links(html):
    return {unescape(url).partition("?")[0] for url in re.findall(r'<a [^>]*?href="([^"]+)"', html)}


def in_view(page):
    return {url for url in links(re.sub(r"(?s)<details.*?</details>", "", page.text)) if E in url}


def menu_of(page):
    html = re.search(r'(?s)<nav class="menu".*?</nav>', page.text)[0]
    return {words(label): url for url, label in re.findall(r'(?s)href="(.*?)".*?>(.*?)</a>', html)}


def in_play(name):
    return with_rounds(played(4, 2, name=name, length=5), [(1, 2), (3, 4)])


def with_draft(division):
    draft = (PairingRow(1, 3, table=1), PairingRow(2, 4, table=2))
    return division.with_round(Round(len(division.rounds) + 1, draft, published=False))


def keeper_of(event):
    user = User.objects.create_user("keeper")
    Role.objects.create(space=event.space, user=user, level=Level.SCOREKEEPER)
    return client_of(user)


def test_every_common_job_is_within_two_presses_of_the_desk(desk, make_event):
    make_event(in_play("A"), in_play("B"), players_report=True)
    page = desk.get(E + "desk/")
    near = links(page.text).union(*(in_view(desk.get(url, follow=True)) for url in in_view(page)))
    assert [job for job, path in JOBS.items() if E + path not in near] == []
    assert {E + "clock/", E + "notices/"} <= {form.action for form in forms_of(page)}


@pytest.mark.parametrize(
    ("division", "club"),
    [
        (field(0), False),
        (in_play("A"), False),
        (in_playoff(played(4, 2, length=2), (1, 3), [(1, 4), (2, 3)]), False),
        (field(4), True),
    ],
    ids=["empty", "in play", "playoff", "club night"],
)
def test_every_item_opens_a_page_that_keeps_the_menu(desk, make_event, division, club):
    event = make_event(division, club=club, players_report=True)
    for client in (desk, keeper_of(event)):
        for label, url in menu_of(client.get(E + "results/")).items():
            page = client.get(url, follow=True)
            assert page.status_code == 200, label
            assert not re.search(r'class="note error"(?![^>]* hidden)', page.text), label
            if label not in ("Projector", "Season table"):
                assert "Standings" in menu_of(page), label


def test_a_scorekeeper_and_a_club_have_only_what_fits_them(desk, make_event):
    event = make_event(field(4), club=True)
    assert list(menu_of(keeper_of(event).get(E + "results/"))) == [
        "Results",
        "Pairings",
        "Standings",
        "Rounds",
        "Notices",
        "Wall chart",
        "Projector",
    ]
    club = menu_of(desk.get(E + "club/")).keys()
    assert {"Season table", "Start the next night"} <= club
    assert not {"Playoff", "Schedule and wishes", "Record a no-show", "Closing checklist"} & club


def test_the_menu_keeps_to_the_division_of_its_page(desk, make_event):
    make_event(in_play("A"), in_play("B"))
    menu = menu_of(desk.get(E + "d/2/plan/"))
    assert (menu["Prize list"], menu["Rounds"]) == (E + "d/2/prizes/list/", E + "d/2/round/")


@pytest.mark.parametrize(
    ("path", "other"),
    [
        *((path, path) for path in ("plan/", "settings/", "playoff/", "prizes/list/", "chances/")),
        *((f"round/{path}", "round/") for path in ("1/", "3/by-hand/", "4/pair/")),
    ],
)
def test_a_page_of_one_division_leads_to_the_others(desk, make_event, path, other):
    make_event(in_play("A"), in_play("B"))
    assert f"{E}d/2/{other}" in in_view(desk.get(f"{E}d/1/{path}"))


def test_rounds_opens_a_draft_for_a_director_only(desk, make_event):
    event = make_event(with_draft(in_play("A")))
    assert desk.get(E + "d/1/round/").url == E + "d/1/round/4/"
    assert keeper_of(event).get(E + "d/1/round/").url == E + "d/1/round/3/"


@pytest.mark.parametrize("name", ["pairings", "standings"])
def test_the_staff_see_the_public_lists_under_their_own_menu(desk, client, make_event, name):
    make_event(with_draft(in_play("A")))
    own, public = desk.get(f"{E}desk/{name}/"), client.get(f"{E}{name}/")
    assert rows_of(own) == rows_of(public) != []
    assert menu_of(own)[name.title()] == f"{E}desk/{name}/"
    assert 'class="menu"' not in public.text
    assert client.get(f"{E}desk/{name}/").url.startswith("/login/")


@pytest.mark.parametrize(
    ("divisions", "said"),
    [
        ([field(0)], "First Who is playing? Add the players"),
        ([field(4), field(0, name="B")], "Round 1 · Division A Ready to pair Check players in"),
        ([in_play("A"), in_play("B")], "Round 3 4 games still out Enter results"),
        (
            [in_play("A"), played(4, 3, name="B", length=5)],
            "Round 4 · Division B Ready to pair Enter results",
        ),
        (
            [played(4, 3, length=5), with_draft(played(4, 3, name="B", length=5))],
            "Round 4 · Division B Paired, and waiting to be published Open the draft",
        ),
        (
            [replace(played(4, 2), length=2), field(0, name="B")],
            "Closing checklist Every game is played",
        ),
    ],
)
def test_the_desk_puts_the_most_pressing_thing_first(desk, make_event, divisions, said):
    make_event(*divisions)
    page = desk.get(E + "desk/")
    assert words(re.search(r'(?s)<section class="next.*?</section>', page.text)[0]) == said


def test_under_automatic_rounds_the_desk_does_not_ask_for_pairing(desk, make_event):
    make_event(played(4, 3, length=5), automatic={"on": True})
    banner = re.search(r'(?s)<section class="next.*?</section>', desk.get(E + "desk/").text)[0]
    assert words(banner) == "Round 4 Between rounds"
