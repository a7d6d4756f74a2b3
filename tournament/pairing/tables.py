"""Where games are played. Every new game gets its table from `seat`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice

import rustworkx as rx

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.room import Room, Sitting, fixed_tables, open_games, together
from tournament.core.snapshot import PairingRow, Round, Snapshot


def free_tables(snapshot: Snapshot, taken: Iterable[int | None]) -> Iterator[int]:
    """The table of each board, listed or past the last, that is not `taken`, fixed or another's."""
    kept, theirs = Counter(taken) | Counter(fixed_tables(snapshot)), Room(snapshot).reserved
    tables = snapshot.plan.tables
    for table in chain(tables, count(max(tables, default=0) + 1)):
        kept[table] -= 1
        if kept[table] < 0 and table not in theirs:
            yield table


def seat(snapshot: Snapshot, number: int, games: Sequence[PairingRow]) -> list[PairingRow]:
    """`games`, which come best first and are not in round `number` yet, each at a free table.

    A player's fixed table comes first, then the table that the game already has, then one where a
    player stays seated, and then rank. `Room.is_free` says which tables are free.
    """
    there = snapshot.round(number).games if number <= len(snapshot.rounds) else ()
    playing = [game for game in games if game.b is not None]
    # The series of a playoff go at their own pace, so a game that is over holds no table.
    taken = Counter(game.table for game in there if game.open or not snapshot.bracket)
    seating = _Seating(Room(snapshot), number, taken)
    for game in playing:
        seating.offer(game, (snapshot.by_number[player].table for player in game.players))
    paired = {player for game in (*there, *games) for player in game.players}
    awaited = {player.table for player in snapshot.players if player.number not in paired}
    for game in playing:
        seating.offer(game, {game.table} - awaited)
    seating.keep_seated(playing)
    enough = len(playing) + seating.room.in_use
    spare = list(islice(free_tables(snapshot, seating.taken.elements()), enough))
    for game in playing:
        if table := seating.offer(game, spare):
            spare.remove(table)
    return [replace(game, table=seating.tables.get(game.id)) for game in games]


@dataclass
class _Seating:
    room: Room
    number: int
    taken: Counter[int | None]  # boards, by table
    tables: dict[str, int] = field(default_factory=dict)  # by the id of the game
    seated: dict[int, list[PairingRow]] = field(default_factory=dict)  # by table

    def free(self, game: PairingRow, choices: Iterable[int | None]) -> Iterator[int]:
        """Those of `choices` that the game could take; none, once it has a table."""
        for table in () if game.id in self.tables else choices:
            if (
                table
                and self.taken[table] < self.room.boards(table)
                and self.room.is_free(self.number, game, table, self.seated.get(table, ()))
            ):
                yield table

    def offer(self, game: PairingRow, choices: Iterable[int | None]) -> int | None:
        if table := next(self.free(game, choices), None):
            self.tables[game.id] = table
            self.taken[table] += 1
            self.seated.setdefault(table, []).append(game)
        return table

    def keep_seated(self, games: list[PairingRow]) -> None:
        """Put as many games as can be at a table where one of their players sat."""
        sat = _last_tables(self.room, self.number)
        while pairs := self._staying(games, sat):  # one more board of each table at a time
            for pair in pairs:
                self.offer(games[min(pair)], [max(pair) - len(games)])

    def _staying(self, games: list[PairingRow], sat: dict[int, int]) -> set[tuple[int, int]]:
        graph: rx.PyGraph[None, int] = rx.PyGraph()
        for index, game in enumerate(games):
            choices = enumerate(self.free(game, dict.fromkeys(map(sat.get, game.players))))
            graph.extend_from_weighted_edge_list(
                [(index, len(games) + table, 2 - choice) for choice, table in choices]
            )
        return rx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def check_free(snapshot: Snapshot, number: int, game: PairingRow) -> None:
    """For a game that a director puts at a table of their own choice."""
    if found := Room(snapshot).clashes(number, game):
        message = _("Table %(table)d has a game with no result (%(game)s).")
        raise Refusal(message % {"table": game.table, "game": found[0].title})


def reseat(snapshot: Snapshot, number: int, games: Sequence[PairingRow]) -> Snapshot:
    """With `games` seated in round `number`, in place of any rows of their ids."""
    without = snapshot.round(number).swapping(games, [])
    seated = seat(snapshot.with_round(without), number, games)
    return snapshot.with_round(without.swapping([], seated))


