"""Who has which table, across the divisions of an event.

Two open games at one table, drafts included, clash when they are:

- in the same round of a division;
- in different rounds of a division, and both can be in play: neither waits for a player who has an
  earlier game to finish, and neither is a missing slip, whose player has a later result;
- in different divisions, unless the table is listed twice: both divisions list it, or neither
  lists any tables and so each numbers its own from 1. A playoff shares its division's tables.

A table that one division lists several times has that many boards, and holds as many of its games.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.playoff import all_series, game_title
from tournament.core.snapshot import PairingRow, Snapshot


class Sitting(NamedTuple):
    """A game at its table."""

    snapshot: Snapshot
    round: int
    game: PairingRow

    @property
    def key(self) -> tuple[str, int | None, tuple[int, ...]]:
        """The same for as long as the game stays where it was seated."""
        return self.game.id, self.game.table, self.game.players

    @property
    def title(self) -> Phrase:
        """Where it belongs, to follow its players or its table in brackets."""
        if self.snapshot.bracket:
            game = game_title(self.snapshot, self.round, self.game)
            return phrase("%(playoff)s: %(game)s", playoff=self.snapshot.title, game=game)
        return phrase(
            "division %(name)s, round %(round)d", name=self.snapshot.name, round=self.round
        )


@dataclass(frozen=True)
class Room:
    """The tables as one division sees them. The other divisions are in `snapshot.others`."""

    snapshot: Snapshot

    @cached_property
    def reserved(self) -> set[int]:
        """The tables that other divisions list, or keep for a player."""
        return {
            table
            for other in self.snapshot.others
            for table in self._contested(other, {*self._listed(other), *fixed_tables(other)})
        }

    @property
    def in_use(self) -> int:
        """How many boards are on the tables that have an open game."""
        return sum(map(self.boards, self._open))

    def boards(self, table: int | None) -> int:
        return self._boards[table] or 1

    def full(self, games: Iterable[PairingRow]) -> set[int | None]:
        """The tables at which `games` leave no board."""
        taken = Counter(game.table for game in games)
        return {table for table, count in taken.items() if count >= self.boards(table)}

    def clashes(
        self, number: int, game: PairingRow, beside: Sequence[PairingRow] = ()
    ) -> list[Sitting]:
        """The open games that `game`, in round `number`, clashes with, new ones `beside` it too."""
        there = [each for each in self._open.get(game.table, ()) if each.game.id != game.id]
        there += (Sitting(self.snapshot, number, each) for each in beside)
        foreign = [each for each in there if each.snapshot is not self.snapshot]
        own = [each for each in there if each.snapshot is self.snapshot]
        in_round = [each for each in own if each.round == number]
        in_play = [each for each in own if self._both_in_play(number, game, each)]
        if len(foreign) + max(len(in_round), len(in_play)) < self.boards(game.table):
            return []
        return [each for each in own if each in in_round or each in in_play] + foreign

    def is_free(
        self, number: int, game: PairingRow, table: int, beside: Sequence[PairingRow] = ()
    ) -> bool:
        """Whether `game` can be put at `table` in round `number`, with the new games `beside`.

        Besides avoiding a clash today, it keeps off the board of a game that is open in the round
        before, which could still be going when this one can start. One that shares a player cannot.
        """
        if table not in self._open:
            return True
        there = [each for each in self._open[table] if each.game.id != game.id]
        before = [each.game for each in there if each.round == number - 1]
        now = [game, *beside, *(each.game for each in there if each.round == number)]
        handed_on = min(_sharing(before, now), _sharing(now, before))
        fits = len(before) + len(now) - handed_on <= self.boards(table)
        return fits and not self.clashes(number, replace(game, table=table), beside)

    @cached_property
    def _boards(self) -> Counter[int | None]:
        return Counter(self.snapshot.plan.tables)

    @cached_property
    def _open(self) -> dict[int | None, list[Sitting]]:
        """By table."""
        sittings = list(open_games(self.snapshot))
        for other in self.snapshot.others:
            games = list(open_games(other))
            tables = self._contested(other, {each.game.table or 0 for each in games})
            sittings += (each for each in games if each.game.table in tables)
        found: dict[int | None, list[Sitting]] = {}
        for sitting in sittings:
            if sitting.game.table:
                found.setdefault(sitting.game.table, []).append(sitting)
        return found

    def _contested(self, other: Snapshot, tables: set[int]) -> set[int]:
        """Those of another division's `tables` that are not listed twice."""
        if self._shares(other):
            return tables
        own, theirs = self.snapshot.plan.tables, other.plan.tables
        return tables - (set(own) & set(theirs)) if own or theirs else set()

    def _listed(self, other: Snapshot) -> tuple[int, ...]:
        return () if self._shares(other) else other.plan.tables

    def _shares(self, other: Snapshot) -> bool:
        """Whether one of the two is the other's playoff."""
        pairs = ((self.snapshot, other), (other, self.snapshot))
        return any(main.playoff and main.playoff.name == each.name for main, each in pairs)

    def _both_in_play(self, number: int, game: PairingRow, other: Sitting) -> bool:
        """`game` may not be in the snapshot yet, so a player whom they share is looked for here."""
        apart = {*game.players}.isdisjoint(other.game.players)
        return apart and self._in_play(number, game) and self._in_play(other.round, other.game)

    def _in_play(self, number: int, game: PairingRow) -> bool:
        waits = any(self._next_round.get(player, number) < number for player in game.players)
        return not waits and not self._left_behind(number, game)

    def _left_behind(self, number: int, game: PairingRow) -> bool:
        later = (r.by_player.get(p) for r in self.snapshot.rounds[number:] for p in game.players)
        return any(row and row.played for row in later)

    @cached_property
    def _next_round(self) -> dict[int, int]:
        """By player, the round of the game that they are playing or will play next."""
        due = [s for s in open_games(self.snapshot) if not self._left_behind(s.round, s.game)]
        return {player: each.round for each in reversed(due) for player in each.game.players}


