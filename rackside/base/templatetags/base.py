"""Tags and filters that every template has."""

from django import template
from django.middleware.csrf import get_token
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html

from rackside.base.plain.values import new_id

register = template.Library()


@register.simple_tag(takes_context=True)
def post_fields(context: RequestContext) -> str:
    """The hidden fields of every form that writes: the CSRF token and the key for retries."""
    hidden = '<input type="hidden" name="{}" value="{}">'
    token = get_token(context.request)
    return format_html(hidden * 2, "csrfmiddlewaretoken", token, "key", new_id())


@register.simple_tag(takes_context=True)
def link(context: RequestContext, label: str, route: str, *args: object) -> str:
    """A navigation link, marked when it is the current page."""
    url = reverse(route, args=args)
    current = "page" if context.request.path == url else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.filter
def halves(number: float) -> str:
    """Wins or losses as players write them: 3½."""
    return f"{int(number) or ''}½" if number % 1 else str(int(number))


@register.filter
def signed(number: int) -> str:
    """A spread: +47, −47 or 0."""
    return f"{number:+d}".replace("-", "−") if number else "0"
