"""The one write path: one action is one transaction and one entry in the change log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from rackside.base.models import Change, Row, Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import new_id, to_json

Columns = dict[str, Any]


@dataclass(frozen=True)
class Actor:
    """Who writes, and the key that makes sending the same request again harmless."""

    name: str = ""
    key: str = ""


COMMAND_LINE = Actor()


class Repeated(Refusal):
    """What was asked for has been done already, so no harm is done."""


@dataclass
class Log:
    """Writes rows, and keeps their values before and after. The rows of a call share a model."""

    space: Space
    summary: Phrase
    undoes: int | None = None
    # An import keeps no copy of the rows that it makes, and so cannot be undone.
    keep_rows: bool = True
    rows: list[tuple[str, str, Columns | None, Columns | None]] = field(default_factory=list)
    wrote: bool = False
    outer: "Log | None" = None  # the change of another space that this one is inside

    def create(self, *rows: Row) -> None:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)
            self._note(rows, {})

    def replace(self, *rows: Row) -> None:
        """Write every column of rows that exist."""
        if before := stored(rows):
            model = type(rows[0])
            changed = [row for row in rows if columns(row) != before[row.pk]]
            model._default_manager.bulk_create(
                changed,
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=list(columns(rows[0])),
            )
            self._note(changed, before)

    def update(self, row: Row, **values: object) -> None:
        """Write just `values`, so that what others wrote since `row` was read stays."""
        current = type(row)._default_manager.get(pk=row.pk)
        for name, value in values.items():
            setattr(row, name, value)
            setattr(current, name, value)
        self.replace(current)

    def delete(self, *rows: Row) -> None:
        if before := stored(rows):
            type(rows[0])._default_manager.filter(pk__in=before).delete()
            self.rows += [(rows[0]._meta.label_lower, pk, old, None) for pk, old in before.items()]
            self.wrote = True

    def _note(self, rows: Sequence[Row], before: dict[str, Columns]) -> None:
        self.wrote |= bool(rows)
        if self.keep_rows:
            self.rows += [(r._meta.label_lower, r.pk, before.get(r.pk), columns(r)) for r in rows]


def columns(row: Row) -> Columns:
    """A row's values as JSON. A revision is no fact of the event, so it is left out."""
    names = (column.attname for column in row._meta.concrete_fields)
    values: Columns = to_json({n: getattr(row, n) for n in names if n not in ("id", "revision")})
    return values


def stored(rows: Sequence[Row]) -> dict[str, Columns]:
    """What the database now holds for those of `rows` that it has."""
    found = type(rows[0])._default_manager.in_bulk([row.pk for row in rows]) if rows else {}
    return {pk: columns(row) for pk, row in found.items()}


_open: ContextVar[Log | None] = ContextVar("open_log", default=None)


def half_written() -> bool:
    """Whether this thread has written rows that no revision stands for yet."""
    log = _open.get()
    while log and not log.wrote:
        log = log.outer
    return log is not None


@contextmanager
def change(space: Space, actor: Actor, summary: Phrase) -> Iterator[Log]:
    """Lock `space` and log what is written. A change inside another of that space joins it."""
    outer = _open.get()
    if outer and outer.space.pk == space.pk:
        yield outer
        return
    with transaction.atomic():
        Space.objects.select_for_update(no_key=True).get(pk=space.pk)
        if actor.key and space.changes.exclude(key="").filter(key=actor.key).exists():
            raise Repeated(_("That was done already."))
        log = Log(space, summary, outer=outer)
        token = _open.set(log)
        try:
            yield log
        finally:
            _open.reset(token)
        if log.wrote:
            _close(log, actor)


def _close(log: Log, actor: Actor) -> None:
    last = log.space.changes.aggregate(last=Max("number", default=0))["last"]
    Change.objects.create(
        space=log.space,
        number=last + 1,
        who=actor.name,
        summary=to_json(log.summary),
        rows=log.rows if log.keep_rows else [],
        key=actor.key,
        undoes=log.undoes,
    )
    log.space.revision = new_id()
    log.space.save(update_fields=["revision"])
