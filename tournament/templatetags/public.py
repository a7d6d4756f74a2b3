"""Tags and filters for the players' pages, the projector and the printed sheets."""

import segno
from django import template
from django.http.request import split_domain_port
from django.template import RequestContext
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from rackside.base.templatetags.sharing import THIS_COMPUTER, room_url
from tournament.tables import wording

register = template.Library()

for words in (wording.unplayed, wording.start, wording.score, wording.record, wording.outcome):
    register.filter(words)


@register.simple_tag(takes_context=True)
def choice(context: RequestContext, label: object, name: str, value: object = "") -> str:
    """A link to this page with one parameter changed, marked when that is how it stands."""
    query = context.request.GET.copy()
    current = "page" if query.pop(name, [""])[-1] == str(value) else "false"
    if value:
        query[name] = str(value)
    address = f"{context.request.path}?{query.urlencode()}".removesuffix("?")
    return format_html('<a href="{}" aria-current="{}">{}</a>', address, current, label)


@register.simple_tag(takes_context=True)
def phone_site(context: RequestContext) -> str:
    return room_url(context.request, "")


@register.simple_tag(takes_context=True)
def phones_cut_off(context: RequestContext) -> bool:
    host, _port = split_domain_port(phone_site(context).partition("://")[2])
    return host in THIS_COMPUTER


@register.filter
def qr(address: str) -> str:
    """Black on white in any theme. Choosing the best mask would make 300 of them slow."""
    code = segno.make_qr(address, error="m", mask=2)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg ", '<svg aria-hidden="true" ', 1))
