from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tests.tournament.mishaps.rows import rows
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Kind, Player
from tournament.core.standings import standings
from tournament.mishaps import attendance, corrections
from tournament.pairing import by_hand
from tournament.pairing.engine import pair_round
from tournament.pairing.field import Field

ADA, BRAM, CLEO, DOV, EDIE, FINN = range(1, 7)


def record(division, number):
    row = next(row for row in standings(division) if row.player.number == number)
    return row.wins, row.losses, row.spread


def byes_had(division, player):
    number = len(division.rounds) + 1
    return Field(division, number, ScheduleEntry(number, "swiss"), [player]).byes[0]


def round_robin(count):
    division = field(count, length=count - 1 + count % 2)
    for _ in range(division.length):
        division = pair_round(division)
    return division


def test_a_withdrawal_gives_the_opponent_a_bye_and_leaves_earlier_rounds():
    old = with_rounds(played(8, 4), [(1, 2), (3, 4), (5, 6), (7, 8)])
    new = attendance.withdraw(old, old.by_number[ADA], 5)
    assert new.rounds[:4] == old.rounds[:4]
    assert rows(new, 5) == [(3, 4, 2), (5, 6, 3), (7, 8, 4), (1, "forfeit", -50), (2, "bye", 50)]


def test_a_withdrawal_pairs_the_opponent_with_the_bye_holder_at_the_same_table():
    old = with_rounds(field(5), [(3, 4), (1, 2), (5,)])
    new = attendance.withdraw(old, old.by_number[ADA], 1)
    assert rows(new, 1) == [(3, 4, 1), (5, 2, 2), (1, "forfeit", -50)]


def test_one_player_goes_home_and_another_joins():
    old = played(6, 3)
    new = attendance.withdraw(old, old.by_number[BRAM], 4)
    new = pair_round(attendance.arrive(new, Player(0, "Cleo Newt")))
    assert new.round(4).by_player[7].kind is Kind.GAME
    assert new.round(4).by_player[BRAM].kind is Kind.FORFEIT
    assert record(new, 7) == (0, 3, -150)
    assert [record(new, n) for n in range(1, 7)] == [record(old, n) for n in range(1, 7)]
    assert new.by_number[BRAM].withdrawn


def test_a_player_leaves_a_posted_game_and_comes_back_for_round_five():
    old = with_rounds(played(6, 1), [(1, 2, 400, 300), (3, 6, 400, 300), (DOV, EDIE)])
    new = attendance.take_off(old, old.by_number[DOV], range(2, 5), forfeits=True)
    assert rows(new, 2)[2:] == [(DOV, "forfeit", -50), (EDIE, "forfeit", 50)]
    assert byes_had(new, EDIE) == 1
    for _ in range(3):
        new = pair_round(new)
    assert [r.by_player[DOV].kind for r in new.rounds[2:]] == ["forfeit", "forfeit", "game"]


def test_a_late_arrival_takes_the_bye_away():
    old = with_rounds(field(6), [(1, 2, 400, 300), (3, 4), (FINN,)])
    old = replace(old, players=tuple(p for p in old.players if p.number != EDIE))
    assert record(old, FINN) == (1, 0, 50)
    new = attendance.arrive(old, Player(0, "Gita Gorse"), FINN)
    assert rows(new, 1)[2] == (FINN, 7, 3)
    assert (record(new, FINN), byes_had(new, FINN)) == ((0, 0, 0), 0)


def test_a_no_show_who_turns_up_gets_their_game_back():
    old = with_rounds(field(4), [(1, 2), (3, 4)])
    gone = attendance.no_show(old, 1, old.by_number[ADA], re_pair=False)
    assert gone.by_number[ADA].withdrawn
    back = attendance.arrive(gone, gone.by_number[ADA], BRAM)
    assert rows(back, 1) == [(2, 1, 1), (3, 4, 2)]
    assert not back.by_number[ADA].withdrawn


def test_when_both_fail_to_turn_up_both_forfeit():
    division = with_rounds(field(4), [(1, 2), (3, 4)])
    division = attendance.forfeit(attendance.forfeit(division, 1, ADA), 1, BRAM)
    assert rows(division, 1)[1:] == [(1, "forfeit", -50), (2, "forfeit", -50)]


def test_a_played_game_cannot_be_forfeited():
    with pytest.raises(Refusal, match="played games stand"):
        attendance.forfeit(played(4, 1), 1, ADA)


@pytest.mark.parametrize("count", [5, 6])
def test_leaving_and_rejoining_a_round_robin_restores_its_games(count):
    def meetings(division):
        return {(n, frozenset(game.players), game.kind) for n, game in division.games()}

    old = round_robin(count)
    gone = attendance.withdraw(old, old.by_number[CLEO], 1)
    assert not any(CLEO in game.players for _n, game in gone.games() if game.b)
    assert {m for m in meetings(gone) if m[2] is Kind.GAME} < meetings(old)
    assert meetings(attendance.come_back(gone, gone.by_number[CLEO], 1)) == meetings(old)


def test_coming_back_later_misses_the_rounds_between():
    old = played(4, 1)
    gone = attendance.withdraw(old, old.by_number[ADA], 2)
    assert attendance.come_back(gone, gone.by_number[ADA], 5).by_number[ADA].away == (2, 3, 4)


def test_a_move_keeps_the_person_and_the_games_that_they_played():
    old, other = played(4, 2), with_rounds(played(3, 2, name="B"), [(1, 2), (3,)])
    source, target = attendance.move(old, other, old.by_number[ADA])
    assert source.rounds == old.rounds
    assert source.by_number[ADA].withdrawn
    assert target.by_number[4].person == old.by_number[ADA].person
    assert rows(target, 3) == [(1, 2, 1), (3, 4, 2)]
    target, source = attendance.move(target, source, target.by_number[4])
    assert (len(target.players), source.players) == (3, old.players)


def test_those_not_ticked_are_left_out_of_a_draft_until_they_are_ticked():
    division = pair_round(field(6))
    assert attendance.unticked(division) == []
    for number in (ADA, BRAM, CLEO):
        division = attendance.tick(division, division.by_number[number], True)
    division = attendance.leave_out_unticked(division)
    kinds = {n: row.kind for n, row in division.round(1).by_player.items()}
    assert {kinds[n] for n in (DOV, EDIE, FINN)} == {Kind.FORFEIT}
    assert len(by_hand.idle(division, 1)) == 1
    division = attendance.tick(division, division.by_number[DOV], True)
    assert len(division.round(1).open_games) == 2
    assert division.by_number[DOV].away == ()


def test_rounds_off_that_count_as_byes_stand_until_the_player_is_back():
    division = with_rounds(field(4), [(1, 2, 400, 300), (3, 4)])
    division = attendance.take_off(division, replace(division.by_number[DOV], missed_score=50), [1])
    assert rows(corrections.pair_again(division, 1), 1)[1:] == [(3, "bye", 50), (4, "bye", 50)]
    assert rows(attendance.come_back(division, division.by_number[DOV], 1), 1)[1] == (3, 4, 2)
