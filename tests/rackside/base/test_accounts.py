import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from rackside.base import accounts, logins
from rackside.base.models import Invitation, User

PASSWORD = "seven tiles on a rack"


def sign_up(client, link, name):
    return client.post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def log_in(client, password=PASSWORD, name="director", **options):
    return client.post("/login/", {"username": name, "password": password}, **options).status_code


def guess(name="director", times=logins.AT_ONE_NAME.tries + 1):
    return [log_in(Client(), "a wrong guess", name) for _ in range(times)]


def test_the_first_link_makes_the_administrator_once(db, client):
    link = accounts.first_link()
    assert sign_up(client, link, "ada").url == "/"
    assert User.objects.get().is_superuser
    assert client.get("/account/").status_code == 200
    assert accounts.first_link() is None
    assert sign_up(Client(), link, "bram").status_code == 404


def test_no_page_gives_the_first_link_away(db, client):
    token = accounts.first_link().split("/")[2]
    assert "no director yet" in client.get("/login/").text
    assert token not in client.get("/login/").text + client.get("/", follow=True).text
    assert sign_up(client, "/welcome/guess/", "bram").status_code == 404


def test_a_weak_password_is_refused(db, client):
    weak = {"username": "ada", "password1": "password", "password2": "password"}
    assert "too common" in client.post(accounts.first_link(), weak).text
    assert accounts.needs_first_account()


def test_a_name_signs_in_whatever_its_case(director, client):
    assert log_in(client, name=" Director ") == 302


def test_a_login_leads_only_to_this_site(director, client):
    form = {"username": "director", "password": PASSWORD}
    assert client.post("/login/?next=/account/", form).url == "/account/"
    assert client.post("/login/?next=//elsewhere.invalid/", form).url == "/"


def test_guessing_is_throttled_even_when_it_hits(director):
    assert guess() == [200] * logins.AT_ONE_NAME.tries + [429]
    assert log_in(Client(), name="DIRECTOR") == 429


def test_guessing_at_many_names_is_throttled(director):
    for number in range(logins.AT_ANY_NAME.tries):
        log_in(Client(), name=f"name{number}")
    assert log_in(Client()) == 429


def test_a_stranger_in_the_hall_cannot_lock_out_a_known_browser(director, client):
    log_in(client)
    client.post("/logout/")
    guess(times=logins.AT_ANY_NAME.tries + 1)
    assert log_in(client) == 302


def test_a_stranger_elsewhere_cannot_lock_out_a_new_browser(director, client):
    guess()
    assert log_in(client, REMOTE_ADDR="192.0.2.7") == 302


def test_guessing_at_one_name_leaves_the_hall_free_for_others(director, client):
    User.objects.create_user("bram", password=PASSWORD)
    guess(times=logins.AT_ANY_NAME.tries + 1)
    assert log_in(client, name="bram") == 302


def test_a_known_browser_gains_nothing_at_another_name(director, client):
    User.objects.create_user("bram", password=PASSWORD)
    log_in(client, name="bram")
    guess()
    assert log_in(client) == 429


def test_right_passwords_are_not_counted(director):
    assert {log_in(Client()) for _ in range(logins.AT_ONE_NAME.tries + 2)} == {302}


def test_a_new_password_signs_out_only_the_other_devices(desk, client):
    log_in(client)
    new = {"new_password1": "eight is a bingo", "new_password2": "eight is a bingo"}
    assert desk.post("/account/", {"old_password": "wrong", **new}).status_code == 200
    assert desk.post("/account/", {"old_password": PASSWORD, **new}).status_code == 302
    assert desk.get("/account/").status_code == 200
    assert client.get("/account/").status_code == 302
    assert log_in(client, "eight is a bingo") == 302


def test_only_the_administrator_invites_to_the_site(desk, director, client):
    assert desk.post("/account/invitations/").status_code == 403
    User.objects.update(is_superuser=True)
    desk.post("/account/invitations/")
    link = f"/join/{Invitation.objects.get().token}/"
    assert link in desk.get("/account/").text
    sign_up(client, link, "bram")
    bram = User.objects.get(username="bram")
    assert (bram.may_create, bram.is_superuser) == (True, False)
    assert client.get(link).status_code == 404


def test_a_lost_password_is_reset_from_the_command_line(desk, client, capsys):
    call_command("reset_password", "Director")
    assert log_in(client) == 200
    assert log_in(client, capsys.readouterr().out.strip()) == 302
    assert desk.get("/account/").status_code == 302


def test_resetting_an_unknown_name_lists_the_accounts(director):
    with pytest.raises(CommandError, match="The accounts are: director") as refusal:
        call_command("reset_password", "nobody")
    assert refusal.value.returncode == 2
