from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.commands import read_file
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.formats.enrolment import (
    DETAILS,
    Choices,
    Placing,
    basis,
    counts,
    missed_by_division,
    placings,
)
from tournament.formats.files import read_roster
from tournament.formats.people import described
from tournament.management.answering import Flags, ReadingCommand
from tournament.mishaps.descriptions import facts
from tournament.services.events import find_event
from tournament.services.roster import enrol
from tournament.storage.load import load_event


class Command(ReadingCommand):
    help = "Add and update an event's players from a roster."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("path", type=Path, metavar="file")
        super().add_arguments(parser)

    def handle(self, slug: str, path: Path, flags: Flags, **options: Any) -> None:
        event = find_event(slug)
        files = [(path.name, read_file(path, limits.EVENT_FILE))]
        entrants, notes = self.read(lambda notes: read_roster(files, notes), flags)
        divisions = load_event(event).divisions
        placed = placings(divisions, entrants, Choices())
        doubts = (placing for placing in placed if placing.question or placing.doubtful)
        if questions := [*notes.problems, *map(_question, doubts)]:
            advice = _(
                "Nothing was changed. Mend these in the file, or upload it on the roster page, "
                "which asks."
            )
            raise Refusal("\n".join([advice, *questions]))
        placed = enrol(event, Actor(seen=basis(divisions, entrants)), entrants, Choices())
        stays = _("%(name)s stays in division %(division)s. A roster moves nobody.")
        self.warn(*(stays % _about(placing) for placing in placed if placing.stays))
        missed = missed_by_division(divisions, placed, club=event.club)
        self.warn(*(f"{name}: {text}" for name, text in missed.items()))
        for line in filter(None, map(_done, placed)):
            self.stdout.write(line)
        self.stdout.write(
            _("The roster is saved. New: %(new)d. Updated: %(updated)d.") % counts(placed)
        )


def _about(placing: Placing) -> dict[str, str]:
    return {"name": placing.player.name, "division": placing.division}


def _question(placing: Placing) -> str:
    others = ", ".join(described(known, True) for known in placing.offers)
    text = _("%(name)s may be %(others)s.") % {"name": placing.entrant.name, "others": others}
    return placing.entrant.place.says(placing.question or text)


def _done(placing: Placing) -> str:
    if placing.known is None:
        return _("Added %(name)s to division %(division)s.") % _about(placing)
    was, now = vars(placing.known.player), vars(placing.player)
    changes = facts({name: now[name] for name in DETAILS if now[name] != was[name]})
    values = {"name": was["name"], "changes": "; ".join(changes) or _("unrated")}
    return _("Updated %(name)s: %(changes)s.") % values if placing.changed else ""
