"""What a mishap would do: the difference between two snapshots, and what follows from it."""

from collections.abc import Iterator
from itertools import groupby

from rackside.base.plain.i18n import gettext as _
from tournament.core.check import findings
from tournament.core.overview import distinct_names
from tournament.core.prizes import awards
from tournament.core.results import names
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import standings
from tournament.day.facts import Difference, difference, facts, round_fact, row_fact


def differences(old: Snapshot, new: Snapshot) -> list[Difference]:
    """All that would be written. A director confirms exactly this."""
    called = distinct_names((old.by_number | new.by_number).values())
    found = difference(_("Division %(name)s") % {"name": new.name}, *map(_length_facts, (old, new)))
    for number, name in called.items():
        before, after = old.by_number.get(number), new.by_number.get(number)
        if before != after:
            found += difference(name, _player_facts(old, before), _player_facts(new, after))
    return [*found, *_round_differences(old, new, called)]


def _length_facts(division: Snapshot) -> list[str]:
    return facts({"length": division.length or _("not fixed")})


def _player_facts(division: Snapshot, player: Player | None) -> list[str]:
    if player is None:
        return [_("Not in division %(name)s") % {"name": division.name}]
    return facts({name: value for name, value in vars(player).items() if name != "name"})


def _round_differences(
    old: Snapshot, new: Snapshot, called: dict[int, str]
) -> Iterator[Difference]:
    """A run of rounds that change alike is told once."""

    def changes(number: int) -> list[Difference]:
        if old.rounds[number - 1 : number] == new.rounds[number - 1 : number]:
            return []
        return difference("", *(_round_facts(side, number, called) for side in (old, new)))

    numbers = range(1, max(len(old.rounds), len(new.rounds)) + 1)
    for changed, run in groupby(numbers, changes):
        first, *others = run
        if others:
            subject = _("Rounds %(first)d to %(last)d") % {"first": first, "last": others[-1]}
        else:
            subject = _("Round %(round)d") % {"round": first}
        yield from (change._replace(subject=subject) for change in changed)


def _round_facts(division: Snapshot, number: int, called: dict[int, str]) -> list[str]:
    if number > len(division.rounds):
        return [_("Not paired")]
    round_ = division.round(number)
    return [round_fact(round_.published), *(row_fact(game, called) for game in round_.games)]


def cautions(old: Snapshot, new: Snapshot) -> list[str]:
    """Recorded games that lose their pairing, and what the check would newly find."""
    known = set(findings(old))
    found = (str(finding.text) for finding in findings(new) if finding not in known)
    return [*_records_set_loose(old, new), *found]


def consequences(old: Snapshot, new: Snapshot) -> list[str]:
    """What follows for prizes and ranks. It shifts as other results come in."""
    begun = all(any(game.played for _number, game in side.games()) for side in (old, new))
    return [*_prize_changes(old, new), *_rank_changes(old, new)] if begun else []


def _records_set_loose(old: Snapshot, new: Snapshot) -> Iterator[str]:
    kept = {game.record for _number, game in new.games()}
    for _number, game in old.games():
        if game.record and game.record not in kept:
            a, b = names(old, game)
            yield _(
                "The recorded game of %(a)s and %(b)s is kept, but no longer counts in the event."
            ) % {"a": a, "b": b}


def _prize_changes(old: Snapshot, new: Snapshot) -> Iterator[str]:
    before, after = _winners(old), _winners(new)
    for position, prize in enumerate(new.prize_list.prizes):
        if before[position] != after[position]:
            yield _("%(prize)s would go to %(now)s, not to %(was)s.") % {
                "prize": prize.title,
                "was": before[position] or _("nobody"),
                "now": after[position] or _("nobody"),
            }


def _winners(division: Snapshot) -> dict[int, str]:
    return {
        position: ", ".join(sorted(share.winner.name for share in award.shares))
        for award in awards(division)
        for position in award.prizes
    }


def _rank_changes(old: Snapshot, new: Snapshot) -> Iterator[str]:
    before = {row.player.number: row.rank for row in standings(old)}
    for row in standings(new):
        was = before.get(row.player.number, row.rank)
        if was != row.rank:
            values = {"name": row.player.name, "was": was, "now": row.rank}
            yield _("%(name)s goes from place %(was)d to place %(now)d.") % values
