"""Changing who plays whom in a round that is paired. Played games stand."""

from collections.abc import Iterable
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.values import digest
from tournament.core.playoff import game_title
from tournament.core.room import Room
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot
from tournament.pairing.engine import pair_rest
from tournament.pairing.reasons import BY_HAND, LEFT_OVER
from tournament.pairing.review import check_unrecorded, swap
from tournament.pairing.schedule import entry_to_pair
from tournament.pairing.tables import check_free, reseat, seat_keeping
from tournament.pairing.wishes import unmet


def round_in_play(snapshot: Snapshot) -> int:
    """The last round with a result while it has games out, else the round after it."""
    begun = (r for r in reversed(snapshot.rounds) if any(game.played for game in r.games))
    last = next(begun, Round(0))
    return last.number if last.open_games else last.number + 1


def unplayed_row(snapshot: Snapshot, number: int, player: int) -> PairingRow | None:
    """The player's row in a round, if they have one. A played game is refused."""
    row = snapshot.round(number).by_player.get(player)
    if row and row.played:
        raise refusal(
            _(
                "%(game)s: %(name)s has a result, and played games stand. If the game "
                "was never played, take its score away first."
            ),
            snapshot,
            number,
            player,
        )
    return row


def refusal(message: str, snapshot: Snapshot, number: int, player: int) -> Refusal:
    """`message` names the `game` if a playoff can meet it, since its rounds mean nothing."""
    name, game = snapshot.by_number[player].name, game_title(snapshot, number, PairingRow(player))
    return Refusal(message % {"name": name, "round": number, "game": game})


def with_rows(snapshot: Snapshot, number: int, *rows: PairingRow) -> Snapshot:
    """With `rows` in place of those that their players had. Former opponents are left with none."""
    round_ = snapshot.round(number)
    old = (round_.by_player.get(player) for row in rows for player in row.players)
    return snapshot.with_round(round_.swapping(filter(None, old), rows))


def bye(snapshot: Snapshot, player: int) -> PairingRow:
    return PairingRow.alone(player, snapshot.profile.bye_spread, Kind.BYE)


def has_free_win(row: PairingRow) -> bool:
    return row.kind is Kind.BYE or (row.kind is Kind.FORFEIT and (row.score_a or 0) > 0)


def idle(snapshot: Snapshot, number: int) -> list[PairingRow]:
    """The byes and forfeit wins of those who could take a game in the round instead."""
    rows = snapshot.round(number).games if number <= len(snapshot.rounds) else ()
    return [r for r in rows if has_free_win(r) and snapshot.by_number[r.a].plays_in(number)]


def unpaired(snapshot: Snapshot, number: int) -> list[int]:
    return sorted(snapshot.by_number.keys() - snapshot.round(number).by_player.keys())


def version(snapshot: Snapshot, number: int) -> str:
    """What a writer must have seen of a round to be allowed to pair it by hand."""
    round_ = snapshot.round(number)
    rows = [(row.players, row.table if row.b else (row.kind, row.score_a)) for row in round_.games]
    return digest(round_.published, rows)


def pair_two(
    snapshot: Snapshot, number: int, a: int, b: int, table: int | None = None, why: Phrase = BY_HAND
) -> Snapshot:
    """With a game between `a` and `b`. Where `seat` allows, it keeps `table` or one of theirs."""
    if a == b:
        raise Refusal(_("Choose two different players."))
    old = [row for player in (a, b) if (row := unplayed_row(snapshot, number, player))]
    snapshot = snapshot.with_round(snapshot.round(number).swapping(old, []))
    table = table or next((row.table for row in old if row.table), None)
    return reseat(snapshot, number, [PairingRow(a, b, table=table, reasons=(why,))])


def find_game_for(
    snapshot: Snapshot, number: int, player: int, table: int | None = None
) -> Snapshot:
    """Pair `player` with somebody who has the bye, or else give them one.

    A fixed bye stands. Of several opponents, the one who costs the fewest wishes is taken.
    """
    wished = {wish.a for wish in snapshot.plan.fixed if wish.round == number and wish.b is None}
    resting = [row.a for row in idle(snapshot, number) if row.a not in {player, *wished}]
    if snapshot.round(number).system.endswith("round-robin"):
        # An extra meeting would spoil the schedule; a bye only stands in for the missing player.
        resting = [other for other in resting if _due_to_meet(snapshot, number, player, other)]
    if not resting or player in wished:
        return with_rows(snapshot, number, bye(snapshot, player))
    met = [game.opponent(player) for _round, game in snapshot.games() if player in game.players]
    resting.sort(key=met.count)
    ways = [pair_two(snapshot, number, other, player, table, LEFT_OVER) for other in resting]
    return ways[0] if len(ways) == 1 else min(ways, key=lambda way: len(unmet(way, number)))


