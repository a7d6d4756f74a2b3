"""For the last rounds: simulate the finish, and pair those who settle prizes between them."""

from collections.abc import Iterator

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.standings import standings
from tournament.pairing import constraints, costs, reasons
from tournament.pairing.field import Bools, Field, Ints
from tournament.pairing.gibson import Finish
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.race import has_race
from tournament.pairing.simulation import FIRST_PRIZE, Outlook, simulate
from tournament.pairing.system import CostModel, System
from tournament.pairing.systems import swiss

RUN_IN = 3  # the last rounds, in which a chaser who keeps winning should get to meet the winner
# The prices of a certainty. `benchmarks.fairness` is what they were tuned by.
RIVALRY = 8 * costs.REPEAT
DENIAL = 3000 * costs.REPEAT
STALE = costs.REPEAT // 6  # on top of Swiss's price for a repeat
HOPE = 0.01  # a smaller chance of a prize is not given as the reason for a game


def build_costs(field: Field) -> CostModel:
    if not has_race(field.snapshot):
        return swiss.without_race(field)
    finish = Finish(field)
    if finish.left == 1:
        own, hopeful = [_deciders(finish)], np.ones(len(field.rows), dtype=np.bool_)
    else:
        outlook = simulate(finish.race, progress=field.progress)
        own = [_rivalry(finish, outlook), _denial(finish, outlook)]
        hopeful = outlook.prizes[finish.at] >= HOPE * outlook.runs

    def why(i: int, j: int | None) -> Phrase | None:
        rivals = j is not None and hopeful[i] and hopeful[j] and finish.catches(j, i)
        return reasons.RIVALS if rivals else None

    rules = [*finish.shared_costs(), _leader_is_chased(finish)]
    fresh = costs.repeats(field, weight=STALE)
    return CostModel([*rules, *own, fresh, *swiss.usual_costs(field)], why)


def _deciders(finish: Finish) -> Cost:
    """In the last round, king of the hill among contenders, then within each class."""
    field, race = finish.field, finish.race
    free = np.isin(field.places, constraints.free_places(field))
    in_class = race.contending_in_class[finish.at]
    contests = [
        finish.contending,
        *(in_class & np.isin(finish.at, c.members) for c in race.classes),
    ]
    games = []
    for members in contests:
        for game in _neighbours(finish, np.flatnonzero(members & free).tolist()):
            games.append(game)
            free[list(game)] = False
    partner, worth = np.full_like(field.places, -1), np.zeros_like(field.places)
    for rank, (i, j) in enumerate(reversed(games), 1):
        partner[i], worth[i] = j, 2 + rank
    return Cost("deciders", Tier.PRIZES, lambda i, j: worth.max() - worth[i] * (partner[i] == j))


def _neighbours(finish: Finish, places: list[int]) -> Iterator[tuple[int, int]]:
    """Two who have met before are paired again only with a prize at stake between them."""
    while len(places) > 1:
        upper, lower = places.pop(0), places[0]
        fresh = not finish.field.met[upper, lower]
        if finish.at_stake(upper, lower) or (fresh and finish.catches(lower, upper)):
            yield upper, places.pop(0)


def _leader_is_chased(finish: Finish) -> Cost:
    """The best player who has not clinched meets someone who can catch them."""
    places = finish.field.places
    leader = finish.contending & (places == np.argmax(finish.contending))
    return Cost(
        "leader not chased",
        Tier.PRIZES,
        lambda i, j: 2 * (leader[i] & ~finish.catches(j, i)),
        bye=2 * leader.astype(np.int64),
    )


def _rivalry(finish: Finish, outlook: Outlook) -> Cost:
    """A game is the better, the more often a prize goes to one player with the other next."""
    at, most = finish.at, FIRST_PRIZE * outlook.runs

    def game(i: Ints, j: Ints) -> Ints:
        a, b = at[i], at[j]
        rivalry = outlook.rivalry[a, b].astype(np.int64) + outlook.rivalry[b, a]
        cost: Ints = RIVALRY * (most - rivalry.clip(max=most)) // most
        return cost

    return Cost("no prize between them", Tier.MAIN, game)


def _denial(finish: Finish, outlook: Outlook) -> Cost:
    """A chaser meets whoever is likeliest to take first place from them without a game."""
    at, chasing = finish.at, _chasers(finish)
    unmet: Bools = finish.field.meetings(since=finish.field.number + finish.left - RUN_IN) == 0

    def game(i: Ints, j: Ints) -> Ints:
        a, b = at[i], at[j]
        spared: Ints = chasing[i] * outlook.denied[a, b] + chasing[j] * outlook.denied[b, a]
        return DENIAL * (outlook.runs - spared * unmet[i, j]) // outlook.runs

    return Cost("chaser denied", Tier.MAIN, game)


def _chasers(finish: Finish) -> Ints:
    """1 for those who began the run-in within a win of the lead, and have won ever since."""
    field, played = finish.field, RUN_IN - finish.left
    if played < 0:
        return np.zeros_like(field.places)
    then = standings(field.source.after(max(field.number - 1 - played, 0)))
    group = finish.race.foresight.half_wins
    lead = group(then[0].wins, then[0].losses)
    near = {r.player.number: r.losses for r in then if group(r.wins, r.losses) >= lead - 2}
    return np.array([near.get(row.player.number) == row.losses for row in field.rows], np.int64)


CONTENDERS = System(
    "contenders",
    phrase("Contenders"),
    phrase("For the last rounds: prizes are settled between those who can still win them."),
    build_costs,
    slow=True,
    closing=True,
)
