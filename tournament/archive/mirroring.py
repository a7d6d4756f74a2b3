"""Bringing an event into line with a delivery. Only the rows that differ are written."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.models import Record
from rackside.base.changes import Columns
from rackside.base.models import RandomIdModel, Space
from rackside.base.plain.values import ID_LENGTH, digest, to_json
from tournament.archive.importing import ArchiveImport, Damaged
from tournament.archive.public import PLAN, Rows, public_play
from tournament.archive.schema import Archive, kept_columns
from tournament.core.invariants import validate
from tournament.core.public import TAGS
from tournament.formats.initials import short_name
from tournament.models import Division, Entry, Event, Pairing, Person, Picture, Report, Round, Seat
from tournament.storage.load import load
from tournament.storage.registry import TABLES, rows_of

BATCH = 900
_PUBLIC = {label: table for label, table in TABLES.items() if table.public}


class Ids(dict[str, str]):
    """This site's ids by an archive's, each worked out when it is first asked for."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self.rule = rule

    def __missing__(self, old: str) -> str:
        return self.setdefault(old, self.rule(old))


def own_ids(event: Event, archive: Archive, own: Collection[str]) -> Ids:
    """The event's `own` ids stay. Any other gives way to one that its sender cannot choose.

    That one is the same in each delivery, so addresses last, and is never another event's.
    """
    keyed = salted_hmac("delivery", event.pk, algorithm="sha256")

    def rule(old: str) -> str:
        if old in own:
            return old
        mixed = keyed.copy()
        mixed.update(old.encode())
        return mixed.hexdigest()[:ID_LENGTH]

    theirs, ids = archive.tables[Event._meta.label_lower][0], Ids(rule)
    ids |= {theirs["id"]: event.pk, theirs["space_id"]: event.space_id}
    return ids


def picture_digest(content: str) -> str:
    """It stands in a delivery for a picture that the receiver has."""
    return f"={digest(content)}"


