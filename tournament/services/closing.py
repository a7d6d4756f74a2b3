"""What is left to do when an event is over, and the file that its federation takes."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.core.cache import cache
from django.utils.translation import get_language

from games.rules.profiles import PROFILES, Profile
from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import digest
from tournament.core.ratings.systems import NONE, RATING_SYSTEMS
from tournament.core.snapshot import Snapshot
from tournament.formats.naspa import missing_ids
from tournament.formats.spellings import SpellingsNeeded
from tournament.formats.written import some
from tournament.models import Division, Event
from tournament.services.backups import backups_of, changes_since, event_version
from tournament.services.check import event_findings
from tournament.services.desk import Day, Step
from tournament.services.exports import Export, Format, format_of
from tournament.services.words import word_claims
from tournament.storage.prizegiving import prizegiving, words_in_doubt

NASPA_FILE, WESPA_FILE, RESULTS_SHEET, WORKBOOK = ".txt", ".tou", ".csv", ".xlsx"
BY_RULES = {PROFILES["naspa"].name: NASPA_FILE, PROFILES["wespa"].name: WESPA_FILE}
KEPT = 600  # seconds. The desk asks again every few, and a large event's files take a while.


def suffix_for(rules: Profile, system: str) -> str:
    """A rating system that was chosen says who rates a division. Otherwise its rules do."""
    if system in (Snapshot.rating_system, NONE) or system not in RATING_SYSTEMS:
        return BY_RULES.get(rules.name, WORKBOOK)
    if system.startswith(("naspa", "nsa2008")):
        return NASPA_FILE
    # No other federation's own file is known.
    return WESPA_FILE if "wespa" in (system, rules.name.lower()) else RESULTS_SHEET


class Readiness(NamedTuple):
    refusal: str = ""
    unspelled: str = ""  # the names that it cannot hold
    no_ids: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class LastFile:
    """The file of the divisions that go to one federation."""

    event: Event
    kind: Format
    divisions: list[Division]

    @cached_property
    def export(self) -> Export:
        return Export(self.event, among=frozenset(each.name for each in self.divisions))

    @property
    def is_submission(self) -> bool:
        return self.kind.suffix in (NASPA_FILE, WESPA_FILE)

    @cached_property
    def readiness(self) -> Readiness:
        if not self.is_submission:
            return Readiness()
        key = digest(self.event.space.revision, self.kind.suffix, get_language())
        return cache.get_or_set(f"last-file:{key}", self._readiness, KEPT) or Readiness()

    def _readiness(self) -> Readiness:
        for_naspa = self.kind.suffix == NASPA_FILE
        no_ids = missing_ids(self.export.tournament) if for_naspa else ""
        unspelled = some(each.label for each in self.kind.unspelled(self.export))
        try:
            notes = self.kind.write(self.export).losses
        except SpellingsNeeded:
            notes = []
        except Refusal as refusal:
            return Readiness(str(refusal), unspelled, no_ids)
        return Readiness("", unspelled, no_ids, tuple(note for note in notes if note != no_ids))


@dataclass(frozen=True)
class Closing:
    event: Event
    day: Day

    @cached_property
    def to_play(self) -> list[Division]:
        """Those that are not over. With an open number of rounds, any may be the last."""
        return [
            each.division
            for each in self.day.divisions
            if (now := each.snapshot).players
            if now.playoff_to_come
            or (each.step is not Step.FINISH and (now.length or now.bracket or not now.current))
        ]

    @property
    def all_in(self) -> bool:
        return not (self.to_play or self.day.out) and any(d.games for d in self.day.mains)

    @cached_property
    def findings(self) -> int:
        return sum(map(len, event_findings(self.event).values()))

    @cached_property
    def with_prizes(self) -> list[Division]:
        return [each.division for each in self.day.mains if each.snapshot.prize_list.prizes]

    @cached_property
    def words_to_settle(self) -> bool:
        """Whether a word that is claimed or unchecked could still change a winner."""
        doubts = (words_in_doubt(prizegiving(division)) for division in self.with_prizes)
        return bool(self.with_prizes and (word_claims(self.event) or any(doubts)))

    @property
    def prizes_settled(self) -> bool:
        return self.all_in and not self.words_to_settle

    @cached_property
    def backed_up(self) -> bool:
        """Whether the newest backup has every change."""
        if not (made := backups_of(self.event)):
            return False
        key = f"backed-up:{digest(event_version(self.event), made[0].path.name)}"
        try:
            return not cache.get_or_set(key, lambda: len(changes_since(self.event, made[0])), KEPT)
        except (Refusal, OSError):  # it is damaged, or has just been dropped
            return False

    @cached_property
    def files(self) -> list[LastFile]:
        groups, rules = defaultdict(list), self.event.profile
        for each in self.day.mains:
            if each.snapshot.players:
                groups[suffix_for(rules, each.snapshot.rating_system)].append(each.division)
        return [LastFile(self.event, format_of(suffix), rows) for suffix, rows in groups.items()]
