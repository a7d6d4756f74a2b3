"""Random days of several divisions in one room, through the forms and the database."""

import os
import random
from contextlib import suppress
from dataclasses import replace

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.rules import Game
from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played
from tests.tournament import must_hold
from tournament.core.invariants import validate
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking_words import in_force
from tournament.core.results import Result
from tournament.core.snapshot import Start, Tournament
from tournament.core.standings import standings
from tournament.forms.mishaps import MISHAPS
from tournament.forms.rating_lists import FromList
from tournament.pairing import planning
from tournament.services import rounds
from tournament.services.backups import back_up, restore
from tournament.services.events import create_event
from tournament.services.mishaps import apply_correction
from tournament.services.records import begin_record
from tournament.services.results import record_result
from tournament.services.self_reports import send_report
from tournament.services.undo import undo
from tournament.storage.load import load
from tournament.storage.save import edit

SEEDS = st.integers(0, 10**6).map(random.Random)
DAYS = int(os.environ.get("RACKSIDE_DAYS", 5))  # more, for a longer hunt


def filled_in(form, rng):
    data = {}
    for name, entry in form.fields.items():
        if choices := [value for value, _label in getattr(entry, "choices", ())]:
            usual = entry.initial and rng.random() < 0.6
            data[name] = entry.initial if usual else rng.choice(choices)
        elif name not in FromList.base_fields:  # nobody types those
            data[name] = rng.randint(3, 6) if name == "length" else rng.randint(200, 500)
    if "name" in data and rng.random() < 0.5:
        data["player"] = ""
    return data | {"name": "" if data.get("player") else f"Newcomer {rng.randrange(10**6)}"}


def results(division):
    return {g.id: (number, g.table) for number, g in division.games() if g.played}


def whole(division):
    return all(len(round_.by_player) == len(division.players) for round_ in division.rounds)


def with_a_wish(snapshot, rng):
    a, b, c = (player.number for player in rng.sample(snapshot.players, 3))
    hat = PrizeList((Prize(PrizeKind.PLACE), Prize(PrizeKind.OTHER, text="Hat", winners=(a,))))
    wishes = [
        lambda: snapshot.with_players(replace(snapshot.by_number[a], table=rng.randint(1, 7))),
        lambda: planning.with_apart(snapshot, KeepApartGroup("Family", (a, b, c))),
        lambda: planning.with_fixed(snapshot, FixedPairing(len(snapshot.rounds) + 1, a, b)),
        lambda: replace(snapshot, prize_list=hat),
    ]
    return rng.choice(wishes)()


class Day(RuleBasedStateMachine):
    @initialize(count=st.integers(5, 8), tables=st.sampled_from([(), (4, 5), (3, 4, 5)]))
    def begin(self, count, tables):
        first = played(count, 1, length=4, plan=Plan(tables=(1, 2, 3)))
        second = field(5, name="B", length=4, plan=Plan(tables=tables))
        second = second.with_players(*(replace(p, name=f"{p.name}son") for p in second.players))
        self.event = create_event(Tournament("Maple Open", (first, second)), COMMAND_LINE)
        self.divisions = list(self.event.divisions.all())
        self.before, self.states, self.backups = self.now, {}, {}
        for division in self.divisions:
            number = len(rounds.pair(division, COMMAND_LINE, len(load(division).rounds) + 1).rounds)
            rounds.publish(division, COMMAND_LINE, number)
        self.keep_a_backup()

    @property
    def now(self):
        return [load(division) for division in self.divisions]

    @property
    def last(self):
        return self.event.space.changes.latest("number").number

    def open_game(self, rng):
        division = rng.choice(self.divisions)
        games = [game for _number, game in load(division).public.games() if game.open]
        return division, rng.choice(games[:3] or [None])

    @rule(rng=SEEDS)
    def pair(self, rng):
        division = rng.choice(self.divisions)
        number = len(load(division).public.rounds) + 1
        system = rng.choice([None, None, "swiss", "koth", "chew", "contenders"])
        with suppress(Refusal):
            if number > len(load(division).rounds):
                rounds.pair(division, COMMAND_LINE, number, system, wait=False)
                self.stays_consistent()
            if rng.random() < 0.7:
                rounds.publish(division, COMMAND_LINE, number)

    @rule(rng=SEEDS)
    def score(self, rng):
        for _ in range(4):
            division, game = self.open_game(rng)
            if game:
                result = Result(rng.randint(300, 450), rng.randint(300, 450))
                record_result(division, COMMAND_LINE, game.id, game.version, result)
                self.stays_consistent()

    @rule(rng=SEEDS)
    def wish(self, rng):
        with suppress(Refusal):
            division = rng.choice(self.divisions)
            edit(division, COMMAND_LINE, phrase("Wished"), lambda d: with_a_wish(d, rng))

    @rule(rng=SEEDS)
    def report_or_record(self, rng):
        division, game = self.open_game(rng)
        if game and rng.random() < 0.5:
            entry = division.entries.get(number=rng.choice(game.players))
            send_report(entry, COMMAND_LINE, game.id, game.version, Result(400, 300))
        elif game:
            begun = Game(("one", "two")).play("8G AH")
            begin_record(division, COMMAND_LINE, game.id, rng.choice([Start.A, Start.B]), begun)

    @rule(rng=SEEDS)
    def mishaps(self, rng):
        for key in rng.sample(sorted(MISHAPS), 3):
            self.befall(MISHAPS[key], rng.choice(self.divisions), rng)

    def befall(self, mishap, division, rng):
        before, data = self.now, filled_in(mishap(None, division), rng)
        if correction := mishap(data, division).correction():
            work_out = mishap(data, division).correction
            assert apply_correction(self.event, COMMAND_LINE, correction.digest, work_out)
            assert all(load(edit.division) == edit.new for edit in correction.edits)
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

    @rule(rng=SEEDS)
    def back_up_or_restore(self, rng):
        if rng.random() < 0.6:
            self.keep_a_backup()
            return
        name = rng.choice(list(self.backups))
        restore(self.event, COMMAND_LINE, name)
        assert self.now == self.backups[name]
        self.before, self.states = self.now, {}  # a restore is not undone from the history

    def keep_a_backup(self):
        self.backups[back_up(self.event, "manual").path.name] = self.now

    @invariant()
    def stays_consistent(self):
        self.states[self.last] = now = self.now
        for division in now:
            validate(division)
            alone = sum(g.score_a for _n, g in division.public.games() if g.b is None)
            if not any(round_.open_games for round_ in division.rounds):
                given = sum(a.spread for each in in_force(division).values() for a in each)
                assert sum(row.spread for row in standings(division)) == alone + given
        must_hold.check_tables(self.before, now)
        must_hold.check_wishes_and_reasons(now)
        must_hold.check_references(self.event)
        self.before = now

    def teardown(self):
        """Undoing from the end passes through every earlier state."""
        for number in sorted(getattr(self, "states", ()), reverse=True)[:-1]:
            undo(self.event, COMMAND_LINE, self.event.space.changes.get(number=number))
            assert self.now == self.states[number - 1]


def test_a_random_day_keeps_every_rule(db):
    # Shrinking a failure through the database would take many minutes.
    quick = settings(max_examples=DAYS, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(Day, settings=quick)
