"""Random mishaps, results and undos, through the forms and the database."""

import random
from contextlib import suppress

from django.db import connection
from django.db.models import Count
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from tests.made_up import field, played
from tournament.core.invariants import validate
from tournament.core.results import Result
from tournament.core.snapshot import Tournament
from tournament.core.standings import standings
from tournament.forms.mishaps import MISHAPS
from tournament.loading import load
from tournament.models import Pairing
from tournament.services import rounds
from tournament.services.events import create_event
from tournament.services.mishaps import mend
from tournament.services.results import record_result
from tournament.services.undo import undo

SEEDS = st.integers(0, 10**6).map(random.Random)


def filled_in(form, rng):
    data = {}
    for name, entry in form.fields.items():
        if choices := [value for value, _label in getattr(entry, "choices", ())]:
            data[name] = (
                entry.initial if entry.initial and rng.random() < 0.6 else rng.choice(choices)
            )
        else:
            data[name] = rng.randint(3, 9) if name == "length" else rng.randint(200, 500)
    if "name" in data and rng.random() < 0.5:
        data["player"] = ""
    return data | {"name": "" if data.get("player") else f"Newcomer {rng.randrange(1000)}"}


def results(division):
    return {g.id: (n, g.players, g.table) for n, g in division.games() if g.played}


def whole(division):
    return all(len(round_.by_player) == len(division.players) for round_ in division.rounds)


class Day(RuleBasedStateMachine):
    @initialize(count=st.integers(4, 7))
    def begin(self, count):
        divisions = played(count, 1, length=8), field(5, name="B", length=5)
        self.event = create_event(Tournament("Maple Open", divisions), COMMAND_LINE)
        self.divisions = list(self.event.divisions.all())
        for division in self.divisions:
            number = len(rounds.pair(division, COMMAND_LINE, len(load(division).rounds) + 1).rounds)
            rounds.publish(division, COMMAND_LINE, number)
        self.states = {self.last: self.now}

    @property
    def now(self):
        return [load(division) for division in self.divisions]

    @property
    def last(self):
        return self.event.space.changes.latest("number").number

    @rule(rng=SEEDS)
    def pair(self, rng):
        division = rng.choice(self.divisions)
        number = len(load(division).public.rounds) + 1
        with suppress(Refusal):
            if number > len(load(division).rounds):
                rounds.pair(division, COMMAND_LINE, number, wait=False)
            else:
                rounds.publish(division, COMMAND_LINE, number)

    @rule(rng=SEEDS)
    def score(self, rng):
        division = rng.choice(self.divisions)
        if games := [game for _number, game in load(division).public.games() if game.open]:
            result = Result(rng.randint(300, 450), rng.randint(300, 450))
            record_result(division, COMMAND_LINE, games[0].id, games[0].version, result)

    @rule(rng=SEEDS)
    def mishaps(self, rng):
        for key in rng.sample(sorted(MISHAPS), 3):
            self.befall(MISHAPS[key], rng.choice(self.divisions), rng)

    def befall(self, mishap, division, rng):
        before, data = self.now, filled_in(mishap(None, division), rng)
        if remedy := mishap(data, division).remedy():
            assert mend(self.event, COMMAND_LINE, remedy.digest, mishap(data, division).remedy)
            assert all(load(edit.division) == edit.new for edit in remedy.edits)
            for old, new in zip(before, self.now, strict=True):
                assert results(old).items() <= results(new).items()
                assert whole(new) or not whole(old)
            self.stays_consistent()

    @rule(rng=SEEDS)
    def undo_any(self, rng):
        before, last = self.now, self.last
        entry = self.event.space.changes.get(number=rng.randint(max(2, last - 6), last))
        try:
            undo(self.event, COMMAND_LINE, entry)
        except Refusal as refusal:
            assert (self.now, self.last) == (before, last)
            assert "later changes" not in str(refusal), "it should name one"  # noqa: PT017

    @invariant()
    def stays_consistent(self):
        self.states[self.last] = self.now
        for division in self.now:
            validate(division)
            for round_ in division.rounds:
                tables = [game.table for game in round_.games if game.b]
                assert None not in tables
                assert len(set(tables)) == len(tables)
            alone = sum(g.score_a for _n, g in division.public.games() if g.b is None)
            if not any(round_.open_games for round_ in division.rounds):
                assert sum(row.spread for row in standings(division)) == alone
        rows = Pairing.objects.filter(round__division__event=self.event)
        for b, seats in rows.annotate(count=Count("seats")).values_list("b", "count"):
            assert seats == (2 if b else 1)

    def teardown(self):
        """Undoing from the end passes through every earlier state."""
        for number in sorted(getattr(self, "states", ()), reverse=True)[:-1]:
            undo(self.event, COMMAND_LINE, self.event.space.changes.get(number=number))
            assert self.now == self.states[number - 1]
        connection.check_constraints()


def test_random_mishaps_and_undos_keep_an_event_consistent(db):
    # Shrinking a failure through the database would take many minutes.
    quick = settings(max_examples=5, stateful_step_count=16, phases=[Phase.generate])
    run_state_machine_as_test(Day, settings=quick)
