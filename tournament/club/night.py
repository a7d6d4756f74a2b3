"""A club night, where whoever is free is paired without waiting for the slowest table.

A game goes into the first round in play that comes after both players' games so far. Everyone else
is absent from that round until they get a game in it, which is neither a win nor a loss.
"""

from collections import Counter
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.copying import unplayed
from tournament.core.snapshot import PairingRow, Player, Round, Snapshot
from tournament.pairing import by_hand
from tournament.pairing.engine import pair_players
from tournament.pairing.reasons import BY_HAND
from tournament.pairing.system import System
from tournament.pairing.tables import seat

TRIED_AS_ODD_ONE = 4


def in_play(night: Snapshot) -> list[PairingRow]:
    games = (game for round_ in night.public.rounds for game in round_.open_games)
    return sorted(games, key=lambda game: game.table or 0)


def free(night: Snapshot) -> list[Player]:
    """Those who are here and not at a board."""
    busy = {player for game in in_play(night) for player in game.players}
    return [p for p in night.players if p.checked_in and not p.withdrawn and p.number not in busy]


def pair_free(night: Snapshot, system: System) -> Snapshot:
    """Start games for those who are free. A rematch waits while a new opponent may come free."""
    players = [player.number for player in free(night)]
    if len(players) < 2:
        raise Refusal(_("It takes two free players to start a game. Tick who is here."))
    met = {frozenset(game.players) for _round, game in night.games()}
    choices = (pair_players(night, group, system) for group in _even_groups(night, players))
    games = min(choices, key=lambda games: sum(frozenset(g.players) in met for g in games))
    busy = [player for game in in_play(night) for player in game.players]
    games = [
        game
        for game in games
        if frozenset(game.players) not in met
        or all({player, other} in met for player in game.players for other in busy)
    ]
    if not games:
        raise Refusal(
            _("Those who are free have met already. Wait for another table, or pair them by hand.")
        )
    for game in games:
        night = _start(night, game, system.key)
    return night


def _even_groups(night: Snapshot, players: list[int]) -> list[list[int]]:
    """Who might play. The odd one out is among those who have played most, and most lately."""
    if len(players) % 2 == 0:
        return [players]
    games = Counter(player for _round, game in night.games() if game.b for player in game.players)
    order = sorted(players, key=lambda p: (games[p], _last_round(night, p), p), reverse=True)
    may_wait = [player for player in order if games[player] == games[order[0]]]
    return [[p for p in players if p != waiting] for waiting in may_wait[:TRIED_AS_ODD_ONE]]


def pair_two(night: Snapshot, a: int, b: int) -> Snapshot:
    if a == b:
        raise Refusal(_("Choose two different players."))
    if not {a, b} <= {player.number for player in free(night)}:
        raise Refusal(_("Both players must be here and free."))
    return _start(night, PairingRow(a, b, reasons=(BY_HAND,)))


def call_off(night: Snapshot, game_id: str) -> Snapshot:
    """Without a game that will not be finished. Nobody wins or loses it."""
    for number, game in night.games():
        if game.id == game_id:
            night = by_hand.unseat(night, number, game.players)
            night = by_hand.with_rows(
                night, number, *(PairingRow.alone(p, 0) for p in game.players)
            )
            return night.after(max((n for n, other in night.games() if other.b), default=0))
    raise Refusal(_("That game is no longer in the pairings."))


def _start(night: Snapshot, game: PairingRow, system: str = "") -> Snapshot:
    rounds = night.public.rounds
    earliest = next((round_.number for round_ in rounds if round_.open_games), len(rounds) + 1)
    number = max(earliest, *(_last_round(night, player) + 1 for player in game.players))
    if number > len(night.rounds):
        absent = tuple(PairingRow.alone(player.number, 0) for player in night.players)
        night = night.with_round(Round(number, absent, system=system))
    elif not night.round(number).published:
        raise Refusal(_("Round %(round)d is a draft: publish or unpair it.") % {"round": number})
    return by_hand.with_rows(night, number, *seat(night, number, [game]))


def _last_round(night: Snapshot, player: int) -> int:
    rows = ((r.number, r.by_player.get(player)) for r in reversed(night.rounds))
    return next((number for number, row in rows if row and row.b), 0)


def next_night(night: Snapshot) -> Snapshot:
    """The same people and settings, with nobody here yet and nothing played."""
    fresh = unplayed(night, night.plan.seed + 1)
    return replace(fresh, plan=replace(fresh.plan, fixed=()))
