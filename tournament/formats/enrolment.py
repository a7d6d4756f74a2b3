"""Bringing a roster into an event: who is there already, and where the others go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import attrgetter

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.values import digest
from tournament.core.pairs import name_key
from tournament.core.roster import FIGURES, add_players, missed_rounds
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.homes import Cut, homes_of
from tournament.formats.likeness import fuller, may_be_slip
from tournament.formats.members import Numbers, agree
from tournament.formats.names import division_key
from tournament.formats.people import Known, Match, Matcher, described, people_in
from tournament.formats.sheets.players.roster import Entrant
from tournament.mishaps.attendance import arrive, first_round_to_join
from tournament.mishaps.descriptions import facts

# What a roster can change.
DETAILS = ("name", "rating", "group", "team", "member", "contact", "note", "spelling", *FIGURES)
LEAVE_OUT = "-"  # in `Choices.who`, for a line that repeats another


@dataclass(frozen=True)
class Choices(Cut):
    """What the director decides in the preview."""

    who: Mapping[int, str] = field(default_factory=dict)  # by line: a person, or "" for a new one
    accept: bool = False  # every doubt that has one likely answer, and is not in `who`
    only_listed: bool = False  # nobody is added
    rename: bool = False  # a like name takes the place of the listed one


@dataclass(frozen=True)
class Placing:
    index: int
    entrant: Entrant
    division: str  # empty for a line that is left out and is like nobody
    known: Known | None
    player: Player  # as they would be saved
    match: Match
    question: str = ""  # where there is more to ask than which of `offers` it is
    repeats: bool = False  # nothing tells it from an earlier line
    answer: str | None = None  # as in `Choices.who`
    dropped: bool = False
    person: str = ""  # who it is, even if only another night of a club has them

    @property
    def offers(self) -> list[Known]:
        return self.match.offers

    @property
    def options(self) -> list[tuple[str, str]]:
        return [(known.player.person, described(known, True)) for known in self.offers]

    @property
    def unanswered(self) -> bool:
        """Whether it may be someone else, and the director has not said. It is not saved so."""
        return (self.match.doubtful or self.repeats) and self.answer is None

    @property
    def likely(self) -> Known | None:
        """Who it is if the doubtful matches are accepted."""
        return self.match.likely if self.answer is None else None

    @property
    def details(self) -> list[str]:
        entrant, member = self.entrant, self.entrant.member and self.player.member
        texts = (entrant.group, entrant.team, member, entrant.contact, *entrant.note.splitlines())
        return [*filter(None, texts), *facts(entrant.figures)]

    @property
    def changed(self) -> bool:
        return self.known is not None and self.player != self.known.player

    @property
    def unused_number(self) -> bool:
        """The line has a member number that is not theirs, and does not become so."""
        given = self.entrant.as_player(0)
        same = given.member in ("", self.player.member) or agree(self.player, given)
        return not (same or self.dropped)

    @property
    def unused_name(self) -> bool:
        """The line spells their name otherwise, and `Choices.rename` would take that."""
        given, player = self.entrant.as_player(0).name, self.player
        return given not in (player.name, player.spelling) and fuller(given, player.name) is None

    @property
    def stays(self) -> bool:
        """The roster has them in another division. A move is not made by an upload."""
        named = self.known and self.entrant.division
        return bool(named) and division_key(self.entrant.division) != division_key(self.division)


def placings(
    divisions: Sequence[Snapshot],
    entrants: Sequence[Entrant],
    choices: Choices,
    others: Iterable[Known] = (),
) -> list[Placing]:
    """`others` were on other nights of a club. They are added, but as who they are."""
    people = people_in(divisions) | {other.player.person: other for other in others}
    given = [entrant.as_player(0) for entrant in entrants]
    lines = [Known(e.division, player) for e, player in zip(entrants, given, strict=True)]
    matcher = Matcher(list(people.values()), lines)
    # Someone who was chosen may since have been merged or removed.
    answers = {i: who for i, who in choices.who.items() if who in people or who in ("", LEAVE_OUT)}
    matches = matcher.matches
    if choices.accept:
        said = set(answers.values())
        likely = {i: m.likely.player.person for i, m in enumerate(matches) if m.likely}
        answers = {i: person for i, person in likely.items() if person not in said} | answers
    chosen = (people.get(answers[i]) if i in answers else m.known for i, m in enumerate(matches))
    found = {i: k for i, k in enumerate(chosen) if k}
    _check_once_each(found)
    known = {i: k for i, k in found.items() if not k.night}
    firsts = {i: first for i, first in _repeats(entrants) if not matches[i].known}
    if choices.only_listed:
        firsts = {i: first for i, first in firsts.items() if first in known}
    rest = [i for i in range(len(entrants)) if i not in known]
    dropped = {
        i for i in rest if choices.only_listed or (i in firsts and answers.get(i) == LEAVE_OUT)
    }
    homes = homes_of(divisions, {i: entrants[i] for i in rest if i not in dropped}, choices)
    homes |= {i: k.division for i, k in known.items()}

    renumbered = {k.player.person for i, k in found.items() if agree(k.player, given[i]) is False}

    def placing(i: int) -> Placing:
        match, entrant = matches[i], entrants[i]
        near = match.offers[0].division if match.offers else ""
        home = homes.get(i) or homes.get(firsts.get(i, i), near)
        holder = match.holder and match.holder is not found.get(i) and match.holder.player.person
        # A number passes to another only if its holder is given a new one.
        line = replace(entrant, member="") if holder and holder not in renumbered else entrant
        player = _as_saved(line, found.get(i), matcher.numbers, choices.rename)
        asked = _question(given[i], match, i in firsts), i in firsts, answers.get(i)
        person = player.person if i in found else ""
        return Placing(i, entrant, home, known.get(i), player, match, *asked, i in dropped, person)

    return list(map(placing, range(len(entrants))))


def _as_saved(entrant: Entrant, known: Known | None, numbers: Numbers, rename: bool) -> Player:
    given = entrant.as_player(0)
    if known is None:
        return replace(given, member="") if numbers.counts_rows(given) else given
    listed = numbers.updated(known.player, given)
    renamed = fuller(given.name, listed.name)
    if renamed is None:  # Of two like names, either may be the slip.
        proved = numbers.prove(known.player, given)
        renamed = rename or proved or not may_be_slip(given.name, listed.name)
    return replace(
        entrant.updating(listed),
        name=given.name if renamed and given.name != listed.spelling else listed.name,
        member=listed.member,
        note=_with_notes(listed.note, entrant.note),
    )


def _with_notes(note: str, lines: str) -> str:
    """A line such as `Diet: vegan` takes the place of the last `Diet:`. All else stays."""
    old, new = note.splitlines(), lines.splitlines()
    headers = tuple(line.partition(": ")[0] + ": " for line in new if line not in old)
    kept = [line for line in old if line in new or not line.startswith(headers)]
    return "\n".join([*kept, *(line for line in new if line not in old)]) if headers else note


def _repeats(entrants: Sequence[Entrant]) -> Iterator[tuple[int, int]]:
    """The lines that nothing tells from an earlier one, each with that one."""
    details = attrgetter("rating", "division", "group", "team", "member", "contact")
    namesakes: dict[str, list[int]] = defaultdict(list)

    def alike(a: Entrant, b: Entrant) -> bool:
        differ = any(x and y and x != y for x, y in zip(details(a), details(b), strict=True))
        return not differ or bool(agree(a.as_player(0), b.as_player(0)))

    for index, entrant in enumerate(entrants):
        earlier = namesakes[name_key(entrant.name)]
        if (first := next((i for i in earlier if alike(entrants[i], entrant)), None)) is None:
            earlier.append(index)
        else:
            yield index, first


def _question(given: Player, match: Match, repeats: bool) -> str:
    if repeats:
        return _("%(name)s is on an earlier line too. Is this another person?") % vars(given)
    if match.holder is None:
        return ""
    text = _("%(name)s has the member number of %(other)s, %(member)s. Is it mistyped?")
    return text % {"name": given.name, "other": match.holder.player.name, "member": given.member}


def basis(
    divisions: Sequence[Snapshot], entrants: Sequence[Entrant], others: Iterable[Known] = ()
) -> str:
    """A digest of all in an event that bears on a roster. Ticks and results do not."""
    placed = placings(divisions, entrants, Choices(), others)
    people = (known for placing in placed for known in placing.offers)
    details = [(k.division, k.player.person, attrgetter(*DETAILS)(k.player)) for k in people]
    rounds = [(d.name, len(d.rounds), first_round_to_join(d)) for d in divisions]
    return digest([placing.division for placing in placed], details, rounds)


def counts(placed: Sequence[Placing]) -> dict[str, int]:
    new = sum(not (placing.known or placing.dropped) for placing in placed)
    return {"new": new, "updated": sum(placing.changed for placing in placed)}


def missed_by_division(
    divisions: Sequence[Snapshot], placed: Iterable[Placing], *, club: bool = False
) -> dict[str, str]:
    """What the rounds that are paired count as, in each division that has newcomers."""
    homes = {placing.division for placing in placed if not (placing.known or placing.dropped)}
    return {d.name: _for_newcomers(d, club) for d in divisions if d.name in homes and d.rounds}


def _for_newcomers(snapshot: Snapshot, club: bool) -> str:
    first = len(snapshot.rounds) + 1 if club else first_round_to_join(snapshot)
    missed = missed_rounds(snapshot, first - 1)
    if first > len(snapshot.rounds):
        return missed
    joined = _("A new player gets a game or a bye in each paired round from round %(round)d.")
    return f"{missed} {joined % {'round': first}}".lstrip()


def enrolled(
    snapshot: Snapshot, all_placings: Iterable[Placing], *, club: bool = False
) -> Snapshot:
    """With its players updated, and its newcomers added as late arrivals."""
    own = [placing for placing in all_placings if placing.division == snapshot.name]
    updated = snapshot.with_players(*(placing.player for placing in own if placing.known))
    new = [placing.player for placing in own if not placing.known]
    return (
        reduce(arrive, new, updated) if snapshot.rounds and not club else add_players(updated, new)
    )


def _check_once_each(known: Mapping[int, Known]) -> None:
    seen: dict[str, int] = {}
    for index, (_division, player, _night) in known.items():
        if seen.setdefault(player.person, index) != index:
            raise Refusal(_("Two lines cannot both be %(name)s.") % {"name": player.name})
