"""An event's logo and a player's photo: an image, or nothing.

Their `alt` is empty, as each stands beside its name. A page sizes them with `--logo` (the height)
and `--photo` (the width and height).
"""

from django import template
from django.utils.html import format_html

from tournament.models import Event
from tournament.storage.pictures import logo_url, photo_urls
from tournament.tables import marks

register = template.Library()


@register.simple_tag
def logo(event: Event) -> str:
    url = logo_url(event)
    return format_html('<img class="logo" src="{}" alt="">', url) if url else ""


@register.simple_tag
def photo(event: Event, person: str) -> str:
    """`person` is a `Player.person`, which is a `Person.identity`."""
    return marks.photo(photo_urls(event).get(person))


@register.simple_tag
def listed_photo(event: Event, person: str) -> str:
    """For a list: where some have a photo, the others keep its place."""
    urls = photo_urls(event)
    return marks.photo(urls.get(person), or_blank=bool(urls))
