"""Why two players meet, in a few words that are true of the results as they stand now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.rounding import halves
from tournament.core.plan import FixedPairing
from tournament.core.round_sheet import RoundSheetRow
from tournament.core.snapshot import Kind, Round, Snapshot
from tournament.pairing import gibson, reasons
from tournament.pairing.field import Field
from tournament.pairing.race import Race, has_race
from tournament.pairing.review import field_before
from tournament.pairing.systems import SYSTEMS

_MEETINGS = {1: phrase("second meeting"), 2: phrase("third meeting")}


def explain(snapshot: Snapshot, lines: Sequence[RoundSheetRow]) -> list[tuple[Phrase, ...]]:
    """For each line of one round. Figures come in the order of the line's players."""
    if not lines:
        return []
    explainer = _Explainer(snapshot, snapshot.round(lines[0].round))
    return [tuple(explainer.reasons(line)) for line in lines]


@dataclass(frozen=True)
class _Explainer:
    snapshot: Snapshot
    round: Round

    @cached_property
    def field(self) -> Field:
        system = SYSTEMS.get(self.round.system)
        field = field_before(self.snapshot, self.round.number)
        lag = any(reasons.LAGGED in game.reasons for game in self.round.games)
        by_rating = bool(system and system.build_costs and not system.needs_standings)
        return replace(field, entry=replace(field.entry, lag=int(lag)), by_rating=by_rating)

    @cached_property
    def race(self) -> Race | None:
        system = SYSTEMS.get(self.round.system)
        closing = system and system.closing and has_race(self.snapshot)
        return gibson.race_into(self.snapshot, self.round) if closing else None

    def reasons(self, line: RoundSheetRow) -> Iterator[Phrase]:
        """How they came to be paired, then what is unusual about it."""
        if not line.game.reasons or line.game.kind not in (Kind.GAME, Kind.BYE):
            return
        places = [self.field.place[player.number] for player in line.players]
        yield from self._lead(line) or self._from_standings(*places)
        if len(places) == 1 and (had := int(self.field.byes[places[0]])):
            yield phrase("earlier byes and forfeits: %(count)d", count=had)
        if len(places) == 2 and (met := int(self.field.met[tuple(places)])):
            yield _MEETINGS.get(met) or phrase("meeting number %(count)d", count=met + 1)

    def _lead(self, line: RoundSheetRow) -> list[Phrase]:
        stored, players = line.game.reasons[0], line.game.players
        if stored == reasons.FIXED:
            wishes = (FixedPairing(line.round, *order) for order in (players, players[::-1]))
            if any(wish in self.snapshot.plan.fixed for wish in wishes):
                return [stored]
        elif stored in reasons.SHOWN - {reasons.FLIGHT_LEADERS}:
            return [stored]
        if self.race is None or players[0] not in self.race.place:
            return []
        places = [self.race.place[player] for player in players]
        if clinched := gibson.clinch_reason(self.race, places):
            return list(filter(None, [clinched, self.race.foresight.reason]))
        # Older rounds hold the claim itself in place of the marker.
        if stored == reasons.RIVALS or stored.text.startswith("both can still"):
            return list(filter(None, [gibson.rivalry_reason(self.race, places)]))
        return [stored] if stored == reasons.FLIGHT_LEADERS else []

    def _from_standings(self, i: int, j: int | None = None) -> Iterator[Phrase]:
        field, system = self.field, SYSTEMS.get(self.round.system)
        if j is None:
            yield _bye(field, i)
        else:
            yield (system and system.describe(field, i, j)) or _records(field, i, j)
        if field.entry.lag and not field.by_rating and field.number > 1:
            used = len(field.source.rounds)
            after = phrase("by the standings after round %(round)d", round=used)
            yield after if used else phrase("by the order before round 1")


def _records(field: Field, i: int, j: int) -> Phrase:
    if not field.begun:
        return phrase("seeds %(a)d and %(b)d", a=i + 1, b=j + 1)
    own, other = (halves(field.rows[place].wins) for place in (i, j))
    if own == other:
        return phrase("level on wins, %(wins)s each", wins=own)
    return phrase("from different win groups, %(a)s and %(b)s", a=own, b=other)


def _bye(field: Field, i: int) -> Phrase:
    if field.byes[i] > field.byes.min():
        return phrase("left without an opponent")
    if (field.byes[i + 1 :] == field.byes[i]).any():
        return phrase("among those with the fewest byes")
    if field.by_rating:
        return phrase("lowest rated of those with the fewest byes")
    return phrase("lowest of those with the fewest byes")
