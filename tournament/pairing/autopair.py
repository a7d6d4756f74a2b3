"""tsh's `autopair` lines as a schedule."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rackside.base.plain import limits
from tournament.core.plan import ScheduleEntry

# Each command's system, and what its numbers mean. `source` is the round of the standings.
_COMMANDS = {
    name: (system, meanings.split())
    for names, system, meanings in (
        ("ns newswiss", "swiss", "repeats source"),
        ("koth", "koth", "repeats source"),
        ("fp factorpair", "factor", "size repeats source"),
        ("cp chewpair", "chew", "source"),
        ("rp randompair", "random", "repeats unused"),
        ("if initfontes", "quartiles", "unused"),
        ("rr roundrobin", "round-robin", "unused"),
        ("trr teamroundrobin", "team-round-robin", "unused"),
    )
    for name in names.split()
}


def entry_from_autopair(words: Sequence[str]) -> ScheduleEntry | None:
    """From the words after `autopair DIVISION`, as in `3 4 ns 0 3 A`; None if it does not map."""
    if len(words) < 3 or words[2].lower() not in _COMMANDS:
        return None
    system, meanings = _COMMANDS[words[2].lower()]
    given = [words[1], *words[3:-1]]  # the last word is the division again
    if not all(word.isdecimal() and len(word) < 4 for word in given):
        return None
    first, *numbers = map(int, given)
    values = dict(zip(meanings, numbers, strict=False))
    lag = first - 1 - values.get("source", first - 1)
    if not 0 < first <= limits.ROUNDS or lag not in (0, 1):
        return None
    return ScheduleEntry(first, system, lag, values.get("repeats"), values.get("size") or None)


def joined(entries: Iterable[ScheduleEntry]) -> tuple[ScheduleEntry, ...]:
    """In round order, without those that only carry on the stage before."""
    schedule: list[ScheduleEntry] = []
    for first, entry in sorted({entry.first: entry for entry in entries}.items()):
        if not schedule or replace(schedule[-1], first=first) != entry:
            schedule.append(entry)
    return tuple(schedule)
