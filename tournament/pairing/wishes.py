"""What a round does not do that the director asked for. It is derived, so it is never stale."""

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.text import name_list
from tournament.core.snapshot import Snapshot
from tournament.pairing import constraints, gibson, table_notes
from tournament.pairing.failure import Failure
from tournament.pairing.race import has_race
from tournament.pairing.schedule import entry_of
from tournament.pairing.systems import SYSTEMS


def unmet(snapshot: Snapshot, number: int) -> tuple[Phrase, ...]:
    return tuple(each.note for each in failures(snapshot, number))


def failures(snapshot: Snapshot, number: int, told: set[str] | None = None) -> tuple[Failure, ...]:
    """Wishes not met, Gibsons who meet contenders, and tables with two games.

    Calls that share a set `told` name each pair of games at one table only once.
    """
    round_ = snapshot.round(number)
    # A round that was paired by hand, or by another system, still answers to the schedule.
    keys = [round_.system, entry_of(snapshot, number).system if has_race(snapshot) else ""]
    closing = any(SYSTEMS[key].closing for key in keys if key in SYSTEMS)
    return (
        *constraints.unmet(snapshot, round_),
        *(gibson.warnings(snapshot, round_) if closing else ()),
        *table_notes.unmet(snapshot, round_),
        *table_notes.clashes(snapshot, number, set() if told is None else told),
    )


def left_unpaired(snapshot: Snapshot, number: int) -> list[Phrase]:
    paired = snapshot.round(number).by_player
    names = name_list(
        p.name for p in snapshot.players if p.plays_in(number) and p.number not in paired
    )
    note = phrase("These players have no game or bye in this round: %(names)s.", names=names)
    return [note] if names else []
