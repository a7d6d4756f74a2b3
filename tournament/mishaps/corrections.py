"""Putting right what was written down: scores, starts, and the rounds themselves."""

from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import Stage
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Game, Kind, Snapshot, Start
from tournament.day import seating
from tournament.pairing.engine import pair_round


def correct_score(
    division: Snapshot, number: int, player: int, scores: tuple[int, int] | None
) -> Snapshot:
    """Give the player's game `scores`, their own first, or with None take its result away."""
    game = _game_of(division, number, player)
    if scores is None:
        return with_result(division, game.id, None)
    if game.played and scores == game.scores(player):
        return division
    a, b = scores if player == game.a else scores[::-1]
    return with_result(division, game.id, Result(a, b))


def swap_scores(division: Snapshot, number: int, player: int) -> Snapshot:
    game = _game_of(division, number, player)
    if game.open:
        message = _("%(name)s has no result in round %(round)d yet.")
        raise seating.refusal(message, division, number, player)
    return correct_score(division, number, player, game.scores(player)[::-1])


def record_starter(division: Snapshot, number: int, player: int) -> Snapshot:
    """`player` really went first. The start that was posted is kept beside it."""
    game = _game_of(division, number, player)
    started = Start.A if player == game.a else Start.B
    return division.with_game(number, replace(game, started=started))


def _game_of(division: Snapshot, number: int, player: int) -> Game:
    round_ = division.round(number)
    game = round_.by_player.get(player)
    if game is None or game.b is None or not round_.published:
        message = _("%(name)s has no posted game in round %(round)d.")
        raise seating.refusal(message, division, number, player)
    return game


def set_length(division: Snapshot, length: int | None) -> Snapshot:
    """With `length` rounds, or an open number. Paired rounds past it go, unless they have begun."""
    return replace(unpair(division, length + 1) if length else division, length=length)


def unpair(division: Snapshot, first: int) -> Snapshot:
    """Without round `first` and those after it."""
    for number, game in division.games():
        if number >= first and (game.played or game.record):
            raise Refusal(
                _("Round %(round)d has games that were played or recorded, and so it stays.")
                % {"round": number}
            )
    return division.after(first - 1)


def pair_again(division: Snapshot, number: int, system: str = "") -> Snapshot:
    """Pair the round afresh, and drop those after it. If it has begun, only its unplayed part."""
    round_ = division.round(number)
    if any(game.played or game.record for game in round_.games):
        rows = [g for g in round_.games if (g.open and not g.record) or g.kind is Kind.BYE]
        players = [player for row in rows for player in row.players]
        return seating.pair_the_rest(
            seating.unseat(division, number, players), number, system or "swiss"
        )
    division = pair_round(unpair(division, number), Stage(number, system) if system else None)
    return division.with_round(replace(division.round(number), published=round_.published))
