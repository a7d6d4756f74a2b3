"""A cached snapshot is always what a fresh reading would give."""

import random
from contextlib import suppress
from dataclasses import asdict, fields, replace

import pytest
from django.db import transaction

from rackside.base.changes import COMMAND_LINE, change
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import new_id
from tests.made_up import played, with_rounds
from tournament.core.memo import memoize_by_identity
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Snapshot
from tournament.models import Entry, Pairing
from tournament.services.backups import back_up, restore
from tournament.services.undo import undo
from tournament.storage.load import load
from tournament.storage.save import edit


@pytest.fixture
def division(make_event):
    return make_event(played(8, 3), played(6, 2, name="B")).divisions.first()


def afresh(division):
    """Inside a change that has written, nothing is read from the cache or put in it."""
    with change(Space.objects.create(), COMMAND_LINE, phrase("Read")) as log:
        log.wrote = True
        return load(division)


def elsewhere(division, function):
    """Write as another process would: this one's cache stays behind."""
    with change(Space.objects.create(), COMMAND_LINE, phrase("Elsewhere")) as log:
        log.wrote = True
        function(division)


def correct(division, number, score, table=1):
    def corrected(d):
        return with_result(d, d.round(number).games[table - 1].id, Result(score, 300))

    edit(division, COMMAND_LINE, phrase("Corrected"), corrected)


def update(division, **details):
    def updated(d):
        return d.with_players(replace(d.players[0], **details))

    edit(division, COMMAND_LINE, phrase("Updated"), updated)


def undo_the_last(division):
    with suppress(Refusal):
        undo(division.event, COMMAND_LINE, division.event.space.changes.latest("number"))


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


def test_any_run_of_changes_leaves_it_right_ids_and_all(division):
    rng, other = random.Random(1), division.event.divisions.last()
    backup = back_up(division.event, "manual").path.name
    steps = [
        lambda d: correct(d, rng.randint(1, 3), rng.randint(200, 600), rng.randint(1, 4)),
        lambda d: correct(other, 1, rng.randint(200, 600)),
        undo_the_last,
        lambda d: update(d, name=f"Ada {rng.random()}"),
        lambda d: edit(d, COMMAND_LINE, phrase("Paired"), lambda s: with_rounds(s, [(1, 2)])),
        lambda d: edit(d, COMMAND_LINE, phrase("Unpaired"), lambda s: s.after(3)),
        lambda d: restore(d.event, COMMAND_LINE, backup),
    ]
    load(division)
    for _ in range(30):
        for step in rng.choices(steps, [6, 2, 3, 1, 1, 1, 1], k=rng.randint(1, 3)):
            elsewhere(division, step)
        assert asdict(load(division)) == asdict(afresh(division))


def test_what_was_written_outside_the_log_is_not_overwritten_by_the_next_change(division):
    game = load(division).round(1).games[0]
    Pairing.objects.filter(pk=game.id).update(table=9)
    correct(division, 1, 555)
    assert Pairing.objects.values_list("table", "score_a").get(pk=game.id) == (9, 555)
    load(division)
    Entry.objects.filter(division=division, number=1).update(rating=1234)
    update(division, checked_in=True)
    player = load(division).players[0]
    assert (player.rating, player.checked_in) == (1234, True)


def test_a_new_revision_that_the_log_does_not_explain_has_it_read_again(division):
    load(division)
    Entry.objects.update(rating=1234)
    Space.objects.update(revision=new_id())
    assert load(division).players[0].rating == 1234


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
        transaction.set_rollback(True)
    for number in (2, 3):
        elsewhere(division, lambda d, number=number: correct(d, number, 444))
    assert asdict(load(division)) == asdict(afresh(division))


@pytest.mark.parametrize(
    "name", sorted({each.name for each in fields(Snapshot)} - {"rounds", "playoff"})
)
def test_what_is_memoized_depends_on_every_field(name):
    read, snapshot, other = memoize_by_identity(lambda s: getattr(s, name)), played(4, 1), object()
    read(snapshot)
    assert read(replace(snapshot, **{name: other})) is other
