"""Columns that the site's tables share."""

from collections.abc import Callable
from typing import Any

import django_tables2 as tables


class Number(tables.Column):
    """Set to the right. `show` writes the number; a `wide` column is left out on a phone."""

    def __init__(
        self, *args: Any, show: Callable[[Any], str] = str, wide: bool = False, **options: Any
    ) -> None:
        self.show = show
        cell = {"class": "num wide-only" if wide else "num"}
        super().__init__(*args, **options)  # type: ignore[no-untyped-call]
        self.attrs = {"cell": cell}

    def render(self, value: float) -> str:
        return self.show(value)
