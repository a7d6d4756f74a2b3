"""A table for hundreds of rows that a room is waiting for."""

from typing import Any

import django_tables2 as tables
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

Row = dict[str, Any]


class QuickTable(tables.Table):
    """Sorted and headed by django-tables2, with a body that skips its per-cell machinery.

    A row is a dict by column name, and a column's `render` takes only the value.
    """

    def __init__(self, rows: list[Row], **options: Any) -> None:
        super().__init__(rows, **options)  # type: ignore[no-untyped-call]
        self.template_name = "tournament/public/quick_table.html"

    def body(self) -> SafeString:
        cells = [(f"<td {c.attrs['td'].as_html()}>", c.name, c.column.render) for c in self.columns]
        html = []
        for row in self.data:
            html.append("<tr>")
            for tag, name, render in cells:
                value = row.get(name)
                html += tag, "" if value is None else conditional_escape(render(value)), "</td>"
            html.append("</tr>")
        return mark_safe("".join(html))
