"""A schedule as tsh's `autopair` lines, and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.text import fold
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Snapshot
from tournament.pairing.schedule import round_robin_length, spans

OPEN_ROUNDS = 10  # written beyond the last stage or round, where the length is open
# Each system's commands, and what their numbers mean. `source` is the round of the standings.
_SYSTEMS = {
    "swiss": ("ns newswiss", "repeats source"),
    "koth": ("koth", "repeats source"),
    "factor": ("fp factorpair", "size repeats source"),
    "chew": ("cp chewpair", "source"),
    "random": ("rp randompair", "repeats byes"),
    "quartiles": ("if initfontes", "rounds"),
    "round-robin": ("rr roundrobin", ""),
    "team-round-robin": ("trr teamroundrobin", ""),
}
_COMMANDS = {name: system for system, (names, _) in _SYSTEMS.items() for name in names.split()}
_FREE_REPEATS = ("koth", "factor")


def entry_from_autopair(words: Sequence[str]) -> ScheduleEntry | None:
    """From the words after `autopair DIVISION`, as in `3 4 ns 0 3 A`; None if it does not map."""
    if len(words) < 3 or not (system := _COMMANDS.get(words[2].lower())):
        return None
    given = [words[1], *words[3:-1]]  # the last word is the division again
    if not all(word.isdecimal() and len(word) < 4 for word in given):
        return None
    first, *numbers = map(int, given)
    values = dict(zip(_SYSTEMS[system][1].split(), numbers, strict=False))
    lag = first - 1 - values.get("source", first - 1)
    if not 0 < first <= limits.ROUNDS or lag not in (0, 1):
        return None
    return ScheduleEntry(first, system, lag, values.get("repeats"), values.get("size") or None)


def rounds_from_autopair(snapshot: Snapshot, words: Sequence[str]) -> list[ScheduleEntry]:
    """An entry for each round that the line pairs."""
    if not (entry := entry_from_autopair(words)):
        return []
    if entry.system in _FREE_REPEATS and (entry.repeats or 0) >= (snapshot.length or limits.ROUNDS):
        entry = replace(entry, repeats=None)
    count = max(int(words[3]), 1) if words[3:-1] else 1
    rounds = count if entry.system == "quartiles" else count * _cycle(snapshot, entry.system) or 1
    return [replace(entry, first=n) for n in range(entry.first, limits.ROUNDS + 1)[:rounds]]


def autopair_runs(snapshot: Snapshot) -> list[tuple[ScheduleEntry, range]]:
    """The rounds that each line is to pair. Those that tsh has no command for are in none."""
    stages, runs = spans(snapshot), []
    open_end = max(len(snapshot.rounds), stages[-1][0].first) + OPEN_ROUNDS
    end = snapshot.length or min(open_end, limits.ROUNDS)
    for entry, last in stages:
        rounds = range(entry.first, min(last or end, end) + 1)
        step = len(rounds) if entry.system == "quartiles" else _cycle(snapshot, entry.system) or 1
        in_groups = entry.system == "round-robin" and entry.size
        too_late = entry.system == "quartiles" and entry.first > 1
        if rounds and not (entry.system == "manual" or in_groups or too_late):
            runs += [
                (entry, rounds[at : at + step]) for at in range(0, len(rounds) - step + 1, step)
            ]
    return runs


def autopair_words(snapshot: Snapshot, entry: ScheduleEntry, rounds: range) -> list[str]:
    """Between the two mentions of the division. Chew stands in for a system that tsh lacks."""
    number, source = rounds[0], max(rounds[0] - 1 - entry.lag, 0)
    commands, meanings = _SYSTEMS.get(entry.system, _SYSTEMS["chew"])
    # tsh gives up where its limit cannot be kept, so allow what so many rounds make necessary.
    repeats = (number - 1) // round_robin_length(snapshot)
    if entry.system in _FREE_REPEATS:
        repeats = snapshot.length or limits.ROUNDS
    values = {
        "repeats": repeats if entry.repeats is None else entry.repeats,
        "size": entry.size or (snapshot.length - number + 1 if snapshot.length else 2),
        "source": source,
        "byes": source,
        "rounds": len(rounds),
    }
    numbers = (str(values[meaning]) for meaning in meanings.split())
    return [str(source), str(number), commands.split()[0], *numbers]


def _cycle(snapshot: Snapshot, system: str) -> int:
    """The rounds of a round robin; 0 for any other system."""
    if system != "team-round-robin":
        return round_robin_length(snapshot) if system == "round-robin" else 0
    teams = Counter(fold(p.team) or p.number for p in snapshot.players if not p.withdrawn)
    return max(len(teams) - 1 + len(teams) % 2, 1) * max(teams.values(), default=1)


def joined(entries: Iterable[ScheduleEntry]) -> tuple[ScheduleEntry, ...]:
    """In round order, without those that only carry on the stage before."""
    schedule: list[ScheduleEntry] = []
    for first, entry in sorted({entry.first: entry for entry in entries}.items()):
        if not schedule or replace(schedule[-1], first=first) != entry:
            schedule.append(entry)
    return tuple(schedule)
