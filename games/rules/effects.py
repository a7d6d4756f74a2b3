"""What each kind of move does. A move that cannot be made raises a `RuleError`."""

from typing import NamedTuple

from games.rules import errors
from games.rules.board import SQUARES
from games.rules.endings import loss_points, overtime_points, rack_points
from games.rules.plays import Laid, lay
from games.rules.position import LastPlay, Position, Timed, plus
from games.rules.profiles import Penalty, Profile
from games.rules.turns import (
    TAKES_A_TURN,
    Adjustment,
    Award,
    Challenge,
    Exchange,
    LastRack,
    Loss,
    Overtime,
    Pass,
    Play,
    Recycle,
    Tiles,
    Turn,
)
from lexicon.tiles import BLANK, spell
from rackside.base.plain.i18n import gettext as _


class Effect(NamedTuple):
    position: Position  # but for its scores and its last play
    scorer: int
    points: int = 0
    agreed: int | None = None  # where the players' figure follows from an earlier one
    laid: Laid | None = None


def effect_of(turn: Turn, position: Position, profile: Profile) -> Effect:
    player = turn.player
    if position.lost:  # so that nothing can lift the loser back to the top
        raise errors.OutOfTurn(
            _("The game was resigned or lost on time. Anything else goes before that turn.")
        )
    match move := turn.move:
        case Play():
            return _play(player, move, position, profile)
        case Pass():
            return Effect(position.scoreless_turn(player, passed=True), player)
        case Exchange():
            return _exchange(player, move, position, profile)
        case Challenge():
            return _challenge(player, move, position, profile)
        case Recycle():
            return _recycle(player, move, position, profile)
        case LastRack():
            return _last_rack(player, move, position, profile)
        case Overtime() | Award() | Loss():
            return _adjustment(turn, move, position, profile)
        case _:
            raise errors.NotationError(move.reason)


def no_effect(turn: Turn, position: Position) -> Effect:
    """For a move that cannot be made: the game goes on round it."""
    if isinstance(turn.move, TAKES_A_TURN):
        position = position._replace(to_move=(turn.player + 1) % len(position.held))
    return Effect(position, turn.player)


def from_rack(tile: str) -> str:
    """A tile of the board as it was on the rack."""
    return BLANK if tile.islower() else tile


def _play(player: int, play: Play, position: Position, profile: Profile) -> Effect:
    laid = lay(position.board, play, profile.tiles)
    count = len(laid.tiles)
    _check_held(count, position.held[player])
    unseen = dict(position.unseen)
    for tile in laid.tiles.values():
        unseen[tile if tile in unseen else BLANK] -= 1
    drawn = min(count, position.bag)
    scoreless = laid.points == 0 and profile.zero_play_is_scoreless
    after = Position(
        board={**position.board, **laid.tiles},
        unseen=unseen,
        bag=position.bag - drawn,
        held=plus(position.held, player, drawn - count),
        counted=position.counted,
        agreed=position.agreed,
        to_move=(player + 1) % len(position.held),
        skipping=position.skipping,
        timed=position.timed,
        scoreless=position.scoreless + 1 if scoreless else 0,
    )
    return Effect(after.skipping_on(), player, laid.points, None, laid)


def _exchange(player: int, exchange: Exchange, position: Position, profile: Profile) -> Effect:
    _check_held(exchange.count, position.held[player])
    needed = max(profile.exchange_needs, exchange.count)
    if position.bag < needed:
        raise errors.ShortBag(
            _("That exchange needs %(needed)d or more in the bag, and it holds %(bag)d.")
            % {"needed": needed, "bag": position.bag}
        )
    return Effect(position.scoreless_turn(player), player)


def _check_held(count: int, held: int) -> None:
    if count > held:
        raise errors.TooManyTiles(
            _("That takes %(count)d tiles, and the player holds %(held)d.")
            % {"count": count, "held": held}
        )


