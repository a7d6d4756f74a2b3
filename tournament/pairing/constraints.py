"""The director's wishes: fixed games and byes, and groups to keep apart."""

from collections.abc import Iterator

import numpy as np

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.plan import FixedPairing, KeepApartGroup
from tournament.core.snapshot import Kind, Round, Snapshot
from tournament.core.teams import team_names
from tournament.pairing.failure import Failure
from tournament.pairing.field import Field, Ints
from tournament.pairing.matching import Cost, Pair, Tier


def fixed_games(snapshot: Snapshot, number: int) -> list[FixedPairing]:
    """Those of one round, each once. Refuses any that contradict each other."""
    wishes: dict[int, FixedPairing] = {}
    for wish in _wished(snapshot, number):
        if wish.a == wish.b:
            raise Refusal(
                _("%(name)s cannot be both players of a fixed game in round %(round)d.")
                % {"name": snapshot.by_number[wish.a].name, "round": number}
            )
        for player in wish.players:
            other = wishes.setdefault(player, wish)
            if set(other.players) != set(wish.players):
                raise Refusal(
                    _("Round %(round)d has two fixed games for %(name)s: %(one)s, and %(other)s.")
                    % {
                        "round": number,
                        "name": snapshot.by_number[player].name,
                        "one": describe(snapshot, other),
                        "other": describe(snapshot, wish),
                    }
                )
    return list(dict.fromkeys(wishes.values()))


def _wished(snapshot: Snapshot, number: int) -> list[FixedPairing]:
    known = snapshot.by_number.keys()
    return [w for w in snapshot.plan.fixed if w.round == number and known >= set(w.players)]


def describe(snapshot: Snapshot, wish: FixedPairing) -> Phrase:
    a, *b = (snapshot.by_number[player].name for player in wish.players)
    return phrase("%(a)s against %(b)s", a=a, b=b[0]) if b else phrase("a bye for %(a)s", a=a)


def fixed_pairs(field: Field) -> list[Pair]:
    """The fixed games whose players are here."""
    wishes = fixed_games(field.snapshot, field.number)
    here = [wish for wish in wishes if all(player in field.place for player in wish.players)]
    places = [sorted(field.place[player] for player in wish.players) for wish in here]
    return [(pair[0], pair[1] if len(pair) > 1 else None) for pair in places]


def free_places(field: Field) -> list[int]:
    taken = {place for pair in fixed_pairs(field) for place in pair}
    return [place for place in range(len(field.rows)) if place not in taken]


def groups_apart(snapshot: Snapshot, number: int) -> list[KeepApartGroup]:
    """The most important first: the director's groups as listed, then the teams."""
    groups = [g for g in snapshot.plan.apart if g.first <= number <= (g.last or number)]
    teams: dict[str, list[int]] = {}
    names = team_names(snapshot.players)
    for player in snapshot.players:
        if player.team and snapshot.plan.teams_apart:
            teams.setdefault(names[fold(player.team)], []).append(player.number)
    return groups + [KeepApartGroup(team, tuple(players)) for team, players in teams.items()]


def keep_apart(field: Field) -> Cost:
    groups = groups_apart(field.snapshot, field.number)
    listed = sum(group in field.snapshot.plan.apart for group in groups)
    if not groups:
        return Cost("keep apart", Tier.APART)
    prices = np.zeros((len(field.rows), len(field.rows)), dtype=np.uint16)
    for index, group in reversed(list(enumerate(groups))):
        places = [field.place[player] for player in group.players if player in field.place]
        prices[np.ix_(places, places)] = 1 + max(listed - index, 0)

    def game(i: Ints, j: Ints) -> Ints:
        return prices[i, j].astype(np.int64)

    return Cost("keep apart", Tier.APART, game)


def unmet(snapshot: Snapshot, round_: Round) -> Iterator[Failure]:
    """The wishes that `round_` does not meet."""
    for wish in _wished(snapshot, round_.number):
        game = round_.by_player.get(wish.a)
        kept = game and game.opponent(wish.a) == wish.b and game.kind in (Kind.GAME, Kind.BYE)
        a, *b = (snapshot.by_number[player].name for player in wish.players)
        if not kept and b:
            note = phrase("%(a)s and %(b)s do not have their fixed game.", a=a, b=b[0])
            yield Failure(note, wish.players, wish.players)
        elif not kept:
            note = phrase("%(name)s does not have the fixed bye.", name=a)
            yield Failure(note, wish.a, wish.players)
    for group in groups_apart(snapshot, round_.number):
        members = set(group.players)
        for player in group.players:
            game = round_.by_player.get(player)
            if game and game.a == player and game.b in members:
                one, other = (snapshot.by_number[number].name for number in game.players)
                note = phrase(
                    "%(a)s and %(b)s (%(group)s) are not kept apart.",
                    a=one,
                    b=other,
                    group=group.name,
                )
                yield Failure(note, group.name, game.players)
