"""What a director should know of the tables: wishes not kept, and tables with two games."""

from collections.abc import Iterator

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext, phrase
from tournament.core.results import names
from tournament.core.room import Room
from tournament.core.snapshot import Player, Round, Snapshot
from tournament.pairing.failure import Failure
from tournament.pairing.tables import free_tables


def unmet(snapshot: Snapshot, round_: Round) -> Iterator[Failure]:
    """The fixed tables that `round_` does not keep, and the tables that it needs besides."""
    for player in snapshot.players:
        game = round_.by_player.get(player.number)
        if player.table and game and game.table and game.table != player.table:
            note = phrase(
                "%(name)s plays at table %(table)d, not at their own table %(own)d.",
                name=player.name,
                table=game.table,
                own=player.table,
            )
            yield Failure(note, player.number, (player.number, game.table, player.table))
    usual = {None, *snapshot.plan.tables, *(player.table for player in snapshot.players)}
    beyond = [str(game.table) for game in round_.games if game.table not in usual]
    if not (beyond and snapshot.plan.tables):
        return
    listed = ", ".join(beyond)
    if next(free_tables(snapshot, (game.table for game in round_.games))) in snapshot.plan.tables:
        note = phrase("These tables are not on the division’s list: %(tables)s.", tables=listed)
    else:
        note = phrase("The division ran out of tables and also uses: %(tables)s.", tables=listed)
    yield Failure(note, facts=(listed,))


def clashes(snapshot: Snapshot, number: int, told: set[str]) -> Iterator[Failure]:
    """The round's games that share a table, unless with a game in `told`. They join `told`."""
    room = Room(snapshot)
    for game in snapshot.round(number).open_games:
        told.add(game.id)
        if others := [each for each in room.clashes(number, game) if each.game.id not in told]:
            other = others[0]
            a, b = names(snapshot, game)
            c, d = names(other.snapshot, other.game)
            note = phrase(
                "%(a)s and %(b)s share table %(table)d with %(c)s and %(d)s (%(game)s).",
                a=a,
                b=b,
                c=c,
                d=d,
                table=game.table or 0,
                game=other.title,
            )
            yield Failure(note, game.table, (game.table, game.players, other.game.players))


def listed_twice(snapshot: Snapshot) -> Iterator[str]:
    for other in snapshot.others:
        if not other.bracket and (both := sorted({*snapshot.plan.tables} & {*other.plan.tables})):
            yield ngettext(
                "Table %(tables)s is also listed by division %(name)s, so both may have a game "
                "there at once.",
                "Tables %(tables)s are also listed by division %(name)s, so both may have a game "
                "there at once.",
                len(both),
            ) % {"tables": ", ".join(map(str, both)), "name": other.name}


def seated_elsewhere(snapshot: Snapshot, player: Player) -> tuple[str, int] | None:
    """A note on open published games that miss the fixed table, and the first such round."""
    rounds = [
        number
        for number, game in snapshot.public.games()
        if game.open and player.number in game.players and game.table != player.table
    ]
    if not (player.table and rounds):
        return None
    note = _(
        "Published games stay where they are, so %(name)s is not at table %(table)d in these "
        "rounds: %(rounds)s. To move a game, choose its two players and the table."
    )
    listed = ", ".join(map(str, rounds))
    return note % {"name": player.name, "table": player.table, "rounds": listed}, rounds[0]
