from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from rackside.base.changes import COMMAND_LINE
from rackside.base.commands import SiteCommand, whole_number
from rackside.base.plain.errors import Refusal
from tournament.core.bracket import Bracket
from tournament.core.seeding import TieAtCut
from tournament.core.snapshot import Snapshot
from tournament.mishaps.playoff_facts import bracket_facts, series_facts
from tournament.mishaps.playoffs import begin, seeding_round
from tournament.services import playoffs
from tournament.services.events import find_divisions, find_event
from tournament.services.named_results import person_named
from tournament.storage.load import load


def lengths(text: str) -> list[int]:
    return [whole_number(each.strip()) for each in text.split(",")]


class Command(SiteCommand):
    help = "Begin a playoff, and print its bracket. `pair` then pairs its games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names: dict[str, Any] = {"action": "append", "default": [], "metavar": "NAME"}
        parser.add_argument("slug")
        parser.add_argument(
            "--top", type=whole_number, required=True, metavar="N", help="2, 4, 8 or 16"
        )
        parser.add_argument(
            "--games",
            type=lengths,
            required=True,
            metavar="N[,N...]",
            help="the length of each stage's series, the final's last; or one length for all",
        )
        parser.add_argument("--division", help="needed where there are several")
        parser.add_argument("--third-place", action="store_true", help="as long as the final")
        parser.add_argument("--prefer", **names, help="gets in, of those who are level at the cut")
        parser.add_argument("--without", **names, help="declines; those below move up")
        parser.add_argument(
            "--after",
            type=whole_number,
            metavar="N",
            help="the last finished round, to take the seeds out of later ones that are published",
        )

    def handle(self, slug: str, division: str | None, **options: Any) -> None:
        row, *others = find_divisions(find_event(slug), division)
        if others:
            known = ", ".join(map(str, (row, *others)))
            raise Refusal(f"Name one of the divisions with --division: {known}.")
        try:
            playoff = load(playoffs.begin(row, COMMAND_LINE, lambda main: _seeded(main, options)))
        except TieAtCut as tie:
            raise Refusal(f"{tie} Name each who gets in with --prefer NAME.") from tie
        self.stdout.write("\n".join((*series_facts(playoff), *bracket_facts(playoff.bracket))))


def _seeded(main: Snapshot, options: dict[str, Any]) -> Snapshot:
    bracket = Bracket.for_top(options["top"], options["games"], seeding_round(main))
    if options["after"] not in (None, bracket.after):
        raise Refusal(f"--after takes the last finished round, which is {bracket.after}.")
    if options["after"] is None and len(main.public.rounds) > bracket.after:
        raise Refusal(
            f"Round {bracket.after + 1} of {main.name} has games still out. Enter their results, "
            f"or add --after {bracket.after} to take the seeds out and pair their opponents again."
        )
    prefer, without = (
        tuple(person_named(main, name) for name in options[key]) for key in ("prefer", "without")
    )
    third_place = bracket.games[-1] if options["third_place"] else 0
    return begin(main, replace(bracket, third_place=third_place, declined=without), prefer)
