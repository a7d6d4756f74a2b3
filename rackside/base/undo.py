"""Undoing one change from the log, by writing its rows back in reverse."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.db import IntegrityError
from django.db.models import ForeignKey, ForeignObjectRel, QuerySet
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Columns, DuplicateRequest, Log, change, columns
from rackside.base.models import Change, RandomIdModel, Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase


class RowChange(NamedTuple):
    """One of `Change.rows`."""

    model: str
    pk: str
    before: Columns | None
    after: Columns | None

    @property
    def altered(self) -> set[str]:
        before, after = self.before or {}, self.after or {}
        return {name for name in before | after if before.get(name) != after.get(name)}


@dataclass
class UndoConflict(Exception):
    """The rows, and if known their columns, whose later writing prevents the undo."""

    pks: Collection[str] = ()
    names: Collection[str] = ()


def written(entry: Change) -> list[RowChange]:
    return [RowChange(*row) for row in entry.rows]


def undone(space: Space) -> dict[int, int]:
    """The numbers of the changes that stand undone, each with that of its undo."""
    found: dict[int, int] = {}
    undos = space.changes.exclude(undoes=None).order_by("-number")
    for number, target in undos.values_list("number", "undoes"):
        if number not in found and target is not None:
            found[target] = number
    return found


@contextmanager
def undoing(entry: Change, actor: Actor, own: Sequence[QuerySet[Any]]) -> Iterator[None]:
    """Undo `entry`, as a change of its own. The block may raise `UndoConflict` to call it off.

    `own` holds the rows that belong to the space. No other is written or pointed at, whatever
    the log says: it may have come from an imported file.
    """
    tables = {rows.model._meta.label_lower: rows for rows in own}
    if not can_undo(entry, own):
        raise Refusal(_("Change %(number)d cannot be undone.") % {"number": entry.number})
    summary = phrase("Undid change %(number)d", number=entry.number)
    try:
        with change(entry.space, actor, summary) as log:
            replaced = _("Not undone: a backup was restored, and the history is another one now.")
            actor.expect(entry.space.changes.get(number=entry.number).version, replaced)
            if entry.number in undone(entry.space):
                raise DuplicateRequest(
                    _("Change %(number)d is undone already.") % {"number": entry.number}
                )
            log.undoes = entry.number
            for batch in _batches(written(entry)[::-1]):
                _write_back(log, batch, tables)
            yield
    except UndoConflict as obstacle:
        raise _refusal(entry, obstacle) from obstacle
    except IntegrityError as error:
        raise _refusal(entry, UndoConflict()) from error


def can_undo(entry: Change, own: Sequence[QuerySet[Any]]) -> bool:
    models = {rows.model._meta.label_lower for rows in own}
    return bool(entry.rows) and all(row.model in models for row in written(entry))


def _batches(rows: list[RowChange]) -> Iterator[list[RowChange]]:
    """Runs of rows that one query can write: one model, one kind of write, each row once."""
    for _kind, run in groupby(rows, lambda row: (row.model, not row.before, not row.after)):
        batch: dict[str, RowChange] = {}
        for row in run:
            if row.pk in batch:
                yield list(batch.values())
                batch = {}
            batch[row.pk] = row
        yield list(batch.values())


def _write_back(log: Log, batch: list[RowChange], tables: Mapping[str, QuerySet[Any]]) -> None:
    own = tables[batch[0].model]
    model, pks = own.model, [row.pk for row in batch]
    current = own.in_bulk(pks)
    if batch[0].after:
        for row in batch:
            _check_untouched(row, current.get(row.pk))
    elif current:
        raise UndoConflict(list(current))
    if not batch[0].before:
        _check_unused(model, pks)
        log.delete(*current.values())
        return
    rows = [_as_before(row, current.get(row.pk) or model(pk=row.pk)) for row in batch]
    _check_targets(rows, tables)
    _check_room(rows)
    (log.replace if batch[0].after else log.create)(*rows)
    if own.filter(pk__in=pks).count() != len(pks):
        raise UndoConflict


def _check_untouched(row: RowChange, current: RandomIdModel | None) -> None:
    """Columns are independent, but if a foreign key changed, any later edit conflicts."""
    if current is None:
        raise UndoConflict([row.pk])
    links = {link.attname for link in _links(current)}
    later = RowChange(row.model, row.pk, row.after, columns(current)).altered & set(row.after or ())
    whole = not row.before or (row.altered | later) & links
    if clash := later if whole else later & row.altered:
        raise UndoConflict([row.pk], clash)


def _check_unused(model: type[RandomIdModel], pks: list[str]) -> None:
    """So that a delete never cascades."""
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            users = relation.field.model._default_manager.filter(
                **{f"{relation.field.name}__in": pks}
            )
            if found := list(users.values_list("pk", flat=True)):
                raise UndoConflict(found)


def _as_before(row: RowChange, instance: RandomIdModel) -> RandomIdModel:
    before, altered = row.before or {}, row.altered
    for column in instance._meta.concrete_fields:
        if column.attname in altered and not column.primary_key:
            setattr(instance, column.attname, column.to_python(before.get(column.attname)))
    return instance


def _check_targets(rows: list[RandomIdModel], tables: Mapping[str, QuerySet[Any]]) -> None:
    """The database would notice a missing target only at the commit."""
    for link in _links(rows[0]):
        wanted = {getattr(row, link.attname) for row in rows} - {None}
        target = link.remote_field.model
        there = tables.get(target._meta.label_lower, target._default_manager)
        if missing := wanted - set(there.filter(pk__in=wanted).values_list("pk", flat=True)):
            raise UndoConflict(missing)


def _check_room(rows: list[RandomIdModel]) -> None:
    """Find the rows that have since taken a place which must be unique."""
    model = type(rows[0])
    for constraint in model._meta.total_unique_constraints:
        names = constraint.fields
        wanted = {tuple(map(row.serializable_value, names)) for row in rows}
        near = model._default_manager.filter(**{f"{names[0]}__in": {key[0] for key in wanted}})
        holders = {pk for pk, *key in near.values_list("pk", *names) if tuple(key) in wanted}
        if holders := holders - {row.pk for row in rows}:
            raise UndoConflict(holders)


def _links(row: RandomIdModel) -> list[ForeignKey[Any, Any]]:
    return [column for column in row._meta.concrete_fields if isinstance(column, ForeignKey)]


def _refusal(entry: Change, obstacle: UndoConflict) -> Refusal:
    """Names the latest change that wrote what is in the way, and that has not been undone."""
    pks, names, gone = set(obstacle.pks), set(obstacle.names), undone(entry.space)
    later = entry.space.changes.filter(number__gt=entry.number).exclude(number__in=gone)
    for other in later.exclude(undoes__gt=entry.number).order_by("-number").iterator(200):
        rows = (row for row in written(other) if row.pk in pks)
        if any(not names or names & row.altered for row in rows):
            return Refusal(
                _(
                    "Change %(number)d cannot be undone, because change %(later)d depends on it: "
                    "“%(summary)s”. Undo that one first."
                )
                % {"number": entry.number, "later": other.number, "summary": other}
            )
    return Refusal(
        _("Change %(number)d cannot be undone, because later changes depend on it.")
        % {"number": entry.number}
    )
