"""The check of a whole event."""

from collections.abc import Iterator

from rackside.base.plain.i18n import phrase
from tournament.core.check import Finding, Fix, findings
from tournament.core.room import together
from tournament.core.snapshot import Snapshot
from tournament.models import Division, Event
from tournament.pairing import wishes
from tournament.storage.load import load


def event_findings(event: Event) -> dict[Division, list[Finding]]:
    divisions = list(event.divisions.all())
    snapshots = together([load(division) for division in divisions])
    # A shared table is told under the later division, which is the likelier to have strayed.
    told: set[str] = set()
    unmet = [list(_unmet_wishes(snapshot, told)) for snapshot in reversed(snapshots)]
    return {
        division: [*wished, *findings(snapshot, club=event.club)]
        for division, snapshot, wished in zip(divisions, snapshots, reversed(unmet), strict=True)
    }


def _unmet_wishes(snapshot: Snapshot, told: set[str]) -> Iterator[Finding]:
    """Only of rounds with games still to play, since nothing can be done about the others."""
    for number in (round_.number for round_ in snapshot.public.rounds if round_.open_games):
        for note in wishes.unmet(snapshot, number, told):
            if snapshot.bracket:  # only its tables are anyone's choice
                yield Finding(note, Fix.TABLE, 0)
            else:
                text = phrase("Round %(round)d: %(note)s", round=number, note=str(note))
                yield Finding(text, Fix.PAIRING, 0, number)
