"""This computer's addresses and ports. Nothing here sends a packet."""

import errno
import socket
from ipaddress import ip_address

import psutil

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

EVERYWHERE = ("0.0.0.0", "::")
# Adapters for containers, virtual machines and tunnels, which no phone in the room can reach.
_VIRTUAL = (
    "br-",
    "docker",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
)


def lan_addresses() -> list[str]:
    """The addresses by which phones may reach this computer, the likeliest first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _virtual, address in found if not address.is_loopback]


def free_port(host: str, ports: range) -> int:
    """The first of `ports` that nothing holds. For port 0, the system chooses."""
    for port in ports:
        try:
            if host in EVERYWHERE:  # Windows and macOS let this one be held apart
                _try(loopback(host), port)
            return _try(host, port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                continue
            # Windows keeps some ports for itself.
            if error.errno != errno.EACCES or len(ports) == 1:
                raise Refusal(
                    _("The site cannot listen on %(host)s, port %(port)d: %(reason)s.")
                    % {"host": host, "port": port, "reason": error.strerror}
                ) from error
    raise Refusal(
        _("Port %(port)d is in use, perhaps by Rackside itself. Choose another with --port.")
        % {"port": ports[0]}
    )


def _try(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as listener:
        return int(listener.getsockname()[1])


def loopback(host: str) -> str:
    """The address at which this computer reaches what listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