def seat_keeping(
    snapshot: Snapshot, number: int, games: Sequence[PairingRow], former: Iterable[PairingRow]
) -> Snapshot:
    """With `games` added to round `number`. A `former` game of the same two stands in for its like.

    Its players may have a slip or a report for it, so it keeps its id and its start, and its table
    unless another game of the round has that.
    """
    known = {frozenset(game.players): game for game in former if game.open and not game.record}
    taken = {None, *Room(snapshot).full(snapshot.round(number).games)}
    staying: list[PairingRow] = []
    moving: list[PairingRow] = []
    for game in games:
        old = known.get(frozenset(game.players))
        row = replace(old, reasons=game.reasons) if old else game
        (moving if row.table in taken else staying).append(row)
    return reseat(snapshot.with_round(snapshot.round(number).swapping([], staying)), number, moving)


def unseated(round_: Round, listed: Sequence[int]) -> list[PairingRow]:
    """The round's rows without tables, best first, going by the list that they were seated from."""
    rank: dict[int | None, int] = {table: index for index, table in enumerate(listed)}
    games = sorted(round_.games, key=lambda game: rank.get(game.table, len(rank)))
    return [replace(game, table=None) for game in games]


def wishes_differ(old: Snapshot, new: Snapshot) -> bool:
    """Whether the division's list, or a player's fixed table, has changed."""
    was, now = ({p.number: p.table for p in side.players if p.table} for side in (old, new))
    return was != now or old.plan.tables != new.plan.tables


def drafts_reseated(
    divisions: Sequence[Snapshot], lists: Sequence[Sequence[int]]
) -> list[Snapshot]:
    """An event with every draft seated afresh. `lists` are the tables that each division had."""
    # Every draft leaves its tables first, so that none is in another's way.
    room = [division.public for division in divisions]
    for index, (division, listed) in enumerate(zip(divisions, lists, strict=True)):
        snapshot = together(room)[index]
        for draft in division.rounds[len(snapshot.rounds) :]:
            snapshot = snapshot.with_round(replace(draft, games=()))
            snapshot = reseat(snapshot, draft.number, unseated(draft, listed))
        room[index] = replace(snapshot, others=())
    return room


def settled(old: Snapshot, new: Snapshot, others: tuple[Snapshot, ...]) -> Snapshot:
    """`new`, with any game seated since `old` moved if it clashes, now that `others` are in view.

    Where `new` was made without them in view, its games also leave the tables that are theirs.
    """
    seen = replace(new, others=others)
    theirs = set() if new.others else Room(seen).reserved - fixed_tables(new)
    added = newly_seated(old, new)
    for number in sorted({each.round for each in added}):
        room, games = Room(seen), [each.game for each in added if each.round == number]
        had = {game.table for round_ in old.rounds[number - 1 : number] for game in round_.games}
        astray = theirs - had
        if moving := [g for g in games if g.table in astray or room.clashes(number, g)]:
            seen = reseat(seen, number, [replace(game, table=None) for game in moving])
    return replace(new, rounds=seen.rounds)


def newly_seated(old: Snapshot, new: Snapshot) -> list[Sitting]:
    same = {id(round_) for round_ in old.rounds} & {id(round_) for round_ in new.rounds}
    was, now = (
        replace(side, rounds=tuple(r for r in side.rounds if id(r) not in same))
        for side in (old, new)
    )
    seated = {(game.id, game.table, game.players) for _number, game in was.games()}
    return [each for each in open_games(now) if each.key not in seated]


def _last_tables(room: Room, number: int) -> dict[int, int]:
    """By player, the table at which they may stay for round `number`.

    Those whose game is still open stay whatever the plan says: nobody else can have their table,
    so the division would run short if one of them did not keep it.
    """
    snapshot = room.snapshot
    games = [each.game for each in open_games(snapshot) if each.round < number]
    if snapshot.plan.stay_seated and number > 1:
        games += snapshot.round(number - 1).games
    kept, listed = fixed_tables(snapshot) | room.reserved, set(snapshot.plan.tables)
    highest = max(listed, default=0)
    return {
        player: game.table
        for game in games
        if game.table and game.table not in kept and (game.table in listed or game.table > highest)
        for player in game.players
    }
