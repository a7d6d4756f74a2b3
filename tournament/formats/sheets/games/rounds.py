"""Putting the lines of a sheet of results into rounds, and finding those that clash."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot, Start, in_table_order
from tournament.formats.cards import starter_first
from tournament.formats.questions import Option
from tournament.formats.reading import MOST_NOTES, Notes, Place, check_count
from tournament.formats.sheets.games.doubts import Doubt, Doubts
from tournament.formats.sheets.games.slips import Slip, change_once
from tournament.formats.written import some


class Entry(NamedTuple):
    slip: Slip
    players: tuple[int, ...]  # by number, in the order of the slip's names

    @property
    def result(self) -> frozenset[tuple[int, int | None]]:
        return frozenset(zip(self.players, self.slip.scores, strict=True))


def rounds_from(snapshot: Snapshot, entries: Sequence[Entry], notes: Notes) -> tuple[Round, ...]:
    by_round = _by_round(entries, notes)
    _note_gaps(by_round, notes)
    booked = {n: {p for entry in by_round[n] for p in entry.players} for n in by_round}
    rounds, repeats = [], list[Place]()
    for number, listed in by_round.items():
        kept = _without_clashes(snapshot, number, _once_each(listed, repeats), booked, notes)
        rounds.append(Round(number, in_table_order(_game(snapshot, entry) for entry in kept)))
    change_once(notes, repeats, _("This repeats another line, and counts once."))
    for player in snapshot.players if entries else ():
        if missed := [str(n) for n, players in booked.items() if player.number not in players]:
            text = _("%(name)s has no game in these rounds, which count for nothing: %(rounds)s.")
            place = entries[0].slip.place.whole_file
            notes.warn(place, text % {"name": player.name, "rounds": some(missed)})
    return tuple(rounds)


def _by_round(entries: Sequence[Entry], notes: Notes) -> dict[int, list[Entry]]:
    """Games with no number follow the rest, each as early as its players are free."""
    stages: dict[int | str | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        stages[entry.slip.stage].append(entry)
    rounds = {stage: listed for stage, listed in stages.items() if isinstance(stage, int)}
    for stage in (stage for stage in stages if isinstance(stage, str)):
        before, played = max(rounds, default=0), Counter[int]()
        for entry in _reported_once(stages[stage], notes):
            turn = max(played[player] for player in entry.players) + 1
            check_count(entry.slip.place, rounds=before + turn)
            rounds.setdefault(before + turn, []).append(entry)
            for player in entry.players:
                played[player] = turn
        if stage:
            text = _("“%(name)s” is not a number. Its games are in rounds %(first)d to %(last)d.")
        else:
            text = _(
                "No round is given. By their order, games are in rounds %(first)d to %(last)d."
            )
        values = {"name": stage, "first": before + 1, "last": max(rounds)}
        notes.change(stages[stage][0].slip.place, text % values)
    return {number: rounds.get(number, []) for number in range(1, max(rounds, default=0) + 1)}


def _reported_once(listed: list[Entry], notes: Notes) -> Iterator[Entry]:
    """With no round to tell them apart, a game that both players report would be two."""
    doubts, seen = Doubts(notes), dict[object, Entry]()
    options = Option("once", _("One game")), Option("twice", _("Two games"))
    for entry in listed:
        first = seen.setdefault(entry.result, entry)
        if first is not entry and entry.players[1:] and None not in entry.slip.scores:
            text = _("Line %(line)d has the same players and scores. Is it one game, or two?")
            doubt = Doubt("repeat", text % {"line": first.slip.place.line}, options, "once")
            if doubts.ask(entry.slip.place, doubt) == "once":
                continue
        yield entry
    doubts.name_lines()
    if len(seen) * 4 <= len(listed) * 3:  # many games are reported twice
        _note_unmatched(listed, notes)


def _note_unmatched(listed: list[Entry], notes: Notes) -> None:
    reports, firsts = Counter(entry.result for entry in listed), dict[object, Entry]()
    for entry in (entry for entry in listed if entry.players[1:] and reports[entry.result] == 1):
        if (first := firsts.setdefault(frozenset(entry.players), entry)) is not entry:
            text = _("Line %(line)d has these players with other scores. Both count as games.")
            notes.change(entry.slip.place, text % {"line": first.slip.place.line})


def _note_gaps(by_round: dict[int, list[Entry]], notes: Notes) -> None:
    """A slip such as 22 for 2 makes many empty rounds."""
    for number, listed in by_round.items():
        if listed and by_round.get(number - 1) == []:
            text = _("This is in round %(round)d, but the round before it has no games.")
            notes.change(listed[0].slip.place, text % {"round": number})


def _once_each(listed: list[Entry], repeats: list[Place]) -> Iterator[Entry]:
    """Of one round. A result takes the place of its game's pairing."""
    scored = {frozenset(e.players) for e in listed if e.slip.scores != (None, None)}
    seen = set()
    for entry in listed:
        paired = entry.slip.scores == (None, None) and frozenset(entry.players) in scored
        if paired or entry.result in seen:
            repeats.append(entry.slip.place)
        else:
            seen.add(entry.result)
            yield entry


def _without_clashes(
    snapshot: Snapshot,
    number: int,
    listed: Iterable[Entry],
    booked: dict[int, set[int]],
    notes: Notes,
) -> list[Entry]:
    """Of two games with a player in common, the one that would fit another round is left out."""
    seated: dict[int, Entry] = {}
    for entry in listed:
        for player in entry.players:
            if (other := seated.get(player)) is None:
                continue
            name = snapshot.by_number[player].name
            if _misplaced(name, number, entry, other, booked, notes) is entry:
                break
            for displaced in other.players:
                del seated[displaced]
        else:
            seated |= dict.fromkeys(entry.players, entry)
    return [entry for player, entry in seated.items() if player == entry.players[0]]


def _misplaced(
    name: str, number: int, new: Entry, old: Entry, booked: dict[int, set[int]], notes: Notes
) -> Entry:
    if len(notes.problems) > MOST_NOTES:
        return new
    fits = [(e, n) for e in (new, old) for n in booked if booked[n].isdisjoint(e.players)]
    entry, free = min(fits, key=lambda fit: abs(fit[1] - number), default=(new, None))
    other = old if entry is new else new
    values = {"name": name, "line": other.slip.place.line, "round": free}
    if free is None and set(new.players) == set(old.players):
        text = _("Line %(line)d has this game with other scores, and those are kept.")
    elif free is None:
        text = _("%(name)s has another game in this round, on line %(line)d.")
    else:
        text = _(
            "%(name)s has another game in this round, on line %(line)d, and none in round "
            "%(round)d. Should this one be in round %(round)d?"
        )
    notes.problem(entry.slip.place.in_round(number), text % values)
    return entry


def _game(snapshot: Snapshot, entry: Entry) -> PairingRow:
    slip = entry.slip
    if len(entry.players) == 1:
        rules = snapshot.profile
        forfeit = -rules.forfeit_spread if slip.lost else rules.forfeit_spread
        usual = {Kind.BYE: rules.bye_spread, Kind.FORFEIT: forfeit}.get(slip.kind or Kind.GAME, 0)
        spread = usual if slip.scores[0] is None else slip.scores[0]
        return PairingRow.alone(entry.players[0], spread, slip.kind)
    (a, b), (x, y) = entry.players, slip.scores
    start = Start.RULE if slip.start is Start.UNKNOWN and x is None else slip.start
    game = PairingRow(a, b, x, y, table=slip.table, assigned=start)
    return starter_first(game, start) if start is Start.B else game