def _sharing(games: Sequence[PairingRow], others: Sequence[PairingRow]) -> int:
    """How many of `games` have a player of `others`."""
    players = {player for other in others for player in other.players}
    return sum(not players.isdisjoint(game.players) for game in games)


def crowded(snapshot: Snapshot) -> Iterator[PairingRow]:
    """The games, played or not, whose table has more of their round than it has boards."""
    room = Room(snapshot)
    for round_ in snapshot.rounds:
        taken = Counter(game.table for game in round_.games)
        yield from (g for g in round_.games if g.table and taken[g.table] > room.boards(g.table))


def fixed_tables(snapshot: Snapshot) -> set[int]:
    """Those that are kept for a player, or for a series between its games."""
    series = {each.table for each in all_series(snapshot) if each.table and not each.winner}
    return series | {p.table for p in snapshot.players if p.table and not p.withdrawn}


def open_games(snapshot: Snapshot) -> Iterator[Sitting]:
    return (Sitting(snapshot, r.number, game) for r in snapshot.rounds for game in r.open_games)


def together(divisions: Sequence[Snapshot]) -> list[Snapshot]:
    """The divisions of an event, each with the others in view."""
    return [
        replace(snapshot, others=(*divisions[:index], *divisions[index + 1 :]))
        for index, snapshot in enumerate(divisions)
    ]


def clashes(divisions: Sequence[Snapshot]) -> list[tuple[Sitting, Sitting]]:
    """Every clash of an event, once each way round."""
    return [
        (sitting, other)
        for room in map(Room, together(divisions))
        for sitting in open_games(room.snapshot)
        for other in room.clashes(sitting.round, sitting.game)
    ]


def new_clashes(
    before: Sequence[Snapshot], after: Sequence[Snapshot]
) -> list[tuple[Sitting, Sitting]]:
    """The clashes whose first game was seated between two states of an event. There must be none.

    A clash can also arise with nobody seated, as when a result is taken away or a division's
    tables change. Players may be at those boards, so the games stay and the check names them.
    """
    seated = {Sitting(d, number, game).key for d in before for number, game in d.games()}
    return [clash for clash in clashes(after) if clash[0].key not in seated]
