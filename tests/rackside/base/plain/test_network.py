import socket
from types import SimpleNamespace

import psutil
import pytest

from rackside.base.plain.errors import Refusal
from rackside.base.plain.network import free_port, lan_addresses


def test_the_wifi_comes_before_adapters_that_no_phone_reaches(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "Ethernet": "169.254.3.4",
        "Unplugged": "10.0.0.9",
        "Wi-Fi": "192.168.1.20",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in adapters.items()}
    states = {name: SimpleNamespace(isup=name != "Unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert lan_addresses() == ["192.168.1.20", "169.254.3.4", "172.20.0.1"]


def test_a_busy_port_is_passed_over_or_else_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert free_port("127.0.0.1", range(port, port + 50)) > port
        with pytest.raises(Refusal, match="in use"):
            free_port("127.0.0.1", range(port, port + 1))
