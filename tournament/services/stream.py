"""The stream's secret link, and the recorded games that a table's pages follow."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.models import Space
from rackside.base.plain.values import digest
from tournament.models import Event, Pairing, StreamLink
from tournament.services.recorded_pairings import link_of, pairings_of
from tournament.storage.revisions import per_revision


class Recorded(NamedTuple):
    game_id: str
    space_id: str  # the record's
    table: int | None
    score_a: int | None


def token_of(event: Event) -> str:
    """Empty while there is no link."""
    return (
        StreamLink.objects.filter(space=event.space).values_list("token", flat=True).first() or ""
    )


def is_token(event: Event, given: str) -> bool:
    return bool(given) and constant_time_compare(given, token_of(event))


def link_seen(token: str) -> str:
    return digest("stream link", token)


@transaction.atomic
def set_link(event: Event, actor: Actor, wanted: bool) -> None:
    """Withdraw the link, and make a new one if it is `wanted`. No undo brings one back."""
    Space.objects.select_for_update().get(pk=event.space.pk)
    actor.expect(
        link_seen(token_of(event)),
        _("Not changed: the secret link has just been made or withdrawn. Look, then choose again."),
    )
    StreamLink.objects.filter(space=event.space).delete()
    if wanted:
        StreamLink.objects.create(space=event.space)


@per_revision
def recorded(event: Event) -> tuple[Recorded, ...]:
    games = pairings_of(event).exclude(record=None)
    return tuple(
        Recorded(*row) for row in games.values_list("pk", "record__space", "table", "score_a")
    )


def turns_seen(event: Event) -> list[str]:
    """What changes with each turn of a game that is out."""
    return _revisions(game for game in recorded(event) if game.score_a is None)


def turns_at(event: Event, table: int) -> list[str]:
    """What changes with each turn of a game at a table of that number, in any round."""
    return _revisions(game for game in recorded(event) if game.table == table)


def _revisions(games: Iterable[Recorded]) -> list[str]:
    spaces = Space.objects.filter(pk__in=[game.space_id for game in games])
    return sorted(spaces.values_list("revision", flat=True))


def scores_so_far(event: Event) -> dict[str, tuple[int, int]]:
    """A's and B's, by the id of each game that is out and has a recorded turn."""

    def read() -> dict[str, tuple[int, int]]:
        games = pairings_of(event).filter(score_a=None).exclude(record=None)
        return {game.pk: _so_far(game) for game in games if game.record and game.record.turns}

    facts = digest(event.pk, event.space.revision, turns_seen(event))
    return cache.get_or_set(f"scores-so-far:{facts}", read) or {}


def _so_far(game: Pairing) -> tuple[int, int]:
    """Kept, since each turn at one table would otherwise replay those of all."""
    record = game.record
    assert record
    facts = digest(record.pk, record.turns, record.first_side, record.profile, record.recounted)
    a, b = cache.get_or_set(f"so-far:{facts}", lambda: link_of(game).so_far) or (0, 0)
    return a, b
