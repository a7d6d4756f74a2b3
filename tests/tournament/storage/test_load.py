"""A kept snapshot is always what a fresh reading would give."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import transaction

from rackside.base.changes import COMMAND_LINE, change
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import played, with_rounds
from tournament import loading
from tournament.core.results import Result
from tournament.loading import load
from tournament.services.results import record_result
from tournament.store import edit


@pytest.fixture
def division(make_event):
    return make_event(played(8, 3), played(6, 2, name="B")).divisions.first()


def afresh(division):
    kept = loading._readings.pop(division.pk)
    snapshot = load(division)
    loading._readings[division.pk] = kept
    return snapshot


def correct(division, number, score, table=1):
    game = load(division).round(number).games[table - 1]
    record_result(division, COMMAND_LINE, game.id, game.version, Result(score, 300))


def rename(division, name):
    def renamed(d):
        return d.with_players(replace(d.players[0], name=name))

    edit(division, COMMAND_LINE, phrase("Renamed"), renamed)


def test_an_unchanged_division_costs_one_query(division, django_assert_num_queries):
    first = load(division)
    with django_assert_num_queries(1):
        assert load(division) is first


def test_a_result_has_only_its_round_read_again(division):
    before = load(division)
    correct(division, 2, 555)
    after = load(division)
    assert after.round(2).games[0].score_a == 555
    assert after.round(1) is before.round(1)


def test_any_run_of_changes_leaves_it_right(division):
    rng, other = random.Random(1), division.event.divisions.last()
    steps = [
        lambda: correct(division, rng.randint(1, 3), rng.randint(200, 600), rng.randint(1, 4)),
        lambda: correct(other, 1, rng.randint(200, 600)),
        lambda: rename(division, f"Ada {rng.random()}"),
        lambda: edit(division, COMMAND_LINE, phrase("Paired"), lambda d: with_rounds(d, [(1, 2)])),
        lambda: edit(division, COMMAND_LINE, phrase("Unpaired"), lambda d: d.after(3)),
    ]
    load(division)
    for _ in range(30):
        behind = loading._readings[division.pk]  # as another process would hold it
        for step in rng.choices(steps, [6, 2, 1, 1, 1], k=rng.randint(1, 3)):
            step()
        loading._readings[division.pk] = behind
        assert load(division) == afresh(division)


def test_a_change_sees_its_own_writes_and_leaves_none_when_it_is_refused(division):
    before = load(division)
    with suppress(Refusal), change(division.event.space, COMMAND_LINE, phrase("Both")):
        correct(division, 1, 555)
        with change(Space.objects.create(), COMMAND_LINE, phrase("Inside")):
            assert load(division).round(1).games[0].score_a == 555
        raise Refusal
    assert load(division) == before


def test_a_change_that_was_rolled_back_is_not_built_upon(division):
    with transaction.atomic():
        correct(division, 1, 555)
        load(division)
        undone = loading._readings[division.pk]
        transaction.set_rollback(True)
    correct(division, 2, 444)
    correct(division, 3, 333)
    loading._readings[division.pk] = undone
    assert load(division) == afresh(division)
