import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from rackside.base.changes import COMMAND_LINE
from rackside.base.commands import SiteCommand
from tournament.core.results import Result
from tournament.services.events import find_event
from tournament.services.named_results import Side, enter_result


def score(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", text):
        raise ArgumentTypeError(f"“{text}” is not a score")
    return int(text)


class Command(SiteCommand):
    help = "Score the earliest open game between two players, and read the result back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        for side in "ab":
            parser.add_argument(f"name_{side}", metavar="NAME", help="a player's whole name")
            parser.add_argument(f"score_{side}", metavar="SCORE", type=score)
        parser.add_argument("--started", metavar="NAME", help="the player who went first")

    def handle(self, slug: str, started: str | None, **options: Any) -> None:
        a, b = (Side(options[f"name_{side}"], options[f"score_{side}"]) for side in "ab")
        entered = enter_result(find_event(slug), COMMAND_LINE, a, b, started)
        self.stdout.write(str(entered.read_back))
        if entered.warning:
            self.warn(entered.warning)
        if Result(a.score, b.score).odd:
            self.warn(f"{a.score} to {b.score} is an unusual score. It is saved.")
