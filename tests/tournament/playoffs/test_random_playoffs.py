"""Random playoffs with every mishap. What must hold is worked out from the stored games alone.

Set `RACKSIDE_PLAYOFFS=200` for a longer hunt.
"""

import os
import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from django.core.management import CommandError
from django.http import QueryDict
from django.utils.http import urlencode

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from tests.made_up import played
from tests.tournament.must_hold import at_the_boards
from tests.tournament.playoffs.helpers import run, score, stored
from tournament.core.bracket import SIZES, Bracket
from tournament.core.placings import placings
from tournament.core.playoff import is_over
from tournament.core.prizes.allocation import awards
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Start
from tournament.core.starts import Starts
from tournament.forms.mishaps import mishaps_of
from tournament.mishaps.playoffs import begin
from tournament.services import playoffs
from tournament.services.mishaps import apply_correction
from tournament.services.undo import undo

MONEY = (5000, 3000, 2000, 1001)
KEYS = ("score", "swapped", "forfeit", "forfeit", "withdraw", "return")
OWN_KEYS = (*KEYS, "decline", "seed-again", "table")


def some_scores(rng):
    return rng.choice((390, 400, 410)), rng.choice((390, 400, 410))


def play(rng):
    """A game of the playoff or of the rest, or else whatever can be paired."""
    out = [(game, at) for at in (1, 2) for _number, game in stored(at).games() if game.open]
    if out and rng.random() < 0.8:
        game, position = rng.choice(out)
        score(game, some_scores(rng), position)
    else:
        run("pair")


def go_wrong(rng, event):
    position, chance = rng.choice((1, 2, 2, 2)), rng.random()
    games = [(number, game) for number, game in stored(position).games() if game.b]
    if chance < 0.25:
        for entry in event.space.changes.filter(number__gt=2).order_by("-number")[
            rng.randrange(3) :
        ][:1]:
            undo(event, COMMAND_LINE, entry)
    elif games and chance < 0.5:
        score(rng.choice(games)[1], rng.choice((None, some_scores(rng))), position)
    elif games:
        number, game = rng.choice(games)
        own, other = some_scores(rng)
        typed = {"player": rng.choice(game.players), "own": own, "other": other}
        typed |= {"move_up": rng.choice(("last", "same")), "forfeits": "forfeit"}
        typed["table"] = rng.randint(1, 4)
        typed["round"] = f"{number}:{min(game.players)}" if position == 2 else number
        division = event.divisions.get(position=position)
        kind = mishaps_of(division)[rng.choice(OWN_KEYS if position == 2 else KEYS)]
        work_out = kind(QueryDict(urlencode(typed)), division).correction
        if shown := work_out():
            assert apply_correction(event, COMMAND_LINE, shown.digest, work_out)


def series_of(playoff):
    """By pair of seeds: the round and the higher seed's margin of each game, None while out."""
    found = defaultdict(list)
    for round_ in playoff.rounds:
        for game in round_.games:
            if game.b:
                own, other = game.scores(min(game.players))
                margin = None if game.open else own - other
                found[min(game.players), max(game.players)].append((round_.number, margin))
    return found


def decided(margins, length):
    """1 for the higher seed, -1 for the lower, 0 while it goes on."""
    known = [margin for margin in margins if margin is not None]
    lead = sum((margin > 0) - (margin < 0) for margin in known)
    left = max(length, len(margins)) - len(known)
    verdict = lead if abs(lead) > left else 0 if left else sum(known)
    return (verdict > 0) - (verdict < 0)


def check(length, third_place, forfeited):
    """It leaves out those who have ever `forfeited`: such a row does not name its opponent."""
    main, playoff = stored(1), stored(2)
    forfeited |= {playoff.by_number[row.a].person for _number, row in playoff.games() if not row.b}
    calls, by_pair = Starts(playoff).calls, series_of(playoff)
    for pair, games in by_pair.items():
        rows = [playoff.round(number).by_player[pair[0]] for number, _margin in games]
        starters = [calls[row.id].order(row)[0] for row in rows]
        assert all(calls[row.id].known for row in rows)
        if forfeited & {playoff.by_number[seed].person for seed in pair}:
            continue
        assert starters[0] == pair[0] or rows[0].assigned is not Start.RULE
        assert all(one != other for one, other in pairwise(starters))
        margins = [margin for _number, margin in games]
        assert not any(decided(margins[:count], length) for count in range(len(margins)))
        if verdict := decided(margins, length):
            loser = pair[verdict > 0]
            later = [p for p, more in by_pair.items() if loser in p and more[0][0] > games[-1][0]]
            assert len(later) <= third_place
    seeded = {player.person for player in playoff.players}
    for number, game in main.games():
        if game.open and number > playoff.bracket.after:
            assert not seeded & {main.by_number[player].person for player in game.players}


def check_tables(before, after):
    """No game is seated where another is being played."""
    seated = {(game.id, game.table) for side in before for _number, game in side.games()}
    playing = [game for side in after for _number, game in at_the_boards(side)]
    for one, other in combinations(playing, 2):
        assert one.table != other.table or {(one.id, one.table), (other.id, other.table)} <= seated


@pytest.mark.parametrize("seed", range(int(os.environ.get("RACKSIDE_PLAYOFFS", "4"))))
def test_whatever_goes_wrong_there_is_one_champion(make_event, seed):
    rng = random.Random(seed)
    top, length = SIZES[seed % len(SIZES)], rng.randint(1, 4 - seed % len(SIZES) // 2 * 2)
    prizes = PrizeList(
        tuple(Prize(PrizeKind.PLACE, place=n, cents=c) for n, c in enumerate(MONEY, 1))
    )
    event = make_event(played(top + 4, 2, seed, length=rng.choice((2, 4)), prize_list=prizes))
    third_place = top > 2 and rng.random() < 0.5
    bracket = Bracket.for_top(top, [length], 2)
    bracket = replace(bracket, third_place=length * third_place, automatic=rng.random() < 0.5)
    playoffs.begin(event.divisions.get(), COMMAND_LINE, lambda main: begin(main, bracket))
    forfeited = set()
    for step in range(400):
        before = [stored(1), stored(2)]
        with suppress(Refusal, CommandError):
            go_wrong(rng, event) if 3 < step < 40 and rng.random() < 0.4 else play(rng)
        check(length, third_place, forfeited)
        check_tables(before, [stored(1), stored(2)])
        if step >= 40 and is_over(stored()):
            break
    assert is_over(stored())
    placed = placings(stored(1))
    assert [each.place for each in placed[:top]] == list(range(1, top + 1))
    assert (placed[0].series.among, placed[0].series.winner) == (2, placed[0].seed)
    paid = [share for award in awards(stored(1)) for share in award.shares]
    assert sum(share.cents for share in paid) == sum(MONEY)
    assert max(paid, key=lambda share: share.cents).winner.name == placed[0].standing.player.name
