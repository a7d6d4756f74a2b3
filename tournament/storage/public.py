"""The one public view of an event. Pages, the API, overlays and publishing read nothing else."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from rackside.base.changes import has_uncommitted_writes
from tournament.core.public import public_view
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.formats.initials import short_name, short_names, with_short_names
from tournament.models import Division, Event
from tournament.storage.load import load
from tournament.storage.revisions import per_revision


def load_public(division: Division) -> Snapshot:
    """With no draft and no private detail. At a children's event its names are short."""
    snapshot = load(division)
    return public_view(snapshot, _short_in(snapshot, division.event))


def load_public_event(event: Event) -> Tournament:
    divisions = tuple(map(load_public, event.main_divisions))
    return Tournament(event.name, divisions, event.first_day, event.last_day)


def load_with_public_names(division: Division) -> Snapshot:
    """For a player who has proved who they are, and so may see the claims in their own game."""
    snapshot = load(division)
    if (short := _short_in(snapshot, division.event)) is None:
        return snapshot
    return snapshot.with_players(*(replace(p, name=short[p.person]) for p in snapshot.players))


def public_names(event: Event) -> Mapping[str, str]:
    """Each person's, by `Person.identity`. Short names all differ, in whatever division."""
    return _read_names(event) if has_uncommitted_writes() else _kept_names(event)


def public_text(event: Event, text: str) -> str:
    """At a children's event, with each player's whole name made short."""
    if not event.short_names:
        return text
    return with_short_names(text, event.people.values_list("name", flat=True))


def _short_in(snapshot: Snapshot, event: Event) -> dict[str, str] | None:
    if not event.short_names:
        return None
    names = public_names(event)  # the snapshot may be a moment newer, and have somebody else
    players = snapshot.players + (snapshot.playoff.players if snapshot.playoff else ())
    return {each.person: names.get(each.person) or short_name(each.name) for each in players}


def _read_names(event: Event) -> dict[str, str]:
    rows = event.entries.order_by("-withdrawn", "division__position", "number").values_list(
        "person__identity", "number", "person__name", "rating", "team", "division__name"
    )
    return _named(tuple(rows), event.short_names)


@lru_cache(maxsize=16)
def _named(rows: tuple[tuple[str, int, str, int, str, str], ...], short: bool) -> dict[str, str]:
    """Each result brings a new revision of the same list."""
    latest = {row[0]: row[1:] for row in rows}  # someone who moved is in two divisions
    players = [Player(n, name, rating, team=team) for n, name, rating, team, _ in latest.values()]
    places = [row[-1] for row in latest.values()]
    names = short_names(players, places) if short else [player.name for player in players]
    return dict(zip(latest, names, strict=True))


_kept_names = per_revision(_read_names)
