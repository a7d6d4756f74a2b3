"""Where games are played: fixed tables first, then those who stay seated, then by rank."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

import rustworkx as rx

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.snapshot import Game, Round, Snapshot


def free_tables(division: Snapshot, taken: Collection[int | None]) -> Iterator[int]:
    """The division's tables that are not `taken` or kept for a player, then those past its last."""
    kept = {player.table for player in division.players if not player.withdrawn}
    tables = division.plan.tables
    every = chain(tables, count(max(tables, default=0) + 1))
    return (table for table in every if table not in taken and table not in kept)


def seat(division: Snapshot, number: int, games: Sequence[Game]) -> list[Game]:
    """`games`, which come best first, at tables that round `number` does not use yet."""
    there = division.round(number).games if number <= len(division.rounds) else ()
    taken = {game.table for game in there}
    playing = [game for game in games if game.b is not None]
    tables: dict[str, int] = {}
    for game in playing:
        own = (division.by_number[player].table for player in game.players)
        if table := next((table for table in own if table and table not in taken), None):
            tables[game.id] = table
            taken.add(table)
    if division.plan.stay_seated and number > 1:
        moving = [game for game in playing if game.id not in tables]
        kept = {player.table for player in division.players if not player.withdrawn}
        tables |= _staying(division.round(number - 1), moving, taken | kept)
    free = free_tables(division, taken | set(tables.values()))
    tables |= {game.id: next(free) for game in playing if game.id not in tables}
    return [replace(game, table=tables.get(game.id)) for game in games]


def _staying(last: Round, games: list[Game], taken: set[int | None]) -> dict[str, int]:
    """As many games as can be, each at a table where one of its players just sat."""
    graph: rx.PyGraph[None, int] = rx.PyGraph()
    for index, game in enumerate(games):
        sat = [last.by_player[player].table for player in game.players if player in last.by_player]
        options = [table for table in dict.fromkeys(sat) if table and table not in taken]
        graph.extend_from_weighted_edge_list(
            [(index, len(games) + table, 2 - choice) for choice, table in enumerate(options)]
        )
    matched = rx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {games[min(pair)].id: max(pair) - len(games) for pair in matched}


def unmet(division: Snapshot, round_: Round) -> Iterator[Phrase]:
    """The fixed tables that `round_` does not keep, and the tables that it needs besides."""
    for player in division.players:
        game = round_.by_player.get(player.number)
        if player.table and game and game.table and game.table != player.table:
            yield phrase(
                "%(name)s plays at table %(table)d, not at their own table %(own)d.",
                name=player.name,
                table=game.table,
                own=player.table,
            )
    usual = {None, *division.plan.tables, *(player.table for player in division.players)}
    beyond = [str(game.table) for game in round_.games if game.table not in usual]
    if beyond and division.plan.tables:
        yield phrase(
            "The division ran out of tables and also uses: %(tables)s.", tables=", ".join(beyond)
        )
