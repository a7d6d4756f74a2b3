"""An archive's main divisions as snapshots, with no database, for a preview."""

from collections import defaultdict
from operator import attrgetter
from typing import Any

from rackside.base.models import RandomIdModel
from rackside.base.plain.values import from_json
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.models import Division, Entry, Event, Pairing, Person, Round
from tournament.storage.load import PERSON_COLUMNS, game_of, snapshot_of

Tables = dict[type[RandomIdModel], list[Any]]


def tournament_of(tables: Tables) -> Tournament:
    """`tables` are as `ArchiveImport` has checked them."""
    (event,), people = tables[Event], {person.pk: person for person in tables[Person]}
    numbers = {entry.pk: entry.number for entry in tables[Entry]}
    players, rounds, games = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry in sorted(tables[Entry], key=attrgetter("number")):
        person = people[entry.person_id]
        details = {name: getattr(person, name) for name in PERSON_COLUMNS}
        values = vars(entry) | details | {"person": person.identity}
        players[entry.division_id].append(from_json(Player, values))
    for round_ in sorted(tables[Round], key=attrgetter("number")):
        rounds[round_.division_id].append(round_)
    for pairing in tables[Pairing]:
        games[pairing.round_id].append(game_of(pairing.pk, dict(vars(pairing)), numbers))

    def snapshot(division: Division) -> Snapshot:
        division.event = event
        return snapshot_of(division, players[division.pk], rounds[division.pk], games)

    main = sorted((d for d in tables[Division] if not d.source_id), key=attrgetter("position"))
    return Tournament(event.name, tuple(map(snapshot, main)))
