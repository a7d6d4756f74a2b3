"""Changing who plays whom in a round that is paired. Played games stand, and tables stay."""

from collections.abc import Iterable
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import phrase
from tournament.core.snapshot import Game, Kind, Round, Snapshot
from tournament.pairing.engine import pair_players
from tournament.pairing.review import swap
from tournament.pairing.systems import system_named
from tournament.pairing.tables import seat

BY_HAND = phrase("paired by the director")


def round_in_play(division: Snapshot) -> int:
    """The last round with a result while it has games out, else the round after it."""
    begun = (r for r in reversed(division.rounds) if any(game.played for game in r.games))
    last = next(begun, Round(0))
    return last.number if last.open_games else last.number + 1


def unplayed_row(division: Snapshot, number: int, player: int) -> Game | None:
    """The player's row in a round, if they have one. A played game is refused."""
    row = division.round(number).by_player.get(player)
    if row and row.played:
        raise refusal(
            _(
                "%(name)s has a result in round %(round)d, and played games stand. If the game "
                "was never played, take its score away first."
            ),
            division,
            number,
            player,
        )
    return row


def refusal(message: str, division: Snapshot, number: int, player: int) -> Refusal:
    return Refusal(message % {"name": division.by_number[player].name, "round": number})


def with_rows(division: Snapshot, number: int, *rows: Game) -> Snapshot:
    """With `rows` in place of those that their players had. Former opponents are left with none."""
    round_ = division.round(number)
    old = (round_.by_player.get(player) for row in rows for player in row.players)
    return division.with_round(round_.swapping(filter(None, old), rows))


def bye(division: Snapshot, player: int) -> Game:
    return Game.alone(player, division.profile.bye_spread, Kind.BYE)


def has_free_win(row: Game) -> bool:
    return row.kind is Kind.BYE or (row.kind is Kind.FORFEIT and (row.score_a or 0) > 0)


def idle(division: Snapshot, number: int) -> list[Game]:
    """The byes and forfeit wins of those who could take a game in the round instead."""
    rows = division.round(number).games if number <= len(division.rounds) else ()
    return [r for r in rows if has_free_win(r) and division.by_number[r.a].plays_in(number)]


def unpaired(division: Snapshot, number: int) -> list[int]:
    return sorted(division.by_number.keys() - division.round(number).by_player.keys())


def pair_two(division: Snapshot, number: int, a: int, b: int, table: int | None = None) -> Snapshot:
    """With a game between `a` and `b`, at `table` or else at a free one."""
    if a == b:
        raise Refusal(_("Choose two different players."))
    old = [row for player in (a, b) if (row := unplayed_row(division, number, player))]
    division = division.with_round(division.round(number).swapping(old, []))
    if table and any(game.table == table for game in division.round(number).games):
        raise Refusal(_("Table %(table)d has a game already.") % {"table": table})
    game = Game(a, b, table=table or next((row.table for row in old if row.table), None))
    [game] = [game] if game.table else seat(division, number, [game])
    return division.with_game(number, replace(game, reasons=(BY_HAND,)))


def find_game_for(
    division: Snapshot, number: int, player: int, table: int | None = None
) -> Snapshot:
    """Pair `player` with somebody who has the bye, or else give them one."""
    met = [game.opponent(player) for _round, game in division.games() if player in game.players]
    resting = [row.a for row in idle(division, number) if row.a != player]
    if division.round(number).system.endswith("round-robin"):
        # An extra meeting would spoil the schedule; a bye only stands in for the missing player.
        resting = [other for other in resting if _due_to_meet(division, number, player, other)]
    if not resting:
        return with_rows(division, number, bye(division, player))
    return pair_two(division, number, min(resting, key=met.count), player, table)


def _due_to_meet(division: Snapshot, number: int, a: int, b: int) -> bool:
    """Whether they have no game yet in the turn of the round robin that holds this round."""
    cycle = len(division.players) - 1 + len(division.players) % 2
    first = (number - 1) // cycle * cycle
    rows = (round_.by_player.get(a) for round_ in division.rounds[first : first + cycle])
    return not any(row and b in row.players for row in rows)


def stand_down(division: Snapshot, number: int, row: Game) -> Snapshot:
    """With a row that has no opponent in place of its player's, whose opponent is provided for."""
    old = unplayed_row(division, number, row.a)
    division = with_rows(division, number, row)
    if old and (opponent := old.opponent(row.a)):
        return find_game_for(division, number, opponent, old.table)
    return division


def pair_the_rest(division: Snapshot, number: int, system: str = "swiss") -> Snapshot:
    """Give a row to all who have none, pairing by the standings before the round."""
    rest = [division.by_number[player] for player in unpaired(division, number)]
    playing = [player.number for player in rest if player.plays_in(number)]
    missed = [division.missed(player) for player in rest if not player.plays_in(number)]
    games = pair_players(division.after(number - 1), playing, system_named(system), number)
    return with_rows(division, number, *seat(division, number, games), *missed)


def sat_together(division: Snapshot, number: int, x: int, y: int) -> Snapshot:
    """`y` sat down at the table of `x`, so the opponents whom they left play each other."""
    if x == y:
        raise Refusal(_("Choose two different players."))
    for host, guest in ((x, y), (y, x)):
        row = unplayed_row(division, number, host)
        opponent = row and row.opponent(host)
        if opponent == guest:
            raise Refusal(_("Those two are paired together already."))
        if opponent:
            unplayed_row(division, number, guest)
            return swap(division, number, opponent, guest)
    return pair_two(division, number, x, y)


def move_bye(division: Snapshot, number: int, player: int) -> Snapshot:
    """`player` gets the bye, and the one who had it takes their seat."""
    holders = [row.a for row in idle(division, number) if row.kind is Kind.BYE]
    if not holders:
        raise Refusal(_("Nobody has a bye in round %(round)d.") % {"round": number})
    if player in holders:
        raise refusal(_("%(name)s has the bye in round %(round)d."), division, number, player)
    unplayed_row(division, number, player)
    return swap(division, number, holders[0], player)


def begin_by_hand(division: Snapshot, number: int) -> Snapshot:
    """With round `number` there to be filled: a new one is a draft of just those who miss it."""
    if number <= len(division.rounds):
        return division
    if number > len(division.rounds) + 1:
        raise Refusal(_("Round %(round)d needs the rounds before it.") % {"round": number})
    missed = (division.missed(player) for player in division.players if not player.plays_in(number))
    return division.with_round(Round(number, tuple(missed), published=False, system="manual"))


def unseat(division: Snapshot, number: int, players: Iterable[int]) -> Snapshot:
    """Without the players' rows in the round, so that they and their opponents can be paired."""
    rows = [row for player in players if (row := unplayed_row(division, number, player))]
    if recorded := next((row for row in rows if row.record), None):
        message = _("The game of %(name)s in round %(round)d is being recorded, and so it stands.")
        raise refusal(message, division, number, recorded.a)
    return division.with_round(division.round(number).swapping(rows, []))


def pair_by_hand(
    division: Snapshot, number: int, a: int, b: int | None, table: int | None = None
) -> Snapshot:
    """A game, or a bye where `b` is None. Former opponents are left for the director to pair."""
    cleared = unseat(division, number, filter(None, (a, b)))
    if b is None:
        return with_rows(cleared, number, bye(division, a))
    return pair_two(division, number, a, b, table)
