"""Pairing by hand, in a draft or in a published round."""

from collections.abc import Callable

from rackside.base.changes import Actor
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.snapshot import Snapshot
from tournament.day import seating
from tournament.models import Division
from tournament.store import edit


def pair(
    division: Division, actor: Actor, number: int, a: int, b: int | None, table: int | None
) -> None:
    summary = phrase(
        "Round %(round)d of %(name)s: paired by hand", round=number, name=division.name
    )
    _edit(division, actor, number, summary, lambda d: seating.pair_by_hand(d, number, a, b, table))


def split(division: Division, actor: Actor, number: int, game_id: str) -> None:
    def function(snapshot: Snapshot) -> Snapshot:
        players = [game.a for game in snapshot.round(number).games if game.id == game_id]
        return seating.unseat(snapshot, number, players)

    summary = phrase("Round %(round)d of %(name)s: split a game", round=number, name=division.name)
    _edit(division, actor, number, summary, function)


def pair_the_rest(division: Division, actor: Actor, number: int) -> None:
    summary = phrase(
        "Round %(round)d of %(name)s: paired the rest", round=number, name=division.name
    )
    _edit(division, actor, number, summary, lambda d: seating.pair_the_rest(d, number))


def _edit(
    division: Division,
    actor: Actor,
    number: int,
    summary: Phrase,
    function: Callable[[Snapshot], Snapshot],
) -> None:
    edit(division, actor, summary, lambda d: function(seating.begin_by_hand(d, number)))
