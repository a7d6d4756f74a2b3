import json

import pytest
from django.test import Client
from django.utils import timezone

from rackside.base.models import Change, Invitation, Level, Role, User
from tests.made_up import field

STAFF = "/e/maple-open/staff/"
PASSWORDS = {"password1": "seven tiles on a rack", "password2": "seven tiles on a rack"}


@pytest.fixture(autouse=True)
def event(make_event):
    return make_event(field(4), public=False)


def invite(desk, level="scorekeeper"):
    desk.post(STAFF + "invitations/", {"level": level})
    return f"/e/maple-open/join/{Invitation.objects.latest('expires').token}/"


def join(link, name="bram"):
    client = Client()
    client.post(link, {"username": name, **PASSWORDS})
    return client


def test_a_scorekeeper_joins_by_a_link_that_works_once(desk):
    link = invite(desk)
    assert link in desk.get(STAFF).text
    assert "keep score at Maple Open" in Client().get(link).text
    bram = join(link)
    assert bram.get("/e/maple-open/results/").status_code == 200
    assert bram.get(STAFF).status_code == 403
    assert not User.objects.get(username="bram").may_create
    assert Client().post(link, {"username": "cleo", **PASSWORDS}).status_code == 404


def test_a_co_director_can_invite_and_make_events(desk):
    assert join(invite(desk, "director")).get(STAFF).status_code == 200
    assert User.objects.get(username="bram").may_create


def test_someone_with_an_account_accepts_with_it(desk, client):
    cleo = User.objects.create_user("cleo")
    client.force_login(cleo)
    link = invite(desk)
    assert "Accept as cleo" in client.get(link).text
    assert not cleo.roles.exists()
    client.post(link)
    assert cleo.roles.get().level == Level.SCOREKEEPER
    assert User.objects.get(username="cleo").may_create


def test_a_link_stays_open_after_a_slip_or_its_makers_own_click(desk):
    link = invite(desk)
    desk.post(link)
    assert "already exists" in Client().post(link, {"username": "Director", **PASSWORDS}).text
    assert Client().get(link).status_code == 200
    assert not Role.objects.exists()


def test_a_link_dies_when_withdrawn_or_old(desk, client):
    old = invite(desk)
    Invitation.objects.update(expires=timezone.now())
    assert client.get(old).status_code == 404
    withdrawn = invite(desk)
    desk.post(STAFF + "invitations/", {"withdraw": Invitation.objects.get().pk})
    assert client.get(withdrawn).status_code == 404


def test_a_link_opens_only_its_own_event(desk, client, make_event):
    make_event(field(4), name="Oak Open")
    link = invite(desk)
    assert client.get(link.replace("maple", "oak")).status_code == 404
    assert client.get(link.removeprefix("/e/maple-open")).status_code == 404


def test_a_double_click_makes_one_link(desk):
    for _ in range(2):
        desk.post(STAFF + "invitations/", {"level": "director", "key": "same"})
    assert Invitation.objects.count() == 1


def test_roles_are_in_the_log_and_tokens_are_not(desk):
    link = invite(desk)
    join(link)
    change_role = f"{STAFF}{Role.objects.get().pk}/role/"
    desk.post(change_role, {"level": "director"})
    assert User.objects.get(username="bram").may_create
    desk.post(change_role, {"remove": ""})
    assert [str(change) for change in Change.objects.order_by("number")][1:] == [
        "bram became a scorekeeper",
        "bram became a director",
        "bram left the staff",
    ]
    assert link.split("/")[-2] not in json.dumps(list(Change.objects.values()), default=str)


def test_a_removed_director_cannot_come_back_by_a_link_that_they_saw(desk):
    bram = join(invite(desk, "director"))
    kept = invite(bram, "director")
    page = desk.post(f"{STAFF}{Role.objects.get().pk}/role/", {"remove": ""}, follow=True)
    assert "withdrawn too" in page.text
    assert bram.post(kept).status_code == 404
    assert bram.get(STAFF).status_code == 404
