"""Names in a sheet of results that may be slips for another's. They are offered, never merged."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.references import absorbed
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.likeness import Names
from tournament.formats.reading import MOST_NOTES, Lookalike


def find_lookalikes(snapshot: Snapshot, unlisted: Collection[int]) -> list[Lookalike]:
    """For those whom no roster lists. Two who played in one round are two people."""
    rounds = defaultdict(set)
    for number, game in snapshot.games():
        for player in game.players:
            rounds[player].add(number)
    names = Names((player.name, player.number) for player in snapshot.players)

    def standing(player: int) -> tuple[bool, int, int]:
        return player not in unlisted, len(rounds[player]), -player

    def others(stray: int) -> Iterator[int]:
        for usual in names.like(snapshot.by_number[stray].name):
            if rounds[stray].isdisjoint(rounds[usual]) and standing(usual) > standing(stray):
                yield usual

    found = [Lookalike(snapshot.name, n, usual) for n in sorted(unlisted) for usual in others(n)]
    return found[:MOST_NOTES]


def names_of(tournament: Tournament, lookalike: Lookalike) -> dict[str, str]:
    players = next(d for d in tournament.divisions if d.name == lookalike.division).by_number
    return {"stray": players[lookalike.stray].name, "usual": players[lookalike.usual].name}


def merged(tournament: Tournament, chosen: Iterable[Lookalike]) -> Tournament:
    divisions = {division.name: division for division in tournament.divisions}
    for name, stray, usual in chosen:
        if not {stray, usual} <= divisions[name].by_number.keys():
            text = _("%(stray)s can be the same person as only one other. Tick one box fewer.")
            raise Refusal(text % names_of(tournament, Lookalike(name, stray, usual)))
        divisions[name] = absorbed(divisions[name], stray, usual)
    return replace(tournament, divisions=tuple(divisions.values()))
