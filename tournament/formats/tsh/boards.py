"""tsh counts each division's boards from 1, and its `tables` says where each board stands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import PairingRow, Snapshot, in_table_order
from tournament.formats.reading import Notes
from tournament.formats.tsh.config import Config


def table_lists(config: Config, sizes: Mapping[str, int], notes: Notes) -> dict[str, list[int]]:
    """The table of each board, for divisions with these names and numbers of players."""
    if config.text("table_method") != "consecutive":
        return {name: _listed(config, name, len(sizes) == 1, notes) for name in sizes}
    lists, first = {}, 1
    for name in sorted(sizes, key=str.upper):
        lists[name] = [*range(first, first + sizes[name] // 2)] if len(sizes) > 1 else []
        first += sizes[name] // 2
    for key in (key for key in config.settings if key.name == "tables"):
        config.take(*key)  # or an export would bring it to life
        config.dropped.append((config.place_of(key.name, key.division), str(key)))
    return lists


def _listed(config: Config, division: str, alone: bool, notes: Notes) -> list[int]:
    division = "" if alone and config.peek("tables", division) is None else division
    value = config.peek("tables", division) or []
    tables = [str(table) for table in (value if isinstance(value, list) else [value])]
    if all(t.isdecimal() and len(t) < 10 and 0 < int(t) <= limits.TABLE for t in tables):
        return [*config.numbers("tables", division, limits.TABLE)]
    text = _("Tables here are numbers from 1 to %(limit)d, so each board is taken for a table.")
    notes.warn(config.place_of("tables", division), text % {"limit": limits.TABLE})
    return []


def at_tables(snapshot: Snapshot, tables: Sequence[int], config: Config, notes: Notes) -> Snapshot:
    """`snapshot`, whose games have boards for tables, with those and its `reserved` boards placed.

    Boards past the end of the list go on from its highest table.
    """
    beyond = max(tables, default=0) - len(tables)

    def table_of(board: int) -> int | None:
        table = tables[board - 1] if board <= len(tables) else board + beyond
        return table if table <= limits.TABLE else None

    seated = []
    for player in snapshot.players:
        board = str(config.peek("reserved", snapshot.name, player.number))
        if board.isdecimal() and len(board) < 10 and int(board):
            config.take("reserved", snapshot.name, player.number)
            seated.append(replace(player, table=table_of(int(board))))
    snapshot = snapshot.with_players(*seated)
    if not tables:
        return snapshot
    if any((game.table or 0) > len(tables) for _round, game in snapshot.games()):
        text = _("Division %(name)s has more boards than tables. The rest go on from the highest.")
        notes.warn(config.place, text % {"name": snapshot.name})

    def placed(game: PairingRow) -> PairingRow:
        return replace(game, table=table_of(game.table)) if game.table else game

    rounds = (replace(r, games=in_table_order(map(placed, r.games))) for r in snapshot.rounds)
    plan = replace(snapshot.plan, tables=tuple(Counter(tables).elements()))
    return replace(snapshot, rounds=tuple(rounds), plan=plan)


class Boards:
    """A division's tables as tsh's boards. With no list of tables, the two are the same."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, listed = snapshot, snapshot.plan.tables
        needed = Counter({player.table for player in snapshot.players})
        for round_ in snapshot.rounds if listed else ():
            needed |= Counter(game.table for game in round_.games)
        extra = sorted(filter(None, (needed - Counter(listed)).elements()))
        self.tables = [*listed, *extra] if listed else []  # of each board
        self._at: dict[int, list[int]] = {}
        for board, table in enumerate(self.tables, 1):
            self._at.setdefault(table, []).append(board)

    def at(self, table: int, nth: int = 0) -> int:
        boards = self._at.get(table, [table])
        return boards[nth % len(boards)]

    def of_games(self) -> dict[tuple[int, int], int]:
        """By round and player."""
        boards: dict[tuple[int, int], int] = {}
        taken = Counter[tuple[int, int]]()
        for number, game in sorted(self.snapshot.games(), key=lambda each: min(each[1].players)):
            if game.table:
                board = self.at(game.table, taken[number, game.table])
                taken[number, game.table] += 1
                boards |= {(number, player): board for player in game.players}
        return boards

    def reserved(self) -> dict[int, int]:
        """By the player's position. Two who have one table get a board each, if it has them."""
        boards, taken = {}, Counter[int]()
        for position, player in enumerate(self.snapshot.players, 1):
            if player.table:
                boards[position] = self.at(player.table, taken[player.table])
                taken[player.table] += 1
        return boards
