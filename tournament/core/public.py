"""What may leave the desk of a division: no draft, no private detail and no unconfirmed word."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from tournament.core.handicaps import HANDICAP
from tournament.core.plan import Plan
from tournament.core.snapshot import Player, Snapshot

# The fields of `Player` that public pages show or work from. A new one is private until listed.
DETAILS = (
    *("number", "person", "rating", "group", "team", "career_games", "deviation", "last_played"),
    *("checked_in", "withdrawn", "out_from", "away", "left_out", "half_byes", "missed_score"),
    *("table", "adjustments", "playoff_from"),
)
TAGS = (HANDICAP, "xtid")


def public_view(snapshot: Snapshot, short: Mapping[str, str] | None = None) -> Snapshot:
    """`short` has each person's name, where the public must not learn who they are.

    Parts that have not changed are the same objects as last time, as `core/memo.py` needs.
    """
    people = tuple((p.person, None if short is None else short[p.person]) for p in snapshot.players)
    return replace(
        snapshot,
        players=_players(snapshot.players, people),
        rounds=tuple(round_.public for round_ in snapshot.public.rounds),
        plan=_without_wishes(snapshot.plan),
        playoff=snapshot.playoff and public_view(snapshot.playoff, short),
        others=(),
    )


@lru_cache(maxsize=64)
def _players(
    players: tuple[Player, ...], people: tuple[tuple[str, str | None], ...]
) -> tuple[Player, ...]:
    """Players are equal whatever their `person`, so `people` has that too."""
    return tuple(_player(each, short) for each, (_id, short) in zip(players, people, strict=True))


def _player(player: Player, short: str | None) -> Player:
    """The feed gives overlays an id at cross-tables, from the member number or else a tag."""
    kept = (HANDICAP,) if short else TAGS
    return Player(
        **{name: getattr(player, name) for name in DETAILS},
        name=short or player.name,
        member="" if short else player.member,
        tags=tuple(tag for tag in player.tags if tag[0] in kept),
    )


@lru_cache(maxsize=64)
def _without_wishes(plan: Plan) -> Plan:
    return replace(plan, fixed=(), apart=())
