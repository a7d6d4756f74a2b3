"""From the database to snapshots, in a few queries a division.

A process keeps the snapshots that it has read. One is good while its event's revision stands, and
after results have come in the change log brings it up to date. Any other change, and any doubt
about the log, has it read again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cached_property, lru_cache
from json import loads

from django.db.models import F, OuterRef, Subquery, TextField
from django.db.models.functions import Cast

from games.rules.endings import FinalRacks
from rackside.base.changes import Columns, has_uncommitted_writes
from rackside.base.models import Change, Space
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import from_json
from rackside.base.undo import RowChange
from tournament import models
from tournament.core.bracket import Bracket
from tournament.core.plan import Plan
from tournament.core.playoff import with_playoff
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.ranking import Ranking
from tournament.core.references import without_strangers
from tournament.core.roster import with_withdrawals_dated
from tournament.core.snapshot import (
    Kind,
    PairingRow,
    Player,
    Round,
    Snapshot,
    Source,
    Start,
    Tournament,
    in_table_order,
)
from tournament.core.team_rules import TeamRules
from tournament.core.words import NotableWord
from tournament.storage.registry import Effect, effect_of
from tournament.storage.verdicts import with_verdicts

# Looking a member up here is many times faster than calling its enum.
_KINDS = {kind.value: kind for kind in Kind}
_STARTS = {start.value: start for start in Start}
_SOURCES = {source.value: source for source in Source}

# Where the details of a `Player` are stored.
PERSON_COLUMNS = ("name", "member", "contact", "note", "spelling")
ENTRY_COLUMNS = tuple(
    each.name
    for each in fields(Player)
    if each.name not in (*PERSON_COLUMNS, "person", "playoff_from")
)

MAX_CACHED = 64  # divisions
MAX_LOG_ENTRIES = 200  # changes, beyond which reading everything is quicker


@dataclass(frozen=True)
class _CachedSnapshot:
    snapshot: Snapshot
    revision: str
    last_change: tuple[int, datetime]
    numbers: dict[str, int]  # of the players, by the id of their entry
    rounds: list[str]  # their ids
    playoff: str | None  # its id

    @cached_property
    def loaded(self) -> Snapshot:
        return with_withdrawals_dated(self.snapshot)


_cache: dict[str, _CachedSnapshot] = {}


def load(division: models.Division) -> Snapshot:
    """The division as it is stored now, drafts included: the public sees `load_public`."""
    cached = _load(division.pk)
    try:
        playoff = cached.playoff and _load(cached.playoff).loaded
    except models.Division.DoesNotExist:  # it was called off between the two readings
        return load(division)
    return with_playoff(cached.loaded, playoff) if playoff else cached.loaded


def _load(pk: str) -> _CachedSnapshot:
    cached = None if has_uncommitted_writes() else _cache.get(pk)
    log = Change.objects.filter(space=OuterRef("event__space")).order_by("-number")
    row = (
        models.Division.objects.select_related("event__space")
        .annotate(last=Subquery(log.values("number")[:1]), at=Subquery(log.values("at")[:1]))
        .annotate(playoff_pk=F("playoff"))
        .get(pk=pk)
    )
    mark = row.event.space.revision, (row.last or 0, row.at)
    if cached and cached.revision == row.event.space.revision:
        return cached
    fresh = (cached and _apply_log(cached, row.event.space, *mark)) or _read(
        row, row.playoff_pk, *mark
    )
    if fresh is None:
        return _load(pk)
    fresh = replace(fresh, snapshot=with_verdicts(fresh.snapshot, row))
    if not has_uncommitted_writes():
        _cache[row.pk] = fresh
        for oldest in list(_cache)[:-MAX_CACHED]:
            _cache.pop(oldest, None)
    return fresh


def _read(
    row: models.Division, playoff: str | None, revision: str, last: tuple[int, datetime]
) -> _CachedSnapshot | None:
    rounds = list(row.rounds.order_by("number"))
    ids, players = [round_.pk for round_ in rounds], _players(row)
    numbers = {pk: player.number for pk, player in players.items()}
    games = _games(ids, numbers)
    if games is None:
        return None
    snapshot = snapshot_of(row, players.values(), rounds, games)
    return _CachedSnapshot(snapshot, revision, last, numbers, ids, playoff)


def snapshot_of(
    row: models.Division,
    players: Iterable[Player],
    rounds: Iterable[models.Round],
    games: Mapping[str, list[PairingRow]],
) -> Snapshot:
    """With no query. `games` are by the id of their round."""
    snapshot = Snapshot(
        name=row.name,
        players=tuple(players),
        rounds=tuple(
            Round(r.number, in_table_order(games[r.pk]), r.published, r.system, r.basis)
            for r in rounds
        ),
        length=row.length,
        profile=row.event.profile,
        caps=tuple(row.caps),
        rating_system=row.rating_system,
        plan=from_json(Plan, row.plan),
        prize_list=from_json(PrizeList, row.prize_list),
        ranking=from_json(Ranking, row.ranking),
        team_rules=from_json(TeamRules, row.event.team_rules),
        first_day=row.event.first_day,
        club=row.event.club,
        playoff_size=row.playoff_size,
        bracket=row.bracket and from_json(Bracket, row.bracket),
    )
    return without_strangers(snapshot)


def _apply_log(
    cached: _CachedSnapshot, space: Space, revision: str, last: tuple[int, datetime]
) -> _CachedSnapshot | None:
    """`cached` with the games that the log has changed since, or None where more has changed."""
    written = _written_since(space, cached.last_change, last[0])
    if written is None or any(effect_of(row.model) is Effect.REREAD for row in written):
        return None
    rounds = dict(zip(cached.rounds, cached.snapshot.rounds, strict=True))
    # A pairing never leaves its round, and the last word on each is the one that stands.
    latest: dict[str, dict[str, Columns | None]] = defaultdict(dict)
    for row in written:
        if effect_of(row.model) is Effect.PATCH:
            latest[(row.before or row.after or {})["round_id"]][row.pk] = row.after
    for pk in latest.keys() & rounds.keys():
        same = (game for game in rounds[pk].games if game.id not in latest[pk])
        new = (game_of(id_, row, cached.numbers) for id_, row in latest[pk].items() if row)
        rounds[pk] = replace(rounds[pk], games=in_table_order([*same, *new]))
    snapshot = replace(cached.snapshot, rounds=tuple(rounds.values()))
    return replace(cached, snapshot=snapshot, revision=revision, last_change=last)


def _written_since(space: Space, since: tuple[int, datetime], until: int) -> list[RowChange] | None:
    if not 0 < until - since[0] <= MAX_LOG_ENTRIES:
        return None
    log = space.changes.filter(number__range=(since[0], until)).order_by("number")
    entries = list(log.values_list("number", "at", "rows"))
    # After a restore the log is another one; and an import's entry lists no rows.
    if not entries or entries[0][:2] != since or not all(entry[2] for entry in entries[1:]):
        return None
    return [RowChange(*row) for _number, _at, rows in entries[1:] for row in rows]


def game_of(pk: str, values: Columns, numbers: dict[str, int]) -> PairingRow:
    players = {"a": numbers[values["a_id"]], "b": numbers.get(values["b_id"])}
    lists = {name: values.get(name) or () for name in ("reasons", "words")}
    rest = {"id": pk, "record": values["record_id"]}
    return from_json(PairingRow, values | players | lists | rest)


def removed_games(division: models.Division, number: int) -> list[PairingRow]:
    """The games that recent changes took out of a round, the latest last."""
    rounds = set(division.rounds.filter(number=number).values_list("pk", flat=True))
    numbers = dict(division.entries.values_list("pk", "number"))
    log = division.event.space.changes.order_by("-number").values_list("rows", flat=True)
    written = (RowChange(*row) for rows in reversed(list(log[:MAX_LOG_ENTRIES])) for row in rows)
    return [
        game_of(row.pk, row.before, numbers)
        for row in written
        if effect_of(row.model) is Effect.PATCH and row.before and not row.after
        if row.before["round_id"] in rounds
        and {row.before["a_id"], row.before["b_id"]} <= numbers.keys()
    ]


def load_in_room(division: models.Division) -> Snapshot:
    """With the event's other divisions in view, for an action that seats games or names clashes."""
    return replace(load(division), others=load_others(division))


