from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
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
from tournament.formats.people import described
from tournament.formats.written import some
from tournament.management.answering import Flags, ReadingCommand
from tournament.mishaps.descriptions import facts
from tournament.services.club import of_other_nights
from tournament.services.events import find_event
from tournament.services.rating_lists import find_list, read_rated_roster
from tournament.services.roster import enrol
from tournament.storage.load import load_event


class Command(ReadingCommand):
    help = "Add and update an event's players from a roster."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("path", type=Path, metavar="file")
        parser.add_argument(
            "--accept-matches",
            action="store_true",
            help="take a name that is like only one listed player's for that player",
        )
        parser.add_argument(
            "--only-listed", action="store_true", help="update the event's players, and add nobody"
        )
        parser.add_argument("--ratings", metavar="LIST", help="fill them in from this rating list")
        super().add_arguments(parser)

    def handle(self, slug: str, path: Path, flags: Flags, **options: Any) -> None:
        event = find_event(slug)
        files = [(path.name, read_file(path, limits.EVENT_FILE))]
        ratings = None if options["ratings"] is None else find_list(options["ratings"])
        entrants, notes = self.read(partial(read_rated_roster, event, ratings, files), flags)
        divisions, others = load_event(event).divisions, of_other_nights(event).values()
        choices = Choices(accept=options["accept_matches"], only_listed=options["only_listed"])
        placed = placings(divisions, entrants, choices, others)
        if questions := [*notes.problems, *_questions(placed)]:
            advice = _(
                "Nothing was changed. Mend these in the file, or upload it on the roster page, "
                "which asks."
            )
            raise Refusal("\n".join([advice, *questions]))
        enrol(event, Actor(seen=basis(divisions, entrants, others)), entrants, choices)
        self.warn(*_passed_over(placed))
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


def _questions(placed: list[Placing]) -> Iterator[str]:
    """A line that is left out does no harm, unless another line was taken for its player."""
    taken = {placing.known.player.person for placing in placed if placing.known}
    for placing in placed:
        rival = any(known.player.person in taken for known in placing.offers)
        if placing.unanswered and (rival or not placing.dropped):
            yield _question(placing)
    if any(placing.likely and not placing.dropped for placing in placed):
        yield _("--accept-matches settles each line that can be only one listed player.")


def _passed_over(placed: list[Placing]) -> Iterator[str]:
    if names := [placing.entrant.name for placing in placed if placing.dropped]:
        yield _("These are not listed, and are left out: %(names)s.") % {"names": some(names)}
    yield from (_question(placing) for placing in placed if placing.dropped and placing.unanswered)
    kept = _("The roster has “%(given)s”. The name stays %(name)s.")
    yield from (kept % (_about(p) | {"given": p.entrant.name}) for p in placed if p.unused_name)
    if names := [placing.player.name for placing in placed if placing.unused_number]:
        text = _("What the roster has as a member number is not taken for: %(names)s.")
        yield text % {"names": some(names)}


def _question(placing: Placing) -> str:
    others = ", ".join(described(known, True) for known in placing.offers)
    text = _("%(name)s may be %(others)s.") % {"name": placing.entrant.name, "others": others}
    return placing.entrant.place.says(placing.question or text)


def _done(placing: Placing) -> str:
    if placing.dropped:
        return ""
    if placing.known is None:
        return _("Added %(name)s to division %(division)s.") % _about(placing)
    was, now = vars(placing.known.player), vars(placing.player)
    changes = facts({name: now[name] for name in DETAILS if now[name] != was[name]})
    values = {"name": was["name"], "changes": "; ".join(changes) or _("unrated")}
    return _("Updated %(name)s: %(changes)s.") % values if placing.changed else ""