def _due_to_meet(snapshot: Snapshot, number: int, a: int, b: int) -> bool:
    """Whether they have no game yet in the turn of the round robin that holds this round."""
    cycle = len(snapshot.players) - 1 + len(snapshot.players) % 2
    first = (number - 1) // cycle * cycle
    rows = (round_.by_player.get(a) for round_ in snapshot.rounds[first : first + cycle])
    return not any(row and b in row.players for row in rows)


def stand_down(snapshot: Snapshot, number: int, row: PairingRow) -> Snapshot:
    """With a row that has no opponent in place of its player's, whose opponent is provided for."""
    old = unplayed_row(snapshot, number, row.a)
    snapshot = with_rows(snapshot, number, row)
    if old and (opponent := old.opponent(row.a)):
        return find_game_for(snapshot, number, opponent, old.table)
    return snapshot


def pair_the_rest(
    snapshot: Snapshot, number: int, system: str = "", former: Iterable[PairingRow] = ()
) -> Snapshot:
    """Give a row to all who have none, as scheduled unless a `system` is named.

    Two who meet again get their `former` game back.
    """
    rest = [snapshot.by_number[player] for player in unpaired(snapshot, number)]
    missed = [snapshot.missed(player, number) for player in rest if not player.plays_in(number)]
    games = pair_rest(snapshot, number, entry_to_pair(snapshot, number, system))
    return seat_keeping(snapshot, number, [*games, *missed], former)


def sat_together(snapshot: Snapshot, number: int, x: int, y: int) -> Snapshot:
    """`y` sat down at the table of `x`, so the opponents whom they left play each other."""
    if x == y:
        raise Refusal(_("Choose two different players."))
    for host, guest in ((x, y), (y, x)):
        row = unplayed_row(snapshot, number, host)
        opponent = row and row.opponent(host)
        if opponent == guest:
            raise Refusal(_("Those two are paired together already."))
        if row and opponent:
            left = unplayed_row(snapshot, number, guest)
            snapshot = swap(snapshot, number, opponent, guest)
            # They are at the board already, so their game stays there whatever is wished.
            rows = snapshot.round(number).by_player
            snapshot = snapshot.with_game(number, replace(rows[host], table=row.table))
            table = left.table if left else None
            return reseat(snapshot, number, [replace(rows[opponent], table=table)])
    return pair_two(snapshot, number, x, y)


def move_bye(snapshot: Snapshot, number: int, player: int) -> Snapshot:
    """`player` gets the bye, and the one who had it takes their seat."""
    holders = [row.a for row in idle(snapshot, number) if row.kind is Kind.BYE]
    if not holders:
        raise Refusal(_("Nobody has a bye in round %(round)d.") % {"round": number})
    if player in holders:
        raise refusal(_("%(name)s has the bye in round %(round)d."), snapshot, number, player)
    unplayed_row(snapshot, number, player)
    return swap(snapshot, number, holders[0], player)


def begin_by_hand(snapshot: Snapshot, number: int) -> Snapshot:
    """With round `number` there to be filled: a new one is a draft of just those who miss it."""
    if number <= len(snapshot.rounds):
        return snapshot
    if number > len(snapshot.rounds) + 1:
        raise Refusal(_("Round %(round)d needs the rounds before it.") % {"round": number})
    missed = (
        snapshot.missed(player, number)
        for player in snapshot.players
        if not player.plays_in(number)
    )
    return snapshot.with_round(Round(number, tuple(missed), published=False, system="manual"))


def unseat(snapshot: Snapshot, number: int, players: Iterable[int]) -> Snapshot:
    """Without the players' rows in the round, so that they and their opponents can be paired."""
    rows = [row for player in players if (row := unplayed_row(snapshot, number, player))]
    for row in rows:
        check_unrecorded(snapshot, number, row)
    return snapshot.with_round(snapshot.round(number).swapping(rows, []))


def pair_by_hand(
    snapshot: Snapshot, number: int, a: int, b: int | None, table: int | None = None
) -> Snapshot:
    """A game, or a bye where `b` is None. Former opponents are left for the director to pair.

    Two who are paired already keep their game, and it only changes table.
    """
    game = unplayed_row(snapshot, number, a)
    if b is None:
        return with_rows(unseat(snapshot, number, [a]), number, bye(snapshot, a))
    if game is None or game.opponent(a) != b:
        unseat(snapshot, number, (a, b))  # refuses a game that is being recorded
        snapshot = pair_two(snapshot, number, a, b)
        game = snapshot.round(number).by_player[a]
    elif table is None:
        return reseat(snapshot, number, [replace(game, table=None)])
    return _moved(snapshot, number, replace(game, table=table)) if table else snapshot


def _moved(snapshot: Snapshot, number: int, game: PairingRow) -> Snapshot:
    others = (row for row in snapshot.round(number).games if row.id != game.id)
    if game.table in (room := Room(snapshot)).full(others):
        text = _("Table %(table)d has a game already.")
        if room.boards(game.table) > 1:
            text = _("Table %(table)d has a game on every board.")
        raise Refusal(text % {"table": game.table})
    check_free(snapshot, number, game)
    return snapshot.with_game(number, game)
