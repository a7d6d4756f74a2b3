"""What pairs each round: tsh's `pairing_system`, `autopair` lines and Chew's options, both ways."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Snapshot
from tournament.formats.reading import Notes, quoted
from tournament.formats.tsh.config import Command, Config, Value
from tournament.pairing.autopair import autopair_runs, autopair_words, joined, rounds_from_autopair
from tournament.pairing.schedule import round_robin_length, schedule

Schedule = tuple[ScheduleEntry, ...]
SYSTEM = "pairing_system"
CHEW_OPTIONS = (
    "force_koth",
    "auto_koth_repeats",
    "no_initial_rr",
    "initial_random",
    "initial_schedule",
)
SIX_ROUNDS = ("guelph", "green")
_ONLY_IN_TSH = ("basd", "bracket", "nast", "none", *SIX_ROUNDS)


def pairing_system(config: Config, notes: Notes) -> str:
    """Empty where the config says nothing of pairing, which leaves the site to propose."""
    system = config.text(SYSTEM).lower()
    if config.on("manual_pairings"):
        return "manual"
    if system in _ONLY_IN_TSH:
        config.keep(SYSTEM)
        text = _("The pairing system “%(name)s” is not built in, so rounds are paired by hand.")
        notes.warn(config.place_of(SYSTEM), text % {"name": system})
    elif system not in ("", "auto", "chew", "manual"):
        text = _("tsh has no pairing system “%(name)s”, and takes it for “auto”.")
        notes.warn(config.place_of(SYSTEM), text % {"name": quoted(system)})
        return "auto"
    return system or ("chew" if any(map(config.peek, CHEW_OPTIONS)) else "")


def read_schedule(snapshot: Snapshot, system: str, config: Config, notes: Notes) -> Schedule:
    if system == "auto" and (lines := config.lines("autopair", snapshot.name)):
        return _from_lines(snapshot, lines, notes)
    if system in ("auto", "chew"):
        return _chew(snapshot, {name: config.number(name) or 0 for name in CHEW_OPTIONS})
    return (ScheduleEntry(1, "manual"),) if system else ()


def _from_lines(snapshot: Snapshot, lines: Sequence[Command], notes: Notes) -> Schedule:
    """A round with no line is paired by hand. With an open length, the last stage goes on."""
    rounds: dict[int, ScheduleEntry] = {}
    starts: dict[int, ScheduleEntry] = {}
    for place, words in lines:
        if entries := rounds_from_autopair(snapshot, words[1:]):
            rounds |= {entry.first: entry for entry in entries}
            starts[entries[0].first] = entries[0]
        else:
            notes.warn(place, _("This autopair line has no match here. Check the schedule."))
    numbers = range(1, (snapshot.length or max(rounds, default=1)) + 1)
    return joined(starts.get(n) or rounds.get(n) or ScheduleEntry(n, "manual") for n in numbers)


def _chew(snapshot: Snapshot, options: Mapping[str, int]) -> Schedule:
    length, cycle = snapshot.length or 0, round_robin_length(snapshot)
    opening, last = "quartiles", options["initial_schedule"]
    if cycle <= length and not options["no_initial_rr"]:
        opening, last = "round-robin", length - length % cycle
    elif options["initial_random"]:
        opening, last = "random", 1
    if 0 < len(snapshot.rounds) < last:  # tsh pairs an opening all at once, so it made none
        last = 0
    stages = [ScheduleEntry(1, opening), ScheduleEntry(last + 1, "chew")]
    if options["force_koth"] and length:
        first = max(length - options["force_koth"], last) + 1
        stages.append(ScheduleEntry(first, "koth", repeats=options["auto_koth_repeats"] or None))
    return joined(stage for stage in stages if stage.first <= (length or limits.ROUNDS))


def pairing_settings(divisions: Sequence[Snapshot], kept: Value | None) -> dict[str, Value]:
    """Chew's options where they say it all. `kept` is a system of tsh's that an import kept."""
    if options := _chew_options(divisions):
        return {SYSTEM: "chew", **options}
    if any(autopair_runs(division) for division in divisions):
        return {SYSTEM: "auto", "force_koth": 0}  # tsh takes the two together for an error
    return {SYSTEM: kept or "manual"}


def _chew_options(divisions: Sequence[Snapshot]) -> dict[str, int] | None:
    for model, no_round_robin in product(divisions, (0, 1)):
        first, *rest = stages = schedule(model)
        last, end = stages[-1], (model.length or 0) + 1
        opening = (rest[0].first if rest else end) - 1
        options = {
            "force_koth": max(end - last.first, 0) if last.system == "koth" else 0,
            "auto_koth_repeats": (last.repeats or 0) if last.system == "koth" else 0,
            "no_initial_rr": no_round_robin,
            "initial_random": int(first.system == "random"),
            "initial_schedule": opening if first.system == "quartiles" else 0,
        }
        if all(each.length and _chew(each, options) == schedule(each) for each in divisions):
            return options
    return None


def autopair_lines(name: str, snapshot: Snapshot) -> Iterator[str]:
    runs = autopair_runs(snapshot)
    if snapshot.length and not runs:  # with no line, even for a round past the last, Chew pairs
        runs = [(ScheduleEntry(1, "koth"), range(snapshot.length + 1, snapshot.length + 2))]
    for entry, rounds in runs:
        yield " ".join(["autopair", name, *autopair_words(snapshot, entry, rounds), name])
