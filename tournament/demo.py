"""A made-up event in mid-play, to look at."""

import random
from dataclasses import replace
from functools import reduce
from itertools import product

from django.db import transaction
from django.utils import timezone

from games.rules import Game
from games.rules.profiles import NASPA, Firsts
from rackside.base.changes import COMMAND_LINE
from tournament.core.plan import Plan
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.core.starts import Starts
from tournament.models import Division, Event
from tournament.pairing.engine import pair_round
from tournament.services.events import create_event
from tournament.services.records import begin_record

SLUG = "demo"
GIVEN = (
    "Amara",
    "Basil",
    "Carmen",
    "Dmitri",
    "Elif",
    "Farid",
    "Greta",
    "Hana",
    "Iván",
    "June",
    "Kofi",
)
FAMILY = ("Aspen", "Bracken", "Clover", "Damson", "Elder", "Fern", "Gale", "Heath", "Ivy", "Linden")
RULES = replace(NASPA, firsts=Firsts.SITE_DRAW)
PRIZES = PrizeList(
    (
        *(Prize(PrizeKind.PLACE, place, cents=30_000 // place) for place in (1, 2, 3)),
        Prize(PrizeKind.HIGH_GAME, cents=2_500),
    )
)
PLAYS = (
    "8D WINTER, E5 TRAIN, H5 QUIET, 5H QUARTZ, M3 HAZELS, 8K BASIC, O8 CHAmPION, 5B FLUTE, "
    "15J DRAGON, B2 WOLF"
)


@transaction.atomic
def create_demo() -> Event:
    """The demo event, made if it is not there: round 5 of 8, with half its results in."""
    if event := Event.objects.filter(slug=SLUG).first():
        return event
    rng = random.Random(8)
    names = [" ".join(name) for name in rng.sample(list(product(GIVEN, FAMILY)), 27)]
    divisions = (
        _division("A", names[:14], 2050, 1, rng),
        _division("B", names[14:], 1400, 11, rng),
    )
    demo = Tournament("Demo Open", divisions, timezone.localdate())
    event = create_event(demo, COMMAND_LINE, slug=SLUG, players_report=True)
    _record_a_game(event.divisions.get(position=1), divisions[0])
    return event


def _record_a_game(division: Division, snapshot: Snapshot) -> None:
    game = snapshot.rounds[-1].open_games[0]
    call = Starts(snapshot).calls[game.id]
    so_far = reduce(Game.play, PLAYS.split(", "), Game(("first", "second")))
    begin_record(division, COMMAND_LINE, game.id, call.start, so_far)


def _division(name: str, names: list[str], top: int, table: int, rng: random.Random) -> Snapshot:
    players = tuple(
        Player(i, who, top - 40 * i + rng.randrange(30)) for i, who in enumerate(names, 1)
    )
    plan = Plan(tables=tuple(range(table, table + 10)))
    division = Snapshot(name, players, length=8, profile=RULES, plan=plan, prize_list=PRIZES)
    for number in range(1, 6):
        draft = pair_round(division).round(number)
        division = division.with_round(replace(draft, published=True))
        for game in draft.open_games[:: 1 if number < 5 else 2]:
            a, b = (round(rng.gauss(260 + players[p - 1].rating / 12, 50)) for p in game.players)
            division = with_result(division, game.id, Result(a, b))
    return division
