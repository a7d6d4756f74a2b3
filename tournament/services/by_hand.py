"""Pairing by hand, in a draft or in a published round."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest
from tournament.core.snapshot import Snapshot
from tournament.models import Division
from tournament.pairing import by_hand
from tournament.services.self_reports import Pending, pending
from tournament.storage.load import removed_games
from tournament.storage.save import edit_in_room


def reported(division: Division, number: int) -> dict[str, Pending]:
    """By id, the games whose players have sent a result, which unpairing them would discard."""
    games = pending(division.event, pairing__round__division=division)
    return {game.game_id: game for game in games if game.round == number}


def version(division: Division, snapshot: Snapshot, number: int) -> str:
    claims = (claim.id for game in reported(division, number).values() for claim in game.claims)
    return digest(by_hand.version(snapshot, number), sorted(claims))


def pair(
    division: Division, actor: Actor, number: int, a: int, b: int | None, table: int | None
) -> None:
    summary = phrase(
        "Round %(round)d of %(name)s: paired by hand", round=number, name=division.name
    )
    _edit(division, actor, number, summary, lambda d: by_hand.pair_by_hand(d, number, a, b, table))


def split(division: Division, actor: Actor, number: int, game_id: str) -> None:
    def function(snapshot: Snapshot) -> Snapshot:
        players = [game.a for game in snapshot.round(number).games if game.id == game_id]
        return by_hand.unseat(snapshot, number, players)

    summary = phrase("Round %(round)d of %(name)s: split a game", round=number, name=division.name)
    _edit(division, actor, number, summary, function)


def pair_the_rest(division: Division, actor: Actor, number: int) -> None:
    def function(snapshot: Snapshot) -> Snapshot:
        # Nobody has a slip for a game of a draft.
        former = removed_games(division, number) if snapshot.round(number).published else []
        return by_hand.pair_the_rest(snapshot, number, former=former)

    summary = phrase(
        "Round %(round)d of %(name)s: paired the rest", round=number, name=division.name
    )
    _edit(division, actor, number, summary, function)


def _edit(
    division: Division,
    actor: Actor,
    number: int,
    summary: Phrase,
    function: Callable[[Snapshot], Snapshot],
) -> None:
    def checked(stored: Snapshot) -> Snapshot:
        snapshot = by_hand.begin_by_hand(stored, number)
        message = _(
            "Not saved: the pairings or the players’ reports have just changed. Look at them, and "
            "choose again."
        )
        actor.expect(version(division, snapshot, number), message)
        return function(snapshot)

    edit_in_room(division, actor, summary, checked)
