"""The table to use unless a measurement calls for `QuickTable`."""

from collections.abc import Sequence
from typing import Any

import django_tables2 as tables


class StockTable(tables.Table):
    """django-tables2's own, with a typed constructor, and with nothing in an empty cell."""

    def __init__(self, rows: Sequence[object], **options: Any) -> None:
        super().__init__(rows, default="", **options)  # type: ignore[no-untyped-call]
