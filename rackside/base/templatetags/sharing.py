"""A link for another device: to copy, or to scan."""

from typing import NamedTuple

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template import RequestContext
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from rackside.base.plain.listening import is_this_computer, listening_on, room_addresses
from rackside.base.plain.network import EVERYWHERE

register = template.Library()


class RoomSite(NamedTuple):
    url: str  # with no path; the site always listens there
    trouble: str = ""  # why no other device can open it, and what to do


@register.filter
def room_site(request: HttpRequest) -> RoomSite:
    """The site's address for the room: a director's own may say localhost."""
    if settings.SITE_URL:
        return RoomSite(settings.SITE_URL)
    own = f"{request.scheme}://{request.get_host()}"
    host, port = split_domain_port(request.get_host())
    if not is_this_computer(host):
        return RoomSite(own)
    for address in room_addresses(listening_on()):
        host = f"[{address}]" if ":" in address else address
        return RoomSite(f"{request.scheme}://{host}:{port}".removesuffix(":"))
    return RoomSite(own, _why_cut_off(listening_on()))


def _why_cut_off(host: str) -> str:
    if host in EVERYWHERE:
        return _(
            "This computer is on no network, so phones cannot reach it. Join the room’s Wi-Fi "
            "before you give out links or QR codes."
        )
    return _(
        "Phones cannot reach this site: it was started with --host %(host)s, for this computer "
        "only. Start it again without --host before you give out links or QR codes."
    ) % {"host": host}


@register.filter
def qr(address: str) -> str:
    """Black on white in any theme. Choosing the best mask would make 300 of them slow."""
    code = segno.make_qr(address, error="m", mask=2)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg ", '<svg aria-hidden="true" ', 1))


@register.inclusion_tag("sharing/share.html", takes_context=True)
def share(context: RequestContext, path: str) -> dict[str, str]:
    site = room_site(context.request)
    return {"url": site.url + path, "trouble": site.trouble}
