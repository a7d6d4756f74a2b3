"""From snapshots to the database: only what differs is written, through the change log."""

from collections.abc import Callable

from django.db import transaction
from django.dispatch import Signal

from rackside.base.changes import Actor, Log, change
from rackside.base.plain import limits
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import to_json
from tournament.core.invariants import validate
from tournament.core.snapshot import Game, Player, Snapshot
from tournament.loading import load
from tournament.models import Division, Entry, Pairing, Person, Round, Seat

round_published = Signal()  # sent with `event`, once the change is safe on disk


def edit(
    division: Division, actor: Actor, summary: Phrase, function: Callable[[Snapshot], Snapshot]
) -> Snapshot:
    """Store what `function` makes of the division, as one change."""
    with change(division.event.space, actor, summary) as log:
        old = load(division)
        new = function(old)
        save(log, division, old, new)
    return new


def save(log: Log, division: Division, old: Snapshot, new: Snapshot) -> None:
    """Store `new`, given that `old` was loaded inside this same change."""
    validate(new, since=old)
    if settings_of(new) != settings_of(old):
        log.update(division, **settings_of(new))
    if new.players is not old.players:
        _save_players(log, division, old, new)
    if new.rounds is not old.rounds:
        _save_rounds(log, division, old, new)
    if gone := old.by_number.keys() - new.by_number.keys():
        log.delete(*division.entries.filter(number__in=gone))
        log.delete(*division.event.people.filter(entries=None))
    if len(new.public.rounds) > len(old.public.rounds):
        event = division.event
        transaction.on_commit(lambda: round_published.send(Division, event=event), robust=True)


def settings_of(division: Snapshot) -> dict[str, object]:
    names = ("name", "length", "caps", "rating_system", "plan", "prize_list")
    return {name: to_json(getattr(division, name)) for name in names}


def _save_players(log: Log, division: Division, old: Snapshot, new: Snapshot) -> None:
    changed = [player for player in new.players if player != old.by_number.get(player.number)]
    people = {person.identity: person for person in division.event.people.all()}
    newcomers = {
        player.person: Person(event=division.event, identity=player.person)
        for player in changed
        if player.person not in people
    }
    limits.check_count(players=len(people) + len(newcomers))
    people |= newcomers
    for player in changed:
        person = people[player.person]
        person.name, person.member, person.contact = player.name, player.member, player.contact
    log.create(*newcomers.values())
    log.replace(*(people[player.person] for player in changed if player.person not in newcomers))

    ids = dict(division.entries.values_list("number", "pk"))
    entries = [_entry(division, people[player.person], player) for player in changed]
    for entry in entries:
        entry.pk = ids.get(entry.number, entry.pk)
    log.replace(*(entry for entry in entries if entry.number in ids))
    log.create(*(entry for entry in entries if entry.number not in ids))


def _entry(division: Division, person: Person, player: Player) -> Entry:
    names = ("number", "rating", "group", "team", "career_games", "checked_in", "withdrawn")
    values = {name: getattr(player, name) for name in (*names, "missed_score", "table")}
    away, tags = to_json(player.away), to_json(player.tags)
    return Entry(division=division, person=person, away=away, tags=tags, **values)


def _save_rounds(log: Log, division: Division, old: Snapshot, new: Snapshot) -> None:
    same = {id(round_) for round_ in old.rounds} & {id(round_) for round_ in new.rounds}
    before, after = (
        {(r.number, g.id): g for r in snapshot.rounds if id(r) not in same for g in r.games}
        for snapshot in (old, new)
    )
    gone, added = before.keys() - after.keys(), [key for key in after if key not in before]
    changed = [key for key in after if key in before and after[key] != before[key]]
    reseated = [key for key in changed if after[key].players != before[key].players]

    log.delete(*Seat.objects.filter(pairing__in=[pk for _number, pk in (*gone, *reseated)]))
    log.delete(*(Pairing(pk=pk) for _number, pk in gone))
    rounds = _round_ids(log, division, new, same)
    seated = {player for key in (*changed, *added) for player in after[key].players}
    entries = dict(division.entries.filter(number__in=seated).values_list("number", "pk"))
    log.replace(*(_pairing(after[key], rounds[key[0]], entries) for key in changed))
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
            notes=to_json(round_.notes),
        )
        for round_ in new.rounds
        if id(round_) not in same
    ]
    for row in rows:
        row.pk = ids.get(row.number, row.pk)
    log.replace(*(row for row in rows if row.number in ids))
    log.create(*(row for row in rows if row.number not in ids))
    return {row.number: row.pk for row in rows}


def _pairing(game: Game, round_: str, entries: dict[int, str]) -> Pairing:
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
        started=game.started,
        source=game.source,
        racks=game.racks and to_json(game.racks),
        record_id=game.record,
        reasons=to_json(game.reasons) if game.reasons else None,
    )
