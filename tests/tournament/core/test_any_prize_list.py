"""What holds for random events, playoffs and prize lists."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.made_up import in_playoff, played, with_rounds
from tournament.core.playoff import all_series, with_playoff
from tournament.core.prizes.allocation import event_awards
from tournament.core.prizes.kinds import KINDS, misfits
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.prizes.prizegiving import Prizegiving
from tournament.core.ranking import Key, Ranking
from tournament.core.words import NotableWord

ON_TOP = (PrizeKind.TEAM, PrizeKind.EACH_WIN, PrizeKind.OTHER)


def any_prizes(rng, size):
    yield from (Prize(PrizeKind.PLACE, n, cents=rng.randint(1, 9999)) for n in (1, 2))
    for kind in rng.choices(list(PrizeKind), k=8):
        terms = {
            "group": rng.choice("AB"),
            "rounds": tuple(sorted(rng.choices((1, 2, 3), k=2))),
            "members": tuple(rng.sample(range(1, size + 1), 3)),
            "across": True,
            "byes": True,
        }
        chosen = {k: v for k, v in terms.items() if k in KINDS[kind].uses and rng.random() < 0.3}
        for place in range(1, rng.randint(2, 4)):
            prize = Prize(kind, place, cents=rng.randint(0, 9999), games=2, **chosen)
            if not misfits(prize) and not (prize.for_final_place and not prize.group):
                yield prize


def any_division(rng, name):
    size = rng.randint(4, 15)
    ranking = rng.choice([Ranking(), Ranking((Key.WINS,))])
    division = played(size, 3, rng.random(), name=name, ranking=ranking)
    players = (replace(p, group=rng.choice("AB"), team=rng.choice("XYZ")) for p in division.players)
    division = division.with_players(*players)
    for number, game in division.games():
        if game.played:  # few different scores, so that there are ties
            word = NotableWord(rng.random() < 0.5, "QI", rng.choice((62, 64)))
            a, b = rng.choices((300, 350, 400), k=2)
            division = division.with_game(
                number, replace(game, score_a=a, score_b=b, words=(word,))
            )
    division = replace(division, prize_list=PrizeList(tuple(any_prizes(rng, size)), one_each=True))
    if rng.random() < 0.3:
        return division
    playoff = in_playoff(division, rng.choice([(3,), (1, 2)])).playoff
    while due := [series.players for series in all_series(playoff) if series.due]:
        playoff = with_rounds(playoff, [(*p, *rng.choices((300, 350, 400), k=2)) for p in due])
    return with_playoff(division, playoff)


@pytest.fixture(params=range(30))
def event(request):
    rng = random.Random(request.param)
    return [any_division(rng, name) for name in "ABC"[: rng.randint(1, 3)]]


def test_every_prize_is_allotted_once_and_the_money_adds_up_to_the_cent(event):
    for at, division in enumerate(event):
        giving, listed = Prizegiving(event, at), division.prize_list.prizes
        assert sorted(p for award in giving.awards for p in award.prizes) == [*range(len(listed))]
        won = [listed[p] for award in giving.awards if award.shares for p in award.prizes]
        fixed = sum(prize.cents for prize in won if prize.kind is not PrizeKind.EACH_WIN)
        for_wins = sum(award.cents for award in giving.awards if award.for_each_win)
        assert giving.paid == fixed + for_wins
        assert (
            sum(share.cents for slide in giving.slides() for share in slide.shares) == giving.paid
        )


def test_nobody_is_paid_twice(event):
    counted = (a for made in event_awards(event) for a in made if a.prize.kind not in ON_TOP)
    paid = Counter(p for award in counted for share in award.shares for p in share.winner.people)
    assert set(paid.values()) == {1}


def test_the_champion_gets_first_place(event):
    for division, made in zip(event, event_awards(event), strict=True):
        first = next(award for award in made if 0 in award.prizes)
        assert first.shares
        if playoff := division.playoff:
            champion = playoff.by_number[all_series(playoff)[-1].winner]
            [(winner, cents)] = first.shares
            assert (winner.people, cents) == ({champion.person}, first.prize.cents)
            assert winner.feat.startswith("won the final")
