"""Follow a schedule of rounds laid down in advance, or find a way on when the day has left it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from games.rules.profiles import Firsts
from rackside.base.plain import limits
from rackside.base.plain.i18n import Phrase
from tournament.core.snapshot import Kind, Player, Round
from tournament.pairing import constraints, costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Pair, Tier, match, total
from tournament.pairing.system import CostModel

Lineup = list[tuple[int, int]]  # one round's games by player number, starter first
NOBODY = 0  # whoever meets this player has no game on the rota
TRIES, LOOKAHEAD_PLAYERS = 40, 40


def circle(seeds: Sequence[int]) -> list[Lineup]:
    """A round robin with balanced starts, whose last round is 1-2, 3-4 and so on."""
    turns = len(seeds) - 1 + len(seeds) % 2
    # The seat that stays put goes to the last seed, or to nobody: starts balance that way.
    seats = [seat for game in reversed(_turn(turns - 1, turns)) for seat in game]
    sitter = dict(zip(seats, [*seeds, NOBODY], strict=False))
    rounds = (_turn(turn, turns) for turn in range(min(turns, limits.ROUNDS)))
    return [[(sitter[a], sitter[b]) for a, b in games] for games in rounds]


def _turn(turn: int, turns: int) -> list[tuple[int, int]]:
    """Seats face each other across a circle, and the one left over faces seat `turns`."""
    games = [(turns, turn) if turn % 2 else (turn, turns)]
    for k in range(1, turns // 2 + 1):
        up, down = (turn + k) % turns, (turn - k) % turns
        games.append((up, down) if k % 2 else (down, up))
    return games


def entrants(field: Field) -> list[Player]:
    """By rating. Those who played and left keep their seat, so that the rota stays as it was."""
    rounds = field.snapshot.rounds[field.since - 1 :]
    rows = [game for r in rounds for game in r.games if game.kind in (Kind.GAME, Kind.BYE)]
    seen = {player for game in rows for player in game.players} | set(field.playing)
    players = [p for p in field.snapshot.players if p.number in seen or _only_away(field, p)]
    return sorted(players, key=lambda player: (-player.rating, player.number))


def follow(field: Field, rota: list[Lineup], strangers: Cost, why: Phrase) -> CostModel:
    """`strangers` prices the games that the rota would never have."""
    lineup = _next_on_rota(field, rota)
    if lineup is None:
        return improvise(field, len(rota), strangers, why)
    games = _in_places(field, lineup)
    drawn = field.snapshot.profile.firsts is Firsts.DRAW
    return CostModel(_holding_to(field, games, strangers), lambda i, j: why, () if drawn else games)


def improvise(field: Field, cycle: int, strangers: Cost, why: Phrase) -> CostModel:
    """Play the cycle out in several ways, and take the first round of the most even one.

    Taking any round without repeats can leave the last rounds with no way to avoid them.
    """
    left = (field.snapshot.length or limits.ROUNDS) - field.number + 1
    horizon = left if len(field.rows) <= LOOKAHEAD_PLAYERS else 1
    rounds = min(cycle - (field.number - field.since) % cycle, horizon)
    met = field.meetings(field.since)
    tries = [_play_out(field, met, strangers, rounds, n) for n in range(TRIES if rounds > 1 else 1)]
    _, pairs = min(tries, key=lambda outcome: outcome[0])
    return CostModel(_holding_to(field, pairs, strangers), lambda i, j: why)


def _holding_to(field: Field, pairs: Collection[Pair], strangers: Cost) -> list[Cost]:
    """Those whom `pairs` leaves without an opponent play each other."""
    partner = np.full_like(field.places, -1)
    for a, b in pairs:
        if b is not None:
            partner[a], partner[b] = b, a
    return [
        Cost("off the rota", Tier.RULE, lambda i, j: partner[i] != j, np.ones_like(partner)),
        replace(strangers, tier=Tier.LIMIT),
        costs.repeats(field),
        costs.bye_goes_low(field),
    ]


def _only_away(field: Field, player: Player) -> bool:
    return not player.gone_by(field.number) and field.number in player.away


def _in_places(field: Field, lineup: Lineup) -> set[tuple[int, int]]:
    place = field.place
    return {(place[a], place[b]) for a, b in lineup if a in place and b in place}


def _next_on_rota(field: Field, rota: list[Lineup]) -> Lineup | None:
    """The first round left in this cycle that suits the wishes; None if the rota was not kept."""
    cycle, done = divmod(field.number - field.since, len(rota))
    left = [[game[::-1] for game in games] if cycle % 2 else games for games in rota]
    for round_ in field.snapshot.rounds[field.number - 1 - done : field.number - 1]:
        kept = next((lineup for lineup in left if _kept(lineup, round_)), None)
        if kept is None:
            return None
        left.remove(kept)
    for wish in constraints.fixed_games(field.snapshot, field.number):
        game = (wish.a, wish.b or NOBODY)
        if all(player in field.place for player in wish.players):
            left = [lineup for lineup in left if game in lineup or game[::-1] in lineup]
    apart = [set(group.players) for group in constraints.groups_apart(field.snapshot, field.number)]
    apart += [set(w.players) for w in field.snapshot.plan.fixed if w.round > field.number]
    return min(left, key=lambda games: _together(games, apart), default=None)


def _together(lineup: Lineup, groups: list[set[int]]) -> int:
    return sum(a in group and b in group for group in groups for a, b in lineup)


def _kept(lineup: Lineup, round_: Round) -> bool:
    """Every game of `lineup` whose players both came was paired."""
    came = {p: g for p, g in round_.by_player.items() if g.kind in (Kind.GAME, Kind.BYE)}
    due = [came[a].opponent(a) == b for a, b in lineup if a in came and b in came]
    return all(due) and (bool(due) or len(came) < 4)


def _play_out(
    field: Field, met: NDArray[np.uint8], strangers: Cost, rounds: int, attempt: int
) -> tuple[list[int], list[Pair]]:
    """What the rest of the cycle costs if each round is the cheapest then, and its first round."""
    met, byes = met.copy(), field.byes.copy()
    always = [
        strangers,
        Cost("byes rotate", Tier.BYES, bye=byes),
        Cost("fewest meetings", Tier.PRIZES, lambda i, j: met[i, j].astype(np.int64) ** 2),
        costs.toss(field, purpose=f"try {attempt}"),
    ]
    today = [*always, constraints.keep_apart(field), costs.clashing_starts(field)]
    # Every other try ignores the wishes, in case they lead to a dead end.
    chosen = match(constraints.free_places(field), always if attempt % 2 else today)
    pairs = first = [*constraints.fixed_pairs(field), *chosen]
    score = np.array(total(first, today))
    for _ in range(rounds - 1):
        for a, b in pairs:
            if b is None:
                byes[a] += 1
            else:
                met[a, b] += 1
        pairs = match(range(len(byes)), always)
        score += total(pairs, always)
    return score.tolist(), first
