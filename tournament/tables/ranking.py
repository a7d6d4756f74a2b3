"""The columns of a ranking, and what decided a player's place."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from rackside.base.tables import Number
from tournament.core.overview import Overview
from tournament.core.ranking import Key
from tournament.core.ranking_words import KEYS, extra_columns, key_name, legend, written
from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing, deciding_key
from tournament.tables.quick import QuickTable, Row


def _column(key: Key) -> str:
    return "by_" + key.name.lower()


def ranked_cells(row: Standing, extra: list[Key]) -> Row:
    """For a `RankedTable`. Where head to head is skipped, the cell is empty and sorts last."""
    cells: Row = {"rank": row.rank, "wins": row.wins, "losses": row.losses, "spread": row.spread}
    for key in extra:
        figure = row.figure(key)
        cells[_column(key)], cells[f"{_column(key)}_key"] = written(key, figure), figure or 0
    return cells


class RankedTable(QuickTable):
    """Its `wins`, `losses` and `spread`, and a column for each further key, in ranking order."""

    def __init__(self, rows: list[Row], snapshot: Snapshot, **options: Any) -> None:
        extra, keys = extra_columns(snapshot), snapshot.ranking.keys
        columns = [
            (
                _column(key),
                Number(
                    str(KEYS[key].heading),
                    order_by=f"{_column(key)}_key",
                    initial_sort_descending=True,
                ),
            )
            for key in extra
        ]
        own = list(self.base_columns)  # type: ignore[attr-defined]
        sequence = own[: own.index("spread")]
        for key in dict.fromkeys([*keys, Key.SPREAD]):
            sequence += ["spread"] * (key is Key.SPREAD) + [_column(key)] * (key in extra)
        super().__init__(rows, extra_columns=columns, sequence=[*sequence, "..."], **options)
        self.legend = legend(snapshot)
        if extra:
            self.attrs["class"] = "tie-breaks"
            for key in {Key.LOSSES, Key.SPREAD}.difference(keys):  # a phone has no room for them
                self.columns[key.value].column.attrs = {"cell": {"class": "num wide-only"}}


def place_reasons(overview: Overview, player: int) -> Iterator[str]:
    """What parts the player from the one above and the one below."""
    cards = overview.cards
    table = [row for row in overview.standings if cards[row.player.number]]
    at = next((at for at, row in enumerate(table) if row.player.number == player), None)
    if at is None or not overview.begun:
        return
    own = table[at]
    for other in table[max(at - 1, 0) : at] + table[at + 1 : at + 2]:
        name = overview.names[other.player.number]
        key = deciding_key(overview.snapshot.ranking, own, other)
        if key is None or own.rank == other.rank:
            yield _("Shares the place with %(name)s.") % {"name": name}
            continue
        values = {
            "name": name,
            "key": key_name(overview.snapshot, key),
            "own": written(key, own.figure(key)),
            "other": written(key, other.figure(key)),
        }
        if values["own"] != values["other"]:  # as they may be, once rounded or applied again
            values["key"] = _("%(key)s: %(own)s to %(other)s") % values
        if own.rank < other.rank:
            yield _("Ahead of %(name)s on %(key)s.") % values
        else:
            yield _("Behind %(name)s on %(key)s.") % values
