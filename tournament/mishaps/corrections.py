"""Putting right what was written down: scores, starts, and the rounds themselves."""

from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Kind, PairingRow, Snapshot, Start
from tournament.pairing import by_hand, tables
from tournament.pairing.engine import pair_round
from tournament.pairing.schedule import entry_to_pair, with_length


def correct_score(
    snapshot: Snapshot, number: int, player: int, scores: tuple[int, int] | None
) -> Snapshot:
    """Give the player's game `scores`, their own first, or with None take its result away."""
    game = _game_of(snapshot, number, player)
    if scores is None:
        return with_result(snapshot, game.id, None)
    if game.played and scores == game.scores(player):
        return snapshot
    a, b = scores if player == game.a else scores[::-1]
    return with_result(snapshot, game.id, Result(a, b))


def swap_scores(snapshot: Snapshot, number: int, player: int) -> Snapshot:
    game = _game_of(snapshot, number, player)
    if game.open:
        message = _("%(game)s: %(name)s has no result yet.")
        raise by_hand.refusal(message, snapshot, number, player)
    return correct_score(snapshot, number, player, game.scores(player)[::-1])


def record_starter(snapshot: Snapshot, number: int, player: int) -> Snapshot:
    """`player` really went first. The start that was posted is kept beside it."""
    game = _game_of(snapshot, number, player)
    started = Start.A if player == game.a else Start.B
    return snapshot.with_game(number, replace(game, started=started))


def _game_of(snapshot: Snapshot, number: int, player: int) -> PairingRow:
    round_ = snapshot.round(number)
    game = round_.by_player.get(player)
    if game is None or game.b is None or not round_.published:
        message = _("%(game)s: %(name)s has no posted game.")
        raise by_hand.refusal(message, snapshot, number, player)
    return game


def set_length(snapshot: Snapshot, length: int | None, *, keep_schedule: bool = False) -> Snapshot:
    """With `length` rounds, or an open number. Paired rounds past it go, unless they have begun."""
    snapshot = unpair(snapshot, length + 1) if length else snapshot
    return replace(snapshot, length=length) if keep_schedule else with_length(snapshot, length)


def unpair(snapshot: Snapshot, first: int) -> Snapshot:
    """Without round `first` and those after it."""
    for number, game in snapshot.games():
        if number >= first and (game.played or game.record):
            raise Refusal(
                _("Round %(round)d has games that were played or recorded, and so it stays.")
                % {"round": number}
            )
    return snapshot.after(first - 1)


def pair_again(snapshot: Snapshot, number: int, system: str = "") -> Snapshot:
    """Pair the round afresh, and drop those after it. If it has begun, only its unplayed part."""
    round_, entry = snapshot.round(number), entry_to_pair(snapshot, number, system)
    if any(game.played or game.record for game in round_.games):
        rows = [g for g in round_.games if (g.open and not g.record) or g.kind is Kind.BYE]
        players = [player for row in rows for player in row.players]
        snapshot = snapshot.with_round(replace(round_, system=entry.system))
        snapshot = by_hand.unseat(snapshot, number, players)
        return by_hand.pair_the_rest(snapshot, number, system, former=rows)
    snapshot = pair_round(unpair(snapshot, number), entry)
    if not round_.published:
        return snapshot
    fresh = snapshot.round(number)
    snapshot = snapshot.with_round(replace(fresh, games=(), published=True))
    games = tables.unseated(fresh, snapshot.plan.tables)
    return tables.seat_keeping(snapshot, number, games, former=round_.games)
