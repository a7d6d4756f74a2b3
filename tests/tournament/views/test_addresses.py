"""The address that the room is given is one at which the site listens."""

import pytest

from rackside.base.plain import listening
from tests.made_up import field, with_rounds
from tests.pages import text_of

EVENT = "/e/maple-open/"
LOCAL = {"Host": "localhost:8000"}


@pytest.fixture
def listen(make_event, monkeypatch):
    make_event(with_rounds(field(2), [(1, 2)]), players_report=True)
    monkeypatch.setattr(listening, "lan_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(listening, "_ipv6_addresses", lambda: ["2001:db8::7"])
    monkeypatch.setattr(listening, "_ipv6_takes_ipv4", lambda: False)
    return lambda host: monkeypatch.setenv("RACKSIDE_LISTENING_ON", host)


@pytest.mark.parametrize("page", ["projector/", "print/poster/", "d/1/p/1/link/"])
@pytest.mark.parametrize(
    ("host", "given"),
    [
        ("0.0.0.0", "192.0.2.7"),
        ("::", "[2001:db8::7]"),
        ("192.0.2.9", "192.0.2.9"),
        ("2001:db8::9", "[2001:db8::9]"),
    ],
)
def test_the_room_is_given_an_address_that_phones_can_reach(listen, desk, page, host, given):
    listen(host)
    text = text_of(desk.get(EVENT + page, headers=LOCAL))
    assert f"http://{given}:8000/e/maple-open/" in text.replace(" /", "/")  # host, then path
    assert "cannot reach" not in text


def test_the_address_by_which_the_director_came_is_kept(listen, desk):
    poster = desk.get(EVENT + "print/poster/", headers={"Host": "laptop.example:8000"})
    assert "http://laptop.example:8000/e/maple-open/" in text_of(poster)


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "::1"])
def test_a_site_for_this_computer_only_says_so_wherever_it_gives_a_link(listen, desk, host):
    listen(host)
    own = {"Host": f"[{host}]:8000" if ":" in host else f"{host}:8000"}
    sheets = ("print/", "print/poster/", "print/codes/", "print/links/")
    for page in ("projector/", "d/1/p/1/link/", *sheets):
        text = text_of(desk.get(EVENT + page, headers=own))
        assert text.count(f"it was started with --host {host}") == 1
        assert "192.0.2.7" not in text
    poster = text_of(desk.get(EVENT + "print/poster/", headers=own))
    assert f"http://{own['Host']}/e/maple-open/" in poster


def test_a_laptop_on_no_network_says_so(listen, desk, monkeypatch):
    monkeypatch.setattr(listening, "lan_addresses", list)
    assert "on no network" in text_of(desk.get(EVENT + "print/", headers=LOCAL))
