"""The rows of a division's players and rounds. Only what differs is written."""

from collections import defaultdict

from rackside.base.changes import Log
from rackside.base.plain import limits
from rackside.base.plain.values import new_id, to_json
from tournament.core.snapshot import PairingRow, Player, Snapshot
from tournament.models import Division, Entry, Pairing, Person, Report, Round, Seat, new_token
from tournament.storage.load import ENTRY_COLUMNS, PERSON_COLUMNS


def save_players(log: Log, division: Division, old: Snapshot, new: Snapshot) -> None:
    """Only the details that differ are written, so nothing that `old` lacked is overwritten."""
    pairs = [(old.by_number.get(player.number), player) for player in new.players]
    changed = [(was, now) for was, now in pairs if not was or vars(was) != vars(now)]
    stored = dict(division.event.people.values_list("identity", "pk"))
    newcomers = {now.person: now for _was, now in changed if now.person not in stored}
    limits.check_count(players=len(stored) + len(newcomers))
    stored |= {identity: new_id() for identity in newcomers}
    ids = defaultdict(new_id, division.entries.values_list("number", "pk"))

    def person(player: Player, details: Player | None, token: str = "") -> Person:
        values = {name: getattr(details, name, None) for name in PERSON_COLUMNS}
        pk = stored[player.person]
        return Person(id=pk, event=division.event, identity=player.person, token=token, **values)

    def entry(player: Player) -> Entry:
        return _entry(ids[player.number], division, stored[player.person], player)

    log.create(*(person(now, now, new_token()) for now in newcomers.values()))
    # An entry that passes to another person says nothing of what that person had.
    known = (
        (was if was and was.person == now.person else None, now)
        for was, now in changed
        if now.person not in newcomers
    )
    log.amend(*((person(now, was), person(now, now)) for was, now in known))
    log.amend(*((entry(was), entry(now)) for was, now in changed if was))
    log.create(*(entry(now) for was, now in changed if not was))


def _entry(pk: str, division: Division, person: str, player: Player) -> Entry:
    values = {name: getattr(player, name) for name in ENTRY_COLUMNS}
    lists = {name: to_json(value) for name, value in values.items() if isinstance(value, tuple)}
    return Entry(id=pk, division=division, person_id=person, **values | lists)


def save_rounds(log: Log, division: Division, old: Snapshot, new: Snapshot) -> None:
    same = {id(round_) for round_ in old.rounds} & {id(round_) for round_ in new.rounds}
    before, after = (
        {(r.number, g.id): g for r in snapshot.rounds if id(r) not in same for g in r.games}
        for snapshot in (old, new)
    )
    gone, added = before.keys() - after.keys(), [key for key in after if key not in before]
    changed = [key for key in after if key in before and after[key] != before[key]]
    reseated = [key for key in changed if after[key].players != before[key].players]

    # What the players reported before a game was cleared or reseated must not count again.
    reopened = [k[1] for k in changed if after[k].open and after[k].version != before[k].version]
    log.delete(*Report.objects.filter(pairing__in=reopened))
    log.delete(*Seat.objects.filter(pairing__in=[pk for _number, pk in (*gone, *reseated)]))
    log.delete(*(Pairing(pk=pk) for _number, pk in gone))
    rounds = _round_ids(log, division, new, same)
    seated = {player for key in (*changed, *added) for player in after[key].players}
    seated |= {player for key in reseated for player in before[key].players}
    entries = dict(division.entries.filter(number__in=seated).values_list("number", "pk"))
    versions = (
        (
            _pairing(before[key], rounds[key[0]], entries),
            _pairing(after[key], rounds[key[0]], entries),
        )
        for key in changed
    )
    log.amend(*versions)
    log.create(*(_pairing(after[key], rounds[key[0]], entries) for key in added))
    log.create(
        *(
            Seat(pairing_id=pk, round_id=rounds[number], entry_id=entries[player])
            for number, pk in (*reseated, *added)
            for player in after[number, pk].players
        )
    )
    if added:
        stored = Pairing.objects.filter(round__division__event=division.event)
        limits.check_count(games=stored.count())


def _round_ids(log: Log, division: Division, new: Snapshot, same: set[int]) -> dict[int, str]:
    """Bring the rounds' own rows up to date, and return their ids by number."""
    untouched = [round_.number for round_ in new.rounds if id(round_) in same]
    ids = dict(division.rounds.exclude(number__in=untouched).values_list("number", "pk"))
    log.delete(*(Round(pk=pk) for number, pk in ids.items() if number > len(new.rounds)))
    rows = [
        Round(
            division=division,
            number=round_.number,
            published=round_.published,
            system=round_.system,
            basis=round_.basis,
        )
        for round_ in new.rounds
        if id(round_) not in same
    ]
    for row in rows:
        row.pk = ids.get(row.number, row.pk)
    log.replace(*(row for row in rows if row.number in ids))
    log.create(*(row for row in rows if row.number not in ids))
    return {row.number: row.pk for row in rows}


def _pairing(game: PairingRow, round_: str, entries: dict[int, str]) -> Pairing:
    return Pairing(
        id=game.id,
        round_id=round_,
        a_id=entries[game.a],
        b_id=None if game.b is None else entries[game.b],
        score_a=game.score_a,
        score_b=game.score_b,
        kind=game.kind,
        table=game.table,
        assigned=game.assigned,
        drawn=game.drawn,
        started=game.started,
        source=game.source,
        racks=game.racks and to_json(game.racks),
        record_id=game.record,
        reasons=to_json(game.reasons) if game.reasons else None,
        words=[_without_verdict(word) for word in to_json(game.words)] or None,
    )


def _without_verdict(word: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in word.items() if name != "verdict"}
