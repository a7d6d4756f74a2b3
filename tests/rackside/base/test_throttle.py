import time

import pytest

from rackside.base.throttle import Throttle, Throttled, client_address


def test_each_has_an_allowance_of_their_own():
    throttle = Throttle("test", tries=1, seconds=60)
    throttle.spend("ada")
    throttle.spend("bram")
    with pytest.raises(Throttled):
        throttle.spend("ada")
    throttle.refund("ada")
    throttle.spend("ada")


def test_the_allowance_comes_back_however_often_it_was_refused():
    throttle = Throttle("test", tries=1, seconds=1)
    throttle.spend()
    with pytest.raises(Throttled):
        throttle.spend()
    time.sleep(1.05)
    throttle.spend()


@pytest.mark.parametrize(
    ("proxy", "peer", "forwarded", "address"),
    [
        (False, "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        (True, "127.0.0.1", "203.0.113.5, 198.51.100.9", "198.51.100.9"),
        (False, "2001:db8::1:2", "", "2001:db8::/64"),
        (False, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_a_client_cannot_choose_its_address(rf, settings, proxy, peer, forwarded, address):
    settings.BEHIND_PROXY = proxy
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert client_address(request) == address
