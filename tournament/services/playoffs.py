"""Beginning a playoff, pairing its next games, and changing it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Log, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core import seeding
from tournament.core.bracket import Bracket
from tournament.core.namesakes import names_in
from tournament.core.playoff import playoff_of, with_playoff
from tournament.core.snapshot import Snapshot
from tournament.models import Division, Event
from tournament.pairing import playoff
from tournament.services.events import add_division
from tournament.storage.load import load, load_in_room, load_reported
from tournament.storage.save import edit, edit_in_room, save


def begin(division: Division, actor: Actor, seed: Callable[[Snapshot], Snapshot]) -> Division:
    """Store the playoff that `seed` gives the division, as `mishaps.playoffs.begin` does."""
    event = division.event
    summary = phrase("Began the playoff of division %(division)s", division=division.name)
    check_possible(event)
    with change(event.space, actor, summary) as log:
        new = seed(load_in_room(division))
        seeded, bracket = playoff_of(new)
        row = add_division(event, actor, seeded, division.word_list, source=division)
        save(log, division, load(division), new)
        if bracket.automatic:
            pair_next(row, Actor(actor.name))
    return row


def check_possible(event: Event) -> None:
    if event.club:
        raise Refusal(_("A club night has no playoff."))


def remove(log: Log, division: Division) -> None:
    """The playoff of `division`, with its games."""
    row = division.event.divisions.get(source=division)
    log.delete(*row.rounds.all())  # before the entries that their games point at
    log.delete(row)


def version(snapshot: Snapshot) -> str:
    """What a writer must have seen of a playoff to be allowed to pair its next games."""
    seeds = snapshot.by_number
    due = playoff.due(snapshot)
    return digest([([seeds[n].person for n in each.players], len(each.games)) for each in due])


def pair_next(division: Division, actor: Actor) -> Snapshot:
    def pair(now: Snapshot) -> Snapshot:
        actor.expect(version(now), _("Not paired: the playoff has just changed. Look at it first."))
        playoff.check_due(now)
        return playoff.pair_next(now)

    summary = phrase("%(playoff)s: paired the next games", playoff=division.title)
    return edit_in_room(division, actor, summary, pair)


def update(division: Division, actor: Actor, function: Callable[[Bracket], Bracket]) -> None:
    """Change the settings of a division's playoff. Unplayed games that lose their place go."""

    def changed(main: Snapshot) -> Snapshot:
        now, bracket = playoff_of(main)
        reported = load_reported(division.event.divisions.get(source=division))
        new = playoff.without_strays(replace(now, bracket=function(bracket)))
        if lost := playoff.played_and_lost(now, new, reported):
            message = _("Not saved: that leaves no place for a game that was played (%(game)s).")
            raise Refusal(message % {"game": lost})
        return with_playoff(main, new)

    summary = phrase("Changed the settings of the playoff of division %(name)s", name=division.name)
    edit(division, actor, summary, changed)


class Doubt(NamedTuple):
    playoff: Division
    names: list[str]  # of those whom the standings now seed, each with the seed
    version: str


def doubts(event: Event) -> list[Doubt]:
    found = []
    for row in event.divisions.exclude(source=None).select_related("source"):
        if row.source and seeding.seeds_in_doubt(main := load(row.source)):
            called, due = names_in(main), seeding.by_standings(main)
            names = {player.person: called[player.number] for player in main.players}
            seeds = [f"({seed})\xa0{names[person]}" for seed, person in enumerate(due, 1)]
            found.append(Doubt(row, seeds, digest(due)))
    return found


def keep_seeds(division: Division, actor: Actor) -> None:
    """The seeds of a division's playoff hold, whatever its standings now give."""

    def keep(main: Snapshot) -> Snapshot:
        (now, bracket), due = playoff_of(main), seeding.by_standings(main)
        actor.expect(digest(due), _("Not saved: the standings have just changed. Look again."))
        return with_playoff(main, replace(now, bracket=replace(bracket, kept=due)))

    summary = phrase("Kept the seeds of the playoff of division %(name)s", name=division.name)
    edit(division, actor, summary, keep)
