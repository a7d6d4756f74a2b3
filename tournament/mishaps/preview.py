"""What a mishap would do: the difference between two snapshots, and what follows from it."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from rackside.base.plain.i18n import Phrase
from rackside.base.plain.i18n import gettext as _
from tournament.core.check import findings
from tournament.core.namesakes import distinct_names
from tournament.core.overview import Overview
from tournament.core.playoff import game_title
from tournament.core.results import names
from tournament.core.seeding import by_standings, seeds_in_doubt
from tournament.core.snapshot import Player, Snapshot
from tournament.core.starts import StartDecision, Starts
from tournament.mishaps import playoff_facts
from tournament.mishaps.descriptions import (
    Difference,
    difference,
    facts,
    missed_facts,
    round_fact,
    row_fact,
    schedule_facts,
)
from tournament.pairing import wishes
from tournament.pairing.schedule import on_offer, proposed
from tournament.pairing.tables import newly_seated


def differences(old: Snapshot, new: Snapshot) -> list[Difference]:
    """All that would be written. A director confirms exactly this."""
    if old.bracket or new.bracket:
        return playoff_facts.differences(old, new)
    called = distinct_names((old.by_number | new.by_number).values())
    found = difference(_("Division %(name)s") % {"name": new.name}, *map(_length_facts, (old, new)))
    first = min(len(old.rounds), len(new.rounds)) + 1
    found += difference(_("Schedule"), schedule_facts(old, first), schedule_facts(new, first))
    for number, name in called.items():
        before, after = old.by_number.get(number), new.by_number.get(number)
        if before != after:
            found += difference(name, _player_facts(old, before), _player_facts(new, after))
    return [*found, *_round_differences(old, new, called)]


def _length_facts(snapshot: Snapshot) -> list[str]:
    return facts({"length": snapshot.length or _("not fixed")})


def _player_facts(snapshot: Snapshot, player: Player | None) -> list[str]:
    if player is None:
        return [_("Not in division %(name)s") % {"name": snapshot.name}]
    details = {name: value for name, value in vars(player).items() if name != "name"}
    return [*facts(details), *missed_facts(snapshot, player)]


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


def _round_facts(snapshot: Snapshot, number: int, called: dict[int, str]) -> list[str]:
    if number > len(snapshot.rounds):
        return [_("Not paired")]
    round_ = snapshot.round(number)
    return [round_fact(round_.published), *(row_fact(game, called) for game in round_.games)]


def cautions(old: Snapshot, new: Snapshot, *, club: bool = False) -> list[str]:
    """Records set loose, wishes newly unmet, what the check would newly find, a new proposal."""
    known = set(findings(old, club=club))
    found = (str(finding.text) for finding in findings(new, club=club) if finding not in known)
    return [
        *playoff_facts.results_lost(old, new),
        *_records_set_loose(old, new),
        *_wishes_lost(old, new),
        *found,
        *_proposal(old, new),
        *_seeds_upset(old, new),
    ]


def _seeds_upset(old: Snapshot, new: Snapshot) -> Iterator[str]:
    if seeds_in_doubt(new) and by_standings(old) != by_standings(new):
        yield _(
            "The standings would no longer give the seeds of the playoff. The desk will then ask "
            "whether to seed it again or to keep them."
        )


def _wishes_lost(old: Snapshot, new: Snapshot) -> Iterator[str]:
    """All that are unmet in a round that gets new games, and in any other those newly unmet."""
    paired = {each.round for each in newly_seated(old, new)}
    for round_, was in zip_longest(new.rounds, old.rounds[: len(new.rounds)]):
        number = round_.number
        notes = wishes.unmet(new, number) if round_.open_games or round_ != was else ()
        known = wishes.unmet(old, number) if notes and was and number not in paired else ()
        for note in notes:
            if note not in known:
                told = _("Round %(round)d: %(note)s") % {"round": number, "note": note}
                yield str(note) if new.bracket else told


def _proposal(old: Snapshot, new: Snapshot) -> Iterator[str]:
    fresh = on_offer(new)
    if fresh and proposed(old) != proposed(new):
        yield _(
            "The schedule stays as it is. The desk will offer this one in its place: %(stages)s."
        ) % {"stages": "; ".join(schedule_facts(fresh))}


def start_changes(old: Snapshot, new: Snapshot) -> list[str]:
    """Games that stay, and get another starter by the rule. They shift as other results come in."""
    before, after = Starts(old).calls, Starts(new).calls
    started = {game.id: game.started for _number, game in old.games()}
    called = distinct_names(new.players)
    return [
        _start_change(
            game_title(new, number, game),
            [called[p] for p in after[game.id].order(game)],
            after[game.id],
        )
        for number, game in new.games()
        if game.id in before
        and game.started is started[game.id]
        and after[game.id].start is not before[game.id].start
    ]


def _start_change(title: Phrase, players: list[str], call: StartDecision) -> str:
    values = {"game": title, "a": players[0], "b": players[1], "reason": call.reason}
    if call.known:
        return _("%(game)s: %(a)s starts against %(b)s (%(reason)s).") % values
    return _("%(game)s: %(a)s against %(b)s has no starter yet (%(reason)s).") % values


def consequences(old: Snapshot, new: Snapshot, view: type[Overview] = Overview) -> list[str]:
    """What follows for ranks in `view`. It shifts as other results come in."""
    begun = all(any(game.played for _number, game in side.games()) for side in (old, new))
    begun = begun and not (old.bracket or new.bracket)  # a playoff's places are its division's
    return list(_rank_changes(view(old), view(new))) if begun else []


def _records_set_loose(old: Snapshot, new: Snapshot) -> Iterator[str]:
    kept = {game.record for _number, game in new.games()}
    for _number, game in old.games():
        if game.record and game.record not in kept:
            a, b = names(old, game)
            yield _(
                "The recorded game of %(a)s and %(b)s is kept for the staff, but leaves the public "
                "pages."
            ) % {"a": a, "b": b}


def _rank_changes(old: Overview, new: Overview) -> Iterator[str]:
    text = _("%(name)s goes from place %(was)d to place %(now)d.")
    if new.snapshot.playoff:  # the top places are its to give
        text = _("%(name)s goes from %(was)d to %(now)d in the standings.")
    before = {row.player.number: row.rank for row in old.standings}
    for row in new.standings:
        was = before.get(row.player.number, row.rank)
        if was != row.rank:
            values = {"name": new.names[row.player.number], "was": was, "now": row.rank}
            yield text % values
