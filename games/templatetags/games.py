"""Tags for the board and the score sheet."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def remembered(name: str, row: Hashable) -> str:
    """A template that depends on `row` alone. A turn changes few rows, so few are rendered."""
    return _rendered(name, row, get_language())


@lru_cache(maxsize=4096)
def _rendered(name: str, row: Hashable, language: str) -> str:
    return render_to_string(name, {"row": row})