def challenged(
    challenger: int, chosen: tuple[Tiles, ...], position: Position, profile: Profile
) -> tuple[LastPlay, tuple[Tiles, ...]]:
    """The play under challenge, and the words of it that go to the judge."""
    play = position.last_play
    if play is None:
        raise errors.BadChallenge(_("A challenge must come straight after a play."))
    if play.player == challenger:
        raise errors.BadChallenge(_("Players cannot challenge their own plays."))
    made = play.covered(())
    if stray := [word for word in chosen if word not in made]:
        raise errors.BadChallenge(_("That play did not make %(word)s.") % {"word": spell(stray[0])})
    if chosen and not profile.challenge_words and set(chosen) != set(made):
        raise errors.BadChallenge(_("Under these rules a challenge covers the whole play."))
    return play, play.covered(chosen)


def _challenge(challenger: int, move: Challenge, position: Position, profile: Profile) -> Effect:
    play, words = challenged(challenger, move.words, position, profile)
    if move.outdated:
        raise errors.BadChallenge(
            _("The play has changed since this ruling. Choose this turn, and rule on it again.")
        )
    if not move.stands:
        player, before = play.player, play.before
        points = before.counted[player] - position.counted[player]
        agreed = before.agreed[player] - position.agreed[player]
        return Effect(before.scoreless_turn(player), player, points, agreed)
    if profile.penalty is Penalty.LOSE_TURN:
        after = position._replace(skipping=position.skipping | {challenger})
        return Effect(after.skipping_on(), challenger)
    times = {Penalty.PER_WORD: len(words), Penalty.PER_PLAY: 1}.get(profile.penalty, 0)
    if profile.challenger_pays:
        return Effect(position, challenger, -times * profile.penalty_points)
    return Effect(position, play.player, times * profile.penalty_points)


def _recycle(player: int, move: Recycle, position: Position, profile: Profile) -> Effect:
    if not profile.recycle_blanks:
        raise errors.BadRecycling(_("Under these rules a blank stays on the board."))
    square = SQUARES.get(move.square, -1)
    if not position.board.get(square, "").islower():
        raise errors.BadRecycling(_("There is no blank on %(square)s.") % {"square": move.square})
    tile, unseen = position.board[square].upper(), position.unseen
    unseen = {**unseen, tile: unseen[tile] - 1, BLANK: unseen[BLANK] + 1}
    return Effect(position._replace(board={**position.board, square: tile}, unseen=unseen), player)


def _adjustment(turn: Turn, move: Adjustment, position: Position, profile: Profile) -> Effect:
    if isinstance(move, Loss):
        return _loss(turn.player, move, position, profile)
    points = move.points if isinstance(move, Award) else overtime_points(move.seconds, profile)
    if isinstance(move, Overtime) or move.reason == "time":
        timed = Timed(turn.player, points, points if turn.agreed is None else turn.agreed)
        position = position._replace(timed=(*position.timed, timed))
    return Effect(position, turn.player, points)


def _loss(player: int, move: Loss, position: Position, profile: Profile) -> Effect:
    """A loss on time takes the place of the player's overtime, so it gives that back."""
    replaced = position.overtime_of(player) if move.on_time else []

    def points(scores: tuple[int, ...], back: int) -> int:
        return back + loss_points(plus(scores, player, back), player, move.on_time, profile)

    counted = points(position.counted, -sum(timed.counted for timed in replaced))
    agreed = points(position.agreed, -sum(timed.agreed for timed in replaced))
    return Effect(position._replace(finished=True, lost=True), player, counted, agreed)


def _last_rack(player: int, move: LastRack, position: Position, profile: Profile) -> Effect:
    if not move.tiles and position.went_out is None:
        raise errors.NotOver(_("Nobody has gone out, so the last rack cannot be worked out."))
    value = profile.tiles.value(move.tiles or position.unseen_tiles)
    racks = [0] * (len(position.held) - 1) + [value]
    points = rack_points(racks, 0, profile)[0] if move.gained else -value
    return Effect(position._replace(finished=True), player, points)
