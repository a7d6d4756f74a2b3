"""What must hold of every division that is stored."""

from collections import Counter

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.playoff import strays
from tournament.core.references import numbers_in
from tournament.core.snapshot import Kind, PairingRow, Player, Round, Snapshot


def validate(snapshot: Snapshot, since: Snapshot | None = None) -> None:
    """Refuse a division that cannot be. What it shares with a valid `since` is not read again."""
    same_players = since is not None and since.players is snapshot.players
    if not same_players:
        _validate_players(snapshot.players)
    if not numbers_in(snapshot.plan, snapshot.prize_list) <= snapshot.by_number.keys():
        raise Refusal(_("A wish or a prize names a player who is no longer on the list."))
    limits.check_count(rounds=max(len(snapshot.rounds), snapshot.length or 0))
    if snapshot.length is not None and len(snapshot.rounds) > snapshot.length:
        raise Refusal(
            _("Division %(name)s has %(length)d rounds, so it cannot have a round %(round)d.")
            % {"name": snapshot.name, "length": snapshot.length, "round": len(snapshot.rounds)}
        )
    if snapshot.bracket:
        _validate_playoff(snapshot)
    if playoff := snapshot.playoff:
        _validate_source(snapshot, playoff)
    unchanged = {id(round_) for round_ in since.rounds} if since and same_players else set()
    for number, round_ in enumerate(snapshot.rounds, 1):
        after_draft = number > 1 and not snapshot.round(number - 1).published
        if round_.number != number or (round_.published and after_draft):
            raise Refusal(
                _("Round %(round)d needs the rounds before it.") % {"round": round_.number}
            )
        if id(round_) not in unchanged:
            _validate_round(snapshot, round_)


def validate_seeds(playoff: Snapshot) -> None:
    """Its series can only be worked out from a full field."""
    size = playoff.bracket.size if playoff.bracket else 0
    if list(playoff.by_number) != list(range(1, size + 1)):
        raise Refusal(_("This playoff needs exactly %(size)d players.") % {"size": size})


def _validate_playoff(playoff: Snapshot) -> None:
    validate_seeds(playoff)
    if playoff.public is not playoff or playoff.length or playoff.playoff:
        raise Refusal(_("A playoff has no drafts, no number of rounds and no playoff of its own."))
    if found := strays(playoff):
        raise Refusal(
            _("Game %(round)d of the playoff would belong to no series.") % {"round": found[0][0]}
        )


def _validate_source(snapshot: Snapshot, playoff: Snapshot) -> None:
    if playoff.bracket and not 0 <= playoff.bracket.after <= len(snapshot.public.rounds):
        raise Refusal(
            _("The playoff was seeded after round %(round)d, which therefore stays.")
            % {"round": playoff.bracket.after}
        )
    people = {player.person for player in snapshot.players}
    for seed in playoff.players:
        if seed.person not in people:
            raise Refusal(
                _("%(name)s is in the playoff, and so stays in this division.")
                % {"name": seed.name}
            )


def _validate_players(players: tuple[Player, ...]) -> None:
    limits.check_count(players=len(players))
    for player in players:
        texts = (player.name, player.group, player.team, player.member, player.spelling)
        if not player.name or max(map(len, texts)) > limits.NAME:
            raise Refusal(
                _("Player %(number)d needs a name, and no detail longer than %(limit)d letters.")
                % {"number": player.number, "limit": limits.NAME}
            )


def _validate_round(snapshot: Snapshot, round_: Round) -> None:
    for number, rows in Counter(p for game in round_.games for p in game.players).items():
        if number not in snapshot.by_number:
            raise Refusal(_("A player with games can be withdrawn, but not removed."))
        if rows > 1:
            raise Refusal(
                _("%(name)s would be in round %(round)d twice.")
                % {"name": snapshot.by_number[number].name, "round": round_.number}
            )
    for game in round_.games:
        _validate_game(game)
        if game.played and not round_.published:
            raise Refusal(
                _("Round %(round)d cannot have results while it is a draft.")
                % {"round": round_.number}
            )


def _validate_game(game: PairingRow) -> None:
    if game.kind is Kind.GAME:
        whole = game.b is not None and (game.score_a is None) == (game.score_b is None)
    else:
        whole = game.b is None and game.score_a is not None and game.score_b is None
    if not whole:
        raise Refusal(_("A result needs both scores."))
    if max(map(abs, game.scores(game.a))) > limits.SCORE:
        raise Refusal(_("A score cannot be beyond %(limit)d.") % {"limit": limits.SCORE})
