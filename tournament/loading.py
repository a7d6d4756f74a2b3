"""From the database to snapshots, in four queries a division."""

from collections import defaultdict
from functools import lru_cache
from json import loads
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from games.rules.endings import FinalRacks
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import from_json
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


def load(division: models.Division) -> Snapshot:
    """The division as it is stored now, drafts included: the public sees `load(...).public`."""
    row = models.Division.objects.select_related("event").get(pk=division.pk)
    rounds = list(row.rounds.order_by("number"))
    players = _players(row)
    games = _games(rounds, {pk: player.number for pk, player in players.items()})
    if games is None:
        return load(division)
    return Snapshot(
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


def _games(rounds: list[models.Round], numbers: dict[str, int]) -> dict[str, list[Game]] | None:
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