def load_others(division: models.Division) -> tuple[Snapshot, ...]:
    return tuple(map(load, division.event.divisions.exclude(pk=division.pk)))


def load_reported(division: models.Division) -> set[str]:
    """The ids of its open games that a player has reported on, and which were therefore played."""
    reports = models.Report.objects.filter(pairing__round__division=division, pairing__score_a=None)
    return set(reports.values_list("pairing", flat=True))


def load_event(event: models.Event) -> Tournament:
    divisions = tuple(map(load, event.main_divisions))
    tags = tuple(map(tuple, event.tags))
    return Tournament(event.name, divisions, event.first_day, event.last_day, tags)


def _players(division: models.Division) -> dict[str, Player]:
    of_person = {name: F(f"person__{name}") for name in PERSON_COLUMNS}
    entries = division.entries.order_by("number").values(
        "pk", *ENTRY_COLUMNS, identity=F("person__identity"), **of_person
    )
    return {row["pk"]: from_json(Player, {**row, "person": row["identity"]}) for row in entries}


def _games(rounds: list[str], numbers: dict[str, int]) -> dict[str, list[PairingRow]] | None:
    """Rows by the id of their round, or None if a player was added while they were read."""
    games = defaultdict(list)
    rows = models.Pairing.objects.filter(round__in=rounds).values_list(
        *("round", "a", "b", "score_a", "score_b", "kind", "table", "assigned", "started"),
        *("source", Cast("racks", TextField()), "record", Cast("reasons", TextField()), "pk"),
        *("drawn", Cast("words", TextField())),
    )
    for round_, a, b, score_a, score_b, kind, table, assigned, started, *rest in rows:
        if a not in numbers or (b and b not in numbers):
            return None
        source, racks, record, reasons, pk, drawn, words = rest
        games[round_].append(
            PairingRow(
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
                drawn,
                from_json(tuple[NotableWord, ...], loads(words)) if words else (),
            )
        )
    return games


@lru_cache(maxsize=4096)
def _reasons(text: str) -> tuple[Phrase, ...]:
    return from_json(tuple[Phrase, ...], loads(text))
