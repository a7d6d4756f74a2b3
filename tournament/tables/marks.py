"""Movement, form and clinches as small marks, each with its words for those who cannot see it.

Their styles are in site.css, and follow the size of the type around them.
"""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from tournament.core.clinching import Clinch, PrizeLine
from tournament.core.form import outcome
from tournament.core.scorecards import Line


def movement(places: int | None) -> str:
    """An arrow with the places gained or lost, a dash for neither, and nothing for None."""
    return "" if places is None else _movement(places, get_language())


def form(lines: Iterable[Line]) -> str:
    """A lettered square for each result."""
    return _form(tuple(map(outcome, lines)), get_language())


def form_key() -> str:
    """One square of each kind."""
    return _form(("won", "lost", "tied"), get_language())


def clinch(kind: Clinch | None, decided: bool = False) -> str:
    """Once all is `decided`, only the winner is marked."""
    if kind is Clinch.FIRST:
        text = pgettext("of a division", "Winner") if decided else _("Clinched first")
    elif kind and not decided:
        text = _("Clinched a prize")
    else:
        return ""
    return format_html('<span class="clinch of-{}">{}</span>', kind, text)


def photo(url: str | None, or_blank: bool = False) -> str:
    if url:
        return format_html('<img class="photo" src="{}" alt="" loading="lazy">', url)
    return mark_safe('<span class="photo"></span>') if or_blank else ""


def line_title(line: PrizeLine) -> str:
    if line.playoff:
        return _("Playoff: top %(count)d") % {"count": line.places}
    if line.places == 1:
        return _("Prize: first place")
    return _("Prizes: top %(count)d") % {"count": line.places}


@lru_cache(maxsize=2048)
def _movement(places: int, _language: str) -> str:
    count = abs(places)
    if places > 0:
        way, words = "up", ngettext("Up %(count)d place", "Up %(count)d places", count)
    elif places:
        way, words = "down", ngettext("Down %(count)d place", "Down %(count)d places", count)
    else:
        way, words = "same", _("Same place")
    mark = '<span class="move {}" role="img" aria-label="{}">{}</span>'
    return format_html(mark, way, words % {"count": count}, count or "")


@lru_cache(maxsize=2048)
def _form(results: tuple[str, ...], _language: str) -> str:
    if not results:
        return ""
    letter = {
        "won": pgettext("letter for a win", "W"),
        "lost": pgettext("letter for a loss", "L"),
        "tied": pgettext("letter for a tie", "T"),
    }
    words = {
        "won": pgettext("one game", "Won"),
        "lost": pgettext("one game", "Lost"),
        "tied": _("Tied"),
    }
    squares = format_html_join("", '<i class="{}">{}</i>', ((r, letter[r]) for r in results))
    label = ", ".join(words[each] for each in results)
    return format_html(
        '<span class="form-run" role="img" aria-label="{}">{}</span>', label, squares
    )
