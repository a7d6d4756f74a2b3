"""What must hold of an event after any step, worked out with none of the product's own checks."""

from itertools import combinations

from django.db import connection
from django.db.models import F
from django.test import Client

from games.models import Record
from tests.tournament.pairing.claims import false_claims
from tournament.core.room import together
from tournament.models import Pairing, Report
from tournament.pairing.wishes import unmet


def at_the_boards(division):
    """The open games whose players have no earlier one to finish first."""
    busy = set()
    for round_ in division.rounds:
        games = [game for game in round_.games if game.open]
        yield from ((round_.number, g) for g in games if not busy & set(g.players))
        busy |= {player for game in games for player in game.players}


def shared_tables(divisions):
    """Pairs of games that could be played now at one table, which is not listed twice."""
    sittings = [(d, number, game) for d in divisions for number, game in at_the_boards(d)]
    for one, other in combinations(sittings, 2):
        table, lists = one[2].table, (one[0].plan.tables, other[0].plan.tables)
        twice = one[0] is not other[0] and (all(table in each for each in lists) or not any(lists))
        if table == other[2].table and not twice:
            yield one, other


def check_tables(before, after):
    """Nobody is seated into a clash. One that comes of taking a result away is named."""
    seated = {(g.id, g.table, g.players) for d in before for _number, g in d.games()}
    for pair in shared_tables(together(after)):
        for division, number, game in pair:
            assert (game.id, game.table, game.players) in seated
            assert any(f"able {game.table}" in str(note) for note in unmet(division, number))
    for round_ in (round_ for division in after for round_ in division.rounds):
        tables = [game.table for game in round_.games if game.b]
        assert None not in tables
        assert len(set(tables)) == len(tables)


def broken_wishes(division, round_):
    """The players of each wish that an open game of the round does not meet."""
    number, plan = round_.number, division.plan
    for game in (game for game in round_.games if game.open):
        yield from (
            [p] for p in game.players if division.by_number[p].table not in (None, game.table)
        )
        for group in plan.apart:
            if group.first <= number <= (group.last or number) and {*game.players} <= {
                *group.players
            }:
                yield game.players
        for wish in plan.fixed:
            if (
                wish.round == number
                and {*wish.players} & {*game.players}
                and {*wish.players} != {*game.players}
            ):
                yield wish.players


def check_wishes_and_reasons(divisions):
    for division in together(divisions):
        for round_ in (round_ for round_ in division.rounds if round_.open_games):
            notes = [str(note) for note in unmet(division, round_.number)]
            for players in broken_wishes(division, round_):
                names = [division.by_number[player].name for player in players]
                assert any(all(name in note for name in names) for note in notes), (names, notes)
            assert false_claims(division, round_.number) == []


def check_references(event):
    connection.check_constraints()
    for division in event.divisions.all():
        plan, prizes = division.plan, division.prize_list["prizes"]
        named = {wish[side] for wish in plan["fixed"] for side in "ab"} - {None}
        named |= {number for group in plan["apart"] for number in group["players"]}
        named |= {number for prize in prizes for number in prize["winners"]}
        named |= {number for prize in prizes for number in prize.get("members") or ()}
        assert named <= set(division.entries.values_list("number", flat=True))
    pairings = Pairing.objects.filter(round__division__event=event).prefetch_related("seats")
    for pairing in pairings:
        assert {seat.entry_id for seat in pairing.seats.all()} == {pairing.a_id, pairing.b_id} - {
            None
        }
    strays = Report.objects.exclude(entry=F("pairing__a")).exclude(entry=F("pairing__b"))
    assert not strays.filter(pairing__in=pairings)
    assert not event.people.filter(entries=None)
    posted = {pairing.record_id for pairing in pairings if pairing.round.published}
    for record in Record.objects.filter(space__parent=event.space):
        assert (Client().get(record.get_absolute_url()).status_code == 200) == (record.pk in posted)
