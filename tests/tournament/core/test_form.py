from dataclasses import replace

from tests.made_up import field, with_rounds
from tournament.core.form import outcome
from tournament.core.overview import Overview
from tournament.core.snapshot import PairingRow
from tournament.tables import marks

ONE = with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 350)])  # ranks: 1, 3, 4, 2
TWO = with_rounds(ONE, [(1, 3, 300, 400), (2, 4, 500, 300)])  # ranks: 3, 2, 1, 4


def movements(division):
    return {number: form.movement for number, form in Overview(division).form.items()}


def test_nobody_has_moved_after_round_1():
    assert set(movements(ONE).values()) == {None}
    assert set(movements(with_rounds(ONE, [(1, 3), (2, 4)])).values()) == {None}


def test_movement_is_since_the_round_before_and_stays_until_the_next_has_a_result():
    expected = {3: 1, 2: 2, 1: -2, 4: -1}
    assert movements(TWO) == expected
    assert movements(with_rounds(TWO, [(3, 2), (1, 4)])) == expected


def test_those_who_are_still_playing_have_not_moved():
    half_in = with_rounds(ONE, [(1, 3), (2, 4, 500, 300)])
    assert movements(half_in) == {1: None, 3: None, 2: 1, 4: -1}


def test_a_newcomer_has_not_moved():
    missed = with_rounds(field(3), [(1, 2, 400, 300), PairingRow.alone(3, -50)])
    assert movements(with_rounds(missed, [(1, 3, 300, 500), (2,)]))[3] is None


def test_an_earlier_round_has_its_own_movement():
    later = with_rounds(TWO, [(3, 2, 300, 400), (1, 4, 400, 300)])
    assert Overview(later).after(2).form == Overview(TWO).form


def test_form_is_the_last_five_results_with_the_latest_last():
    scores = [(400, 300), (400, 300), (300, 400), (350, 350), (400, 300), (300, 400)]
    division = with_rounds(field(2), *([(1, 2, *each)] for each in scores), [(2, 1)])
    form = Overview(division).form[1]
    assert list(map(outcome, form.recent)) == ["won", "lost", "tied", "won", "lost"]
    assert (form.last.round, form.next.round, form.next.opponent.number) == (6, 7, 2)
    assert 'aria-label="Won, Lost, Tied, Won, Lost"' in marks.form(form.recent)


def test_a_bye_is_next_until_its_round_begins():
    first = with_rounds(field(5), [(1, 2, 400, 300), (3, 4, 400, 300), (5,)])
    posted = Overview(with_rounds(first, [(1, 3), (2, 5), (4,)])).form[4]
    assert (posted.last.round, posted.next.round) == (1, 2)
    begun = Overview(with_rounds(first, [(1, 3, 400, 300), (2, 5), (4,)])).form[4]
    assert (begun.last.round, begun.next) == (2, None)


def test_a_draft_names_no_opponent():
    paired = with_rounds(ONE, [(1, 3), (2, 4)])
    draft = paired.with_round(replace(paired.round(2), published=False))
    assert Overview(draft).form[1].next is None


def test_movement_is_told_in_words():
    assert 'aria-label="Up 2 places">2<' in marks.movement(2)
    assert 'aria-label="Down 1 place">1<' in marks.movement(-1)
    assert 'aria-label="Same place"><' in marks.movement(0)
    assert marks.movement(None) == ""
