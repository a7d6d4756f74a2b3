from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rackside.base.changes import COMMAND_LINE, change
from rackside.base.commands import SiteCommand, whole_number
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.sheet import sheet
from tournament.core.snapshot import Kind, Snapshot, Start
from tournament.loading import load
from tournament.models import Division, Event
from tournament.pairing import engine
from tournament.pairing.systems import SYSTEMS
from tournament.services import rounds
from tournament.services.events import find_divisions, find_event
from tournament.store import edit


class Command(SiteCommand):
    help = "Pair and publish the next round, and print it as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        systems = [key for key, system in SYSTEMS.items() if system.advise]
        parser.add_argument("slug")
        parser.add_argument("--division", help="just this one")
        parser.add_argument("--system", choices=systems, help="in place of the schedule's")
        parser.add_argument("--rounds", type=whole_number, metavar="N", help="the event's length")
        parser.add_argument("--prizes", type=whole_number, metavar="N", help="the places paid")
        parser.add_argument("--seed", type=whole_number, metavar="N")
        parser.add_argument("--dry-run", action="store_true", help="save nothing")
        parser.add_argument(
            "--after", type=whole_number, metavar="N", help="with --dry-run: pair round N+1 again"
        )

    def handle(self, slug: str, division: str | None, **options: Any) -> None:
        if options["after"] is not None and not options["dry_run"]:
            raise Refusal("--after needs --dry-run: rounds that are paired stay as they are.")
        if 0 in (options["rounds"], options["prizes"]):
            raise Refusal("--rounds and --prizes take a number above 0.")
        event = find_event(slug)
        loaded = {row: _with_options(load(row), options) for row in find_divisions(event, division)}
        # A division that is over does not hold up the others.
        due = {
            row: d
            for row, d in loaded.items()
            if options["after"] is not None or len(d.rounds) != d.length
        }
        paired = {
            row: _paired(d, options["system"], options["after"])
            for row, d in (due or loaded).items()
        }
        self.warn(
            *(f"Division {row} has no round left to pair." for row in loaded if row not in paired)
        )
        if not options["dry_run"]:
            _publish(event, paired, options)
        self.write_csv(
            "division,table,first,second,draw",
            [row for d in paired.values() for row in self.rows(d)],
        )

    def rows(self, division: Snapshot) -> Iterator[tuple[object, ...]]:
        lines = sheet(division, len(division.rounds))
        self.warn(*division.rounds[-1].notes)
        if any(line.call and line.call.start is Start.RULE for line in lines):
            self.warn(
                f"Division {division.name}: some starts wait on open draws, and show as draws."
            )
        for line in lines:
            names = [player.name for player in line.players]
            if line.call:
                yield division.name, line.game.table, *names, "" if line.call.known else "yes"
            elif line.game.kind is Kind.BYE and line.game != division.missed(line.players[0]):
                yield division.name, "", *names, "", ""


def _with_options(division: Snapshot, options: dict[str, Any]) -> Snapshot:
    seed = division.plan.seed if options["seed"] is None else options["seed"]
    plan = replace(division.plan, places=options["prizes"] or division.plan.places, seed=seed)
    return replace(division, length=options["rounds"] or division.length, plan=plan)


def _paired(division: Snapshot, system: str | None, after: int | None) -> Snapshot:
    among = None
    if after is not None:
        if after > len(division.rounds):
            raise Refusal(f"Division {division.name} has no round {after} yet.")
        if after < len(division.rounds):
            among = {p for game in division.round(after + 1).games if game.b for p in game.players}
        division = division.after(after)
    if division.public is not division:
        raise Refusal(f"Division {division.name} has a draft. Publish or discard it at the desk.")
    stage = rounds.stage_for(division, system)
    rounds.check_ready(division, stage)
    return engine.pair_round(division, stage, among=among)


def _publish(event: Event, paired: dict[Division, Snapshot], options: dict[str, Any]) -> None:
    summary = phrase("Paired and published the next round")
    with change(event.space, COMMAND_LINE, summary):
        for row, new in paired.items():
            edit(row, COMMAND_LINE, summary, lambda now: _with_options(now, options))
            rounds.add_round(row, COMMAND_LINE, new, replace(new.rounds[-1], published=True))
