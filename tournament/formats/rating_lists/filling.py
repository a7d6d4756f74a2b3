"""Filling in a roster from a rating list."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from rackside.base.plain.i18n import gettext as _
from tournament.core.roster import FIGURES
from tournament.core.snapshot import Snapshot
from tournament.formats.enrolment import Choices, placings
from tournament.formats.questions import Option
from tournament.formats.rating_lists.finding import Found, find
from tournament.formats.rating_lists.listed import Listed
from tournament.formats.reading import Notes
from tournament.formats.sheets.players.roster import Entrant
from tournament.formats.written import some


def ratings_are_fixed(division: Snapshot) -> bool:
    """Once play begins, no list changes the rating of anyone who is in it."""
    return any(round_.published for round_ in division.rounds)


def filled(
    entrants: Sequence[Entrant], text: str, divisions: Sequence[Snapshot], day: date, notes: Notes
) -> list[Entrant]:
    """`day` is the event's last."""
    begun = {division.name for division in divisions if ratings_are_fixed(division)}
    done, absent, fixed = list(entrants), [], []
    found = find(text, [entrant.as_player(0) for entrant in entrants])
    for placing in placings(divisions, entrants, Choices()):
        entrant, may_be = placing.entrant, placing.offers if placing.unanswered else [placing.known]
        if any(known and known.division in begun for known in may_be):
            fixed.append(entrant)
        elif listed := _settled(entrant, found[placing.index], notes):
            done[placing.index] = _taking(entrant, listed, day, notes)
        elif not found[placing.index].offers:
            absent.append(entrant)
    for left, message in (
        (absent, _("These are not on the rating list: %(names)s.")),
        (fixed, _("Play has begun, so the rating list is not used for: %(names)s.")),
    ):
        if left:
            notes.warn(left[0].place.whole_file, message % {"names": some(e.name for e in left)})
    return done


def _settled(entrant: Entrant, found: Found, notes: Notes) -> Listed | None:
    if not found.offers:
        return found.listed
    offers = {str(number): listed for number, listed in enumerate(found.offers, 1)}
    options = [Option(key, f"{each.name} ({each.facts})") for key, each in offers.items()]
    text = _("Who is %(name)s on the rating list?") % {"name": entrant.name}
    nobody = Option("nobody", _("None of these"))
    return offers.get(notes.ask(entrant.place, "listed", text, *options, nobody) or "")


def _taking(entrant: Entrant, listed: Listed, day: date, notes: Notes) -> Entrant:
    if entrant.rating and listed.rating not in (0, entrant.rating):
        text = _("%(name)s gets the list’s rating, %(rating)d, in place of %(given)d.")
        values = {"name": entrant.name, "rating": listed.rating, "given": entrant.rating}
        notes.warn(entrant.place, text % values)
    if lapse := listed.lapse(day):
        notes.warn(entrant.place, f"{entrant.name}: {lapse}.")
    figures = {name: value for name, value in listed.details.items() if name in FIGURES}
    return replace(
        entrant,
        rating=listed.rating or entrant.rating,
        member=entrant.member or listed.member,
        figures={**entrant.figures, **figures},
    )