@dataclass
class Mirroring:
    """For a change that has written. What is private here stays, unless what it hangs on goes."""

    event: Event
    archive: Archive
    began_here: bool  # so the whole names and the photos here are its own
    stored: Rows = field(init=False)
    given: Rows = field(init=False)
    turned: list[Record] = field(default_factory=list)  # those that it has changed

    def __post_init__(self) -> None:
        self.stored = {t.model: self._stored(t.model) for t in _PUBLIC.values()}
        self.given = self._given()
        self._initials = self.began_here and self.given[Event][self.event.pk]["initials"]

    def apply(self) -> bool:
        """Returns whether anything changed apart from records, which have their own revisions."""
        changed = {model: dict(self._differing(model)) for model in self.given}
        kept = self._private_rows()
        gone = {m: rows.keys() - self.given[m].keys() - kept for m, rows in self.stored.items()}
        wrote = any(gone.values()) or any(changed[m] for m in changed if m is not Record)
        for rows in _batches(Report, changed[Pairing], "pairing"):
            rows.delete()
        self._update_in_place(changed)
        # Out and in again, since two rows may have swapped what must be unique. Nothing cascades,
        # and links are checked at the commit.
        for model, new in changed.items():
            for rows in _batches(model, new.keys() & self.stored[model].keys()):
                rows._raw_delete(rows.db)
        for model in reversed(gone):
            for rows in _batches(model, gone[model]):
                rows.delete()
        for model, new in changed.items():
            model._default_manager.bulk_create([model(**row) for row in new.values()], BATCH)
        for division in self.event.divisions.all() if wrote else ():
            validate(load(division))
        for rows in _batches(Record, changed[Record]):
            self.turned += rows.select_related("space")
        for record in self.turned:
            record.replay()
        return wrote

    def _update_in_place(self, changed: Rows) -> None:
        """Takes those out of `changed`. A space has an owner here, and must stay read-only."""
        for model in (Space, Event):
            for pk in changed[model].keys() & self.stored[model].keys():
                model.objects.filter(pk=pk).update(**changed[model].pop(pk))

    def _stored(self, model: type[RandomIdModel]) -> dict[str, Columns]:
        found = rows_of(model, self.event).values(*(c.attname for c in kept_columns(model)))
        return {row["id"]: row for row in to_json(list(found))}

    def _given(self) -> Rows:
        """Checked as any archive is. What is not public here is not taken, whoever sent it."""
        tables = {
            label: [
                {name: row[name] for name in ("id", *table.public)}
                for row in self.archive.tables[label]
            ]
            for label, table in _PUBLIC.items()
        }
        held = {picture_digest(r["content"]): r["content"] for r in self.stored[Picture].values()}
        for picture in tables[Picture._meta.label_lower]:
            picture["content"] = held.get(picture["content"], picture["content"])
        self.archive.tables = tables
        ids = own_ids(
            self.event, self.archive, {pk for rows in self.stored.values() for pk in rows}
        )
        rows = ArchiveImport(self.archive, {}, {}, ids).rows()
        given = {model: {row["id"]: row for row in rows[model]} for model in self.stored}
        for model in given:
            if len(given[model]) != len(rows[model]):
                raise Damaged(f"{model._meta.label_lower}.id")
        if not all(row["published"] for row in given[Round].values()):
            raise Damaged(f"{Round._meta.label_lower}.published")
        if any(len(row["players"]) != 2 for row in given[Record].values()):
            raise Damaged(f"{Record._meta.label_lower}.players")
        return given

    def _differing(self, model: type[RandomIdModel]) -> Iterator[tuple[str, Columns]]:
        for pk, row in self.given[model].items():
            was = self.stored[model].get(pk)
            now = was | row | self._shared(model, was, row) if was else row
            if now != was:
                yield pk, now

    def _shared(self, model: type[RandomIdModel], was: Columns, row: Columns) -> Columns:
        """The columns of which a delivery has only the public part, or which follow from one."""
        if model is Division:
            return {"plan": was["plan"] | {name: row["plan"][name] for name in PLAN}}
        if model is Person and self._initials and short_name(was["name"]) == row["name"]:
            return {"name": was["name"]}
        if model is Entry:
            told = {name for name, _value in row["tags"]} if self._initials else TAGS
            tags = [tag for tag in was["tags"] if tag[0] not in {*told, TAGS[0]}] + row["tags"]
            return {"tags": was["tags"] if sorted(tags) == sorted(was["tags"]) else tags}
        if model is Pairing and any(was[name] != row[name] for name in ("score_a", "score_b")):
            return {"racks": None}
        if model is Record:
            same = self.began_here and public_play(was, self._initials)["turns"] == row["turns"]
            return {name: was[name] for name in ("players", "turns", "headers") if same}
        return {}

    def _private_rows(self) -> set[str]:
        """The ids of rows that no delivery would have, and that may stay."""
        stored, drafts = self.stored, self._drafts()
        games = [row for row in stored[Pairing].values() if row["round_id"] in drafts]
        shown = {
            game["record_id"]
            for game in stored[Pairing].values()
            if stored[Round][game["round_id"]]["published"]
        }
        loose = [row for pk, row in stored[Record].items() if pk not in shown]
        photos = stored[Picture].values() if self._initials else ()
        return {
            *drafts,
            *(game["id"] for game in games),
            *(pk for pk, seat in stored[Seat].items() if seat["round_id"] in drafts),
            *(record[name] for record in loose for name in ("id", "space_id")),
            *(photo["id"] for photo in photos if photo["person_id"]),
        }

    def _drafts(self) -> set[str]:
        """They last until the event has other rounds, players or divisions."""

        def frame(rows: Rows) -> object:
            posted = {pk for pk, row in rows[Round].items() if row["published"]}
            return (
                posted,
                set(rows[Entry]),
                {pk: row["length"] for pk, row in rows[Division].items()},
            )

        drafts = {pk for pk, row in self.stored[Round].items() if not row["published"]}
        return drafts if frame(self.stored) == frame(self.given) else set()


def _batches(
    model: type[RandomIdModel], pks: Collection[str], column: str = "pk"
) -> Iterator[QuerySet[Any]]:
    listed = list(pks)
    for at in range(0, len(listed), BATCH):
        yield model._default_manager.filter(**{f"{column}__in": listed[at : at + BATCH]})
