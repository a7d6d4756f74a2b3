"""From the database to snapshots, in a few queries a division.

A process keeps the snapshots that it has read. One is good while its event's revision stands, and
after results have come in the change log brings it up to date.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from json import loads
from typing import Any

from django.db.models import OuterRef, Subquery, TextField
from django.db.models.functions import Cast

from games.rules.endings import FinalRacks
from rackside.base.changes import Columns, half_written
from rackside.base.models import Change, Space
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import from_json
from rackside.base.undo import Written
from tournament import models
from tournament.core.plan import Plan
from tournament.core.prize_list import PrizeList
from tournament.core.snapshot import (
    Game,
    Kind,
    Player,
    Round,
    Snapshot,
    Source,
    Start,
    Tournament,
    in_table_order,
)

# Looking a member up here is many times faster than calling its enum.
_KINDS = {kind.value: kind for kind in Kind}
_STARTS = {start.value: start for start in Start}
_SOURCES = {source.value: source for source in Source}

KEPT = 64  # divisions
CATCH_UP = 200  # changes, beyond which reading everything is quicker
_OUTLINE = {f"tournament.{name}" for name in ("event", "division", "person", "entry", "round")}


@dataclass(frozen=True)
class _Reading:
    snapshot: Snapshot
    revision: str
    last_change: tuple[int, datetime]
    numbers: dict[str, int]  # of the players, by the id of their entry
    rounds: list[str]  # their ids


_readings: dict[str, _Reading] = {}


def load(division: models.Division) -> Snapshot:
    """The division as it is stored now, drafts included: the public sees `load(...).public`."""
    kept = None if half_written() else _readings.get(division.pk)
    log = Change.objects.filter(space=OuterRef("event__space")).order_by("-number")
    row = (
        models.Division.objects.select_related("event__space")
        .annotate(last=Subquery(log.values("number")[:1]), at=Subquery(log.values("at")[:1]))
        .get(pk=division.pk)
    )
    mark = row.event.space.revision, (row.last or 0, row.at)
    if kept and kept.revision == row.event.space.revision:
        return kept.snapshot
    reading = (kept and _caught_up(kept, row.event.space, *mark)) or _read(row, *mark)
    if reading is None:
        return load(division)
    if not half_written():
        _readings[row.pk] = reading
        for oldest in list(_readings)[:-KEPT]:
            _readings.pop(oldest, None)
    return reading.snapshot


def _read(row: models.Division, revision: str, last: tuple[int, datetime]) -> _Reading | None:
    rounds = list(row.rounds.order_by("number"))
    ids, players = [round_.pk for round_ in rounds], _players(row)
    numbers = {pk: player.number for pk, player in players.items()}
    games = _games(ids, numbers)
    if games is None:
        return None
    snapshot = Snapshot(
        name=row.name,
        players=tuple(players.values()),
        rounds=tuple(
            Round(r.number, in_table_order(games[r.pk]), r.published, r.system, _phrases(r.notes))
            for r in rounds
        ),
        length=row.length,
        profile=row.event.profile,
        caps=tuple(row.caps),
        rating_system=row.rating_system,
        plan=from_json(Plan, row.plan),
        prize_list=from_json(PrizeList, row.prize_list),
    )
    return _Reading(snapshot, revision, last, numbers, ids)


def _caught_up(
    kept: _Reading, space: Space, revision: str, last: tuple[int, datetime]
) -> _Reading | None:
    """`kept` with the games that the log has changed since, or None where more has changed."""
    written = _written_since(space, kept.last_change, last[0])
    if written is None or any(row.model in _OUTLINE for row in written):
        return None
    rounds = dict(zip(kept.rounds, kept.snapshot.rounds, strict=True))
    # A pairing never leaves its round, and the last word on each is the one that stands.
    latest: dict[str, dict[str, Columns | None]] = defaultdict(dict)
    for row in written:
        if row.model == "tournament.pairing":
            latest[(row.before or row.after or {})["round_id"]][row.pk] = row.after
    for pk in latest.keys() & rounds.keys():
        same = (game for game in rounds[pk].games if game.id not in latest[pk])
        new = (_logged_game(id_, row, kept.numbers) for id_, row in latest[pk].items() if row)
        rounds[pk] = replace(rounds[pk], games=in_table_order([*same, *new]))
    snapshot = replace(kept.snapshot, rounds=tuple(rounds.values()))
    return replace(kept, snapshot=snapshot, revision=revision, last_change=last)


def _written_since(space: Space, since: tuple[int, datetime], until: int) -> list[Written] | None:
    if not 0 < until - since[0] <= CATCH_UP:
        return None
    log = space.changes.filter(number__range=(since[0], until)).order_by("number")
    entries = list(log.values_list("number", "at", "rows"))
    # After a restore the log is another one; and an import's entry lists no rows.
    if not entries or entries[0][:2] != since or not all(entry[2] for entry in entries[1:]):
        return None
    return [Written(*row) for _number, _at, rows in entries[1:] for row in rows]


def _logged_game(pk: str, values: Columns, numbers: dict[str, int]) -> Game:
    players = {"a": numbers[values["a_id"]], "b": numbers.get(values["b_id"])}
    rest = {"id": pk, "record": values["record_id"], "reasons": values["reasons"] or ()}
    return from_json(Game, values | players | rest)


def load_event(event: models.Event) -> Tournament:
    divisions = tuple(map(load, event.divisions.all()))
    tags = tuple(map(tuple, event.tags))
    return Tournament(event.name, divisions, event.first_day, event.last_day, tags)


def _players(division: models.Division) -> dict[str, Player]:
    entries = division.entries.order_by("number").values(
        *("pk", "number", "rating", "group", "team", "career_games", "checked_in", "withdrawn"),
        *("away", "missed_score", "table", "tags"),
        *("person__name", "person__member", "person__contact", "person__identity"),
    )
    return {entry["pk"]: _player(dict(entry)) for entry in entries}


def _player(entry: dict[str, Any]) -> Player:
    values = {name.removeprefix("person__"): value for name, value in entry.items() if name != "pk"}
    away, tags = tuple(values.pop("away")), tuple(map(tuple, values.pop("tags")))
    return Player(person=values.pop("identity"), away=away, tags=tags, **values)


def _games(rounds: list[str], numbers: dict[str, int]) -> dict[str, list[Game]] | None:
    """Rows by the id of their round, or None if a player was added while they were read."""
    games = defaultdict(list)
    rows = models.Pairing.objects.filter(round__in=rounds).values_list(
        *("round", "a", "b", "score_a", "score_b", "kind", "table", "assigned", "started"),
        *("source", Cast("racks", TextField()), "record", Cast("reasons", TextField()), "pk"),
    )
    for round_, a, b, score_a, score_b, kind, table, assigned, started, *rest in rows:
        if a not in numbers or (b and b not in numbers):
            return None
        source, racks, record, reasons, pk = rest
        games[round_].append(
            Game(
                numbers[a],
                numbers.get(b),
                score_a,
                score_b,
                _KINDS[kind],
                table,
                _STARTS[assigned],
                _STARTS[started],
                _SOURCES[source],
                from_json(FinalRacks, loads(racks)) if racks else None,
                record,
                _reasons(reasons) if reasons else (),
                pk,
            )
        )
    return games


@lru_cache(maxsize=4096)
def _reasons(text: str) -> tuple[Phrase, ...]:
    return _phrases(loads(text))


def _phrases(data: object) -> tuple[Phrase, ...]:
    return from_json(tuple[Phrase, ...], data)
