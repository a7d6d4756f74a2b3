"""A link for another device: to copy, or to scan."""

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template import RequestContext

from rackside.base.plain.network import lan_addresses

register = template.Library()
THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def room_url(request: HttpRequest, path: str) -> str:
    """The address of `path` for the room: a director's own may say localhost."""
    if settings.SITE_URL:
        return settings.SITE_URL.rstrip("/") + path
    host, port = split_domain_port(request.get_host())
    if host in THIS_COMPUTER:
        host = next(iter(lan_addresses()), host)
    return f"{request.scheme}://{host}{':' if port else ''}{port}{path}"


@register.inclusion_tag("base/share.html", takes_context=True)
def share(context: RequestContext, path: str) -> dict[str, str]:
    url = room_url(context.request, path)
    return {"url": url, "code": segno.make_qr(url).svg_data_uri(scale=4, light="white")}
