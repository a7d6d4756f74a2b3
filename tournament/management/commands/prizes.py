from argparse import ArgumentParser
from typing import Any

from rackside.base.commands import SiteCommand
from tournament.core.best_words import listed
from tournament.core.prizes.allocation import event_awards
from tournament.core.prizes.doubts import doubts
from tournament.core.prizes.prize_list import bare_amount
from tournament.core.prizes.prizegiving import Prizegiving
from tournament.core.prizes.reasons import not_final
from tournament.services.events import find_event
from tournament.storage.load import load_event


class Command(SiteCommand):
    help = "Print the winners of an event's prizes as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, slug: str, **options: Any) -> None:
        divisions = load_event(find_event(slug)).divisions
        rows = (
            (division.name, award.title, winner.name, bare_amount(cents) if cents else "")
            for division, made in zip(divisions, event_awards(divisions), strict=True)
            for award in reversed(made)
            for winner, cents in award.shares
        )
        self.write_csv("division,prize,name,amount", rows)
        if not any(division.prize_list.prizes for division in divisions):
            self.warn("The event has no prizes. Add them on the prize list of a division.")
        elif warning := not_final(divisions):
            self.warn(warning)
        for at, division in enumerate(divisions):
            if found := doubts(Prizegiving(divisions, at)):
                words = listed(doubt.word for doubt in found)
                self.warn(
                    f"Words in doubt could take a prize of division {division.name}: {words}."
                )
