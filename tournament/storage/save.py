"""From snapshots to the database: only what differs is written, through the change log."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.dispatch import Signal

from rackside.base.changes import Actor, Log, change
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import to_json
from tournament.core.invariants import validate, validate_seeds
from tournament.core.playoff import with_playoff
from tournament.core.posted import after_rule_change
from tournament.core.seeding import following, people
from tournament.core.snapshot import Snapshot
from tournament.models import Division
from tournament.pairing import playoff, schedule, tables
from tournament.storage.load import load, load_others, load_reported
from tournament.storage.rows import save_players, save_rounds

round_published = Signal()  # sent with the division it is `of`, once it is safe on disk


def edit(
    division: Division, actor: Actor, summary: Phrase, function: Callable[[Snapshot], Snapshot]
) -> Snapshot:
    """Store what `function` makes of the division, as one change."""
    with change(division.event.space, actor, summary) as log:
        old = load(division)
        return save(log, division, old, function(old))


def edit_in_room(
    division: Division, actor: Actor, summary: Phrase, function: Callable[[Snapshot], Snapshot]
) -> Snapshot:
    """As `edit`, for a function that seats games and so must see the other divisions."""
    return edit(
        division, actor, summary, lambda old: function(replace(old, others=load_others(division)))
    )


def as_stored(
    division: Division, old: Snapshot, new: Snapshot, *, previewed: bool = False
) -> Snapshot:
    """`new` under the rules that hold on every path.

    It is valid, no posted start changes with the rule, no game is seated into a clash, and a
    schedule that is under way does not move. A playoff follows its division and its own results,
    but loses no game that matters unless the change is `previewed`.
    """
    new = _settled(division, old, new, previewed, lambda: load_others(division))
    if not (old.playoff and new.playoff):
        return new
    followed = following(old, new, new.playoff)
    if not _differ(old.playoff, followed):
        return new
    # The playoff is seated round the games that its division is about to have.
    row, main = _playoff_of(division), with_playoff(new, followed)
    others = tuple(main if each.name == old.name else each for each in load_others(row))
    return with_playoff(new, _settled(row, old.playoff, followed, previewed, lambda: others))


def _settled(
    division: Division,
    old: Snapshot,
    new: Snapshot,
    previewed: bool,
    others: Callable[[], tuple[Snapshot, ...]],
) -> Snapshot:
    if new.bracket and old.players:
        validate_seeds(new)
        new = playoff.without_strays(new) if previewed else new
        new = playoff.without_needless(old, new, load_reported(division))
        if new.bracket and new.bracket.automatic and playoff.due(new):
            new = playoff.pair_next(replace(new, others=others()))
    validate(new, since=old)
    new = after_rule_change(old, new)
    if not old.players:  # an import stays as its file has it
        return new
    if tables.newly_seated(old, new):
        new = tables.settled(old, new, others())
    return new if new.bracket else schedule.held(old, new)


def _differ(old: Snapshot, new: Snapshot) -> bool:
    return old != new or people(old) != people(new)


def _playoff_of(division: Division) -> Division:
    return division.event.divisions.get(source=division)


def save(log: Log, division: Division, old: Snapshot, new: Snapshot) -> Snapshot:
    """Store `new`, given that `old` was loaded inside this same change. Returns what is stored.

    A new list of tables, or a fixed table, moves the drafts of every division.
    """
    new = write(log, division, old, new)
    imported = new.rounds and not old.players
    if imported or not tables.wishes_differ(old, new):
        return new
    stored = {each: load(each) for each in division.event.divisions.all()}
    lists = [(old if each == division else now).plan.tables for each, now in stored.items()]
    seated = dict(zip(stored, tables.drafts_reseated(list(stored.values()), lists), strict=True))
    for each, now in stored.items():
        save_rounds(log, each, now, seated[each])
    return seated[division]


def write(log: Log, division: Division, old: Snapshot, new: Snapshot) -> Snapshot:
    """As `save`, but it stores just what `as_stored` gives."""
    new = as_stored(division, old, new)
    if old.playoff and new.playoff and _differ(old.playoff, new.playoff):
        _store(log, _playoff_of(division), old.playoff, new.playoff)
    _store(log, division, old, new)
    return new


def _store(log: Log, division: Division, old: Snapshot, new: Snapshot) -> None:
    if old.bracket and old.players and people(old) != people(new):
        # Seeds cannot trade entries one by one: a person has only one in a division.
        save_rounds(log, division, old, old.after(0))
        log.delete(*division.entries.all())
        old = replace(old, players=(), rounds=())
    # What is stored may still hold a number that loading left out, and that a newcomer now takes.
    if settings_of(new) != settings_of(old) or new.by_number.keys() - old.by_number.keys():
        log.update(division, **settings_of(new))
    if new.players is not old.players:
        save_players(log, division, old, new)
    if new.rounds is not old.rounds:
        save_rounds(log, division, old, new)
    if gone := old.by_number.keys() - new.by_number.keys():
        log.delete(*division.entries.filter(number__in=gone))
    if left := {*people(old)} - {*people(new)}:
        log.delete(*division.event.people.filter(identity__in=left, entries=None))
    if len(new.public.rounds) > len(old.public.rounds):
        transaction.on_commit(lambda: round_published.send(Division, of=division), robust=True)


def settings_of(snapshot: Snapshot) -> dict[str, object]:
    names = ("name", "length", "caps", "rating_system", "plan", "prize_list", "ranking", "bracket")
    return {name: to_json(getattr(snapshot, name)) for name in (*names, "playoff_size")}
