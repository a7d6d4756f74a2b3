from dataclasses import replace

from tests.made_up import field, played, with_rounds
from tournament.core.scorecards import scorecards
from tournament.core.snapshot import PairingRow, Start
from tournament.core.standings import standings


def test_a_card_runs_the_record_and_the_capped_spread():
    first = PairingRow(1, 2, 560, 210, table=4, started=Start.B)
    division = with_rounds(field(3, caps=(150,)), [first, (3,)], [(1, 3, 400, 400), (2,)])
    one, two = scorecards(division)[1]
    assert (one.opponent.name, one.game.table, one.first) == ("Bram Birch", 4, False)
    assert (one.scores, one.margin, one.spread) == ((560, 210), 350, 150)
    assert (two.wins, two.losses, two.spread) == (1.5, 0.5, 150)


def test_a_bye_paired_ahead_is_not_a_win_yet():
    division = with_rounds(field(3), [(1, 2), (3,)], [(2, 3), (1,)])
    assert [(line.counts, line.wins) for line in scorecards(division)[1]] == [(False, 0)] * 2


def test_a_draft_is_on_no_card():
    division = with_rounds(field(2), [(1, 2)])
    draft = division.with_round(replace(division.round(1), published=False))
    assert scorecards(draft) == {1: [], 2: []}


def test_every_card_ends_at_the_standings():
    division = played(15, 9)
    cards = scorecards(division)
    for row in standings(division):
        last = cards[row.player.number][-1]
        assert (last.wins, last.losses, last.spread) == (row.wins, row.losses, row.spread)
