"""What must hold of every division that is stored."""

from collections import Counter

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Game, Kind, Player, Round, Snapshot


def validate(division: Snapshot, since: Snapshot | None = None) -> None:
    """Refuse a division that cannot be. What it shares with a valid `since` is not read again."""
    same_players = since is not None and since.players is division.players
    if not same_players:
        _validate_players(division.players)
    limits.check_count(rounds=max(len(division.rounds), division.length or 0))
    if division.length is not None and len(division.rounds) > division.length:
        raise Refusal(
            _("Division %(name)s has %(length)d rounds, so it cannot have a round %(round)d.")
            % {"name": division.name, "length": division.length, "round": len(division.rounds)}
        )
    unchanged = {id(round_) for round_ in since.rounds} if since and same_players else set()
    for number, round_ in enumerate(division.rounds, 1):
        after_draft = number > 1 and not division.round(number - 1).published
        if round_.number != number or (round_.published and after_draft):
            raise Refusal(
                _("Round %(round)d needs the rounds before it.") % {"round": round_.number}
            )
        if id(round_) not in unchanged:
            _validate_round(division, round_)


def _validate_players(players: tuple[Player, ...]) -> None:
    limits.check_count(players=len(players))
    for player in players:
        texts = (player.name, player.group, player.team, player.member)
        if not player.name or max(map(len, texts)) > limits.NAME:
            raise Refusal(
                _("Player %(number)d needs a name, and no detail longer than %(limit)d letters.")
                % {"number": player.number, "limit": limits.NAME}
            )


def _validate_round(division: Snapshot, round_: Round) -> None:
    for number, rows in Counter(p for game in round_.games for p in game.players).items():
        if number not in division.by_number:
            raise Refusal(_("A player with games can be withdrawn, but not removed."))
        if rows > 1:
            raise Refusal(
                _("%(name)s would be in round %(round)d twice.")
                % {"name": division.by_number[number].name, "round": round_.number}
            )
    for game in round_.games:
        _validate_game(game)
        if game.played and not round_.published:
            raise Refusal(
                _("Round %(round)d cannot have results while it is a draft.")
                % {"round": round_.number}
            )


def _validate_game(game: Game) -> None:
    if game.kind is Kind.GAME:
        whole = game.b is not None and (game.score_a is None) == (game.score_b is None)
    else:
        whole = game.b is None and game.score_a is not None and game.score_b is None
    if not whole:
        raise Refusal(_("A result needs both scores."))
    if max(map(abs, game.scores(game.a))) > limits.SCORE:
        raise Refusal(_("A score cannot be beyond %(limit)d.") % {"limit": limits.SCORE})
