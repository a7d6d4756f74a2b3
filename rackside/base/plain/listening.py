"""Where the site listens, and so by which addresses other devices can reach it."""

import os
import socket
from ipaddress import ip_address

import psutil

from rackside.base.plain.network import lan_addresses

_VARIABLE = "RACKSIDE_LISTENING_ON"  # in the environment, so that the server's children have it


def listen_on(host: str) -> None:
    os.environ[_VARIABLE] = host


def listening_on() -> str:
    return os.environ.get(_VARIABLE, "0.0.0.0")


def room_addresses(host: str) -> list[str]:
    """Those by which phones reach a site that listens on `host`, the likeliest first."""
    if host == "0.0.0.0":
        return lan_addresses()
    if host == "::":
        return (lan_addresses() if _ipv6_takes_ipv4() else []) + _ipv6_addresses()
    return [] if is_this_computer(host) else [host]


def is_this_computer(host: str) -> bool:
    """Whether `host`, on any device, means that device itself."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def _ipv6_takes_ipv4() -> bool:
    """The server leaves this to the system: Linux and macOS do, and Windows does not."""
    with socket.socket(socket.AF_INET6) as fresh:
        return not fresh.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


def _ipv6_addresses() -> list[str]:
    """A browser cannot open a link-local one."""
    entries = (entry for adapter in psutil.net_if_addrs().values() for entry in adapter)
    found = (ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET6)
    return [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
