import os
import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.db import connection
from django.urls import set_urlconf
from django.utils.translation import gettext as _

from rackside.base import background
from rackside.base.accounts import first_link
from rackside.base.commands import SiteCommand
from rackside.base.plain.errors import Refusal
from rackside.base.plain.listening import is_this_computer, listen_on, room_addresses
from rackside.base.plain.network import EVERYWHERE, free_port, http_url, loopback
from rackside.server import Server

USUAL_PORTS = range(8000, 8100)


class Command(SiteCommand):
    help = "Run the site, and print its addresses."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: all)")
        parser.add_argument("--port", type=int, help="default: 8000, or the next that is free")
        parser.add_argument("--demo", action="store_true", help="add a made-up event in mid-play")

    def handle(self, *args: Any, host: str | None, port: int | None, **options: Any) -> None:
        host = _address(host or ("127.0.0.1" if settings.BEHIND_PROXY else "0.0.0.0"))
        port = free_port(host, _ports(port))
        listen_on(host)
        lines = _greeting(host, port, options["demo"])
        # Neither a thread nor a connection may be carried into the server's children.
        background.finish()
        connection.close()
        Server(host, port, _processes(), lambda: print(*lines, sep="\n", flush=True)).serve()


def _address(host: str) -> str:
    try:
        return str(ip_address(host.strip("[]"))) if ":" in host else socket.gethostbyname(host)
    except (OSError, ValueError) as error:
        raise Refusal(_("“%(host)s” is no address of this computer.") % {"host": host}) from error


def _ports(named: int | None) -> range:
    if named is None:
        return USUAL_PORTS[:1] if settings.BEHIND_PROXY else USUAL_PORTS
    if not 0 <= named <= 65535:
        raise Refusal(_("A port is a number up to 65535."))
    return range(named, named + 1)


def _processes() -> int:
    """One on a laptop, whose cache and SQLite serve a single process best."""
    shared = settings.REDIS_URL and connection.vendor == "postgresql"
    return min(max(os.cpu_count() or 2, 2), 4) if shared else 1


def _greeting(host: str, port: int, demo: bool) -> list[str]:
    here = http_url(loopback(host), port)
    site = settings.SITE_URL or here
    rows = [(_("On this computer:"), f"{here}/")]
    if settings.SITE_URL:
        rows = [(_("For everyone:"), f"{site}/"), (_("For the proxy:"), here)]
    elif is_this_computer(host) and host not in EVERYWHERE:
        rows.append((_("For the room's phones:"), _("none; for that, start it without --host")))
    else:
        phones = [f"{http_url(address, port)}/" for address in room_addresses(host)]
        none = _("none yet; join a Wi-Fi network, or make a hotspot")
        rows += [(_("For the room's phones:"), address) for address in phones or [none]]
    if demo:
        from tournament.demo import create_demo  # it loads the pairers

        rows.append((_("The made-up event:"), site + create_demo().get_absolute_url()))
    rows.append((_("Data folder:"), str(settings.DATA_DIR)))
    table = [f"  {label:<24}{value}" for label, value in rows]
    lines = [_("Rackside is running. Press Ctrl-C to stop it."), "", *table, ""]
    if link := _first_link():
        lines += [_("Open this link to make the first director's account:"), f"  {site}{link}", ""]
    return lines


def _first_link() -> str | None:
    """Found among the base's routes, since all the site's would load every library here too."""
    set_urlconf("rackside.base.urls")
    try:
        return first_link()
    finally:
        set_urlconf(None)
