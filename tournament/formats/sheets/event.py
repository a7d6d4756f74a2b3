"""A whole event from a roster, a sheet of results, or both."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from tournament.core.pairs import name_key
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.names import division_key, division_name, in_division_order
from tournament.formats.reading import Notes, check_count, short_text
from tournament.formats.sheets.columns.choice import chosen
from tournament.formats.sheets.columns.layout import Sheet
from tournament.formats.sheets.games.headings import titled
from tournament.formats.sheets.games.lookalikes import same_people
from tournament.formats.sheets.games.outcomes import settled
from tournament.formats.sheets.games.results import read_slips
from tournament.formats.sheets.games.rounds import Entry, rounds_from
from tournament.formats.sheets.games.slips import Meaning, Slip, meaning
from tournament.formats.sheets.players.roster import Entrant, read_entrants
from tournament.formats.sheets.tables import Table

Parsed = TypeVar("Parsed", Entrant, Slip)


def read_sheets(tables: Sequence[Table], notes: Notes) -> Tournament:
    sheets = chosen(tables, notes)
    entrants = roster_of(sheets, notes)
    results = [(s, read_slips(s, s.sides, notes)) for s in sheets if s.sides]
    seating = _Seating(notes, bool(entrants))
    for entrant in entrants:
        seating.by_name[name_key(entrant.name)].append(seating.add(entrant))
    by_title = not any(entrant.division for entrant in entrants)
    for slip in settled(_together(results, by_title), seating.by_name.keys(), notes):
        seating.seat(slip)
    seating.join_strays()
    return Tournament("", seating.divisions())


def read_roster_sheets(tables: Sequence[Table], notes: Notes) -> list[Entrant]:
    entrants = roster_of(chosen(tables, notes), notes)
    return [replace(entrant, division=division_name(entrant.division)) for entrant in entrants]


def roster_of(sheets: Iterable[Sheet], notes: Notes) -> list[Entrant]:
    return _together([(s, read_entrants(s, notes)) for s in sheets if not s.sides], by_title=True)


def _together(parts: list[tuple[Sheet, list[Parsed]]], by_title: bool) -> list[Parsed]:
    """Sheets with nobody in common are divisions, named by their titles less any round."""
    groups: dict[str, list[Parsed]] = defaultdict(list)
    for sheet, rows in parts:
        if rows:
            groups[titled(sheet.table.title)[0]] += rows
    written = [{name for row in rows for name in row.names} for rows in groups.values()]
    names = [{name for name in own if meaning(name) is Meaning.PLAYER} for own in written]
    apart = sum(map(len, names)) == len(set().union(*names))
    if not (by_title and apart and len(groups) > 1):
        return [row for _sheet, rows in parts for row in rows]
    return [
        replace(row, division=row.division or short_text(row.place, title))
        for title, rows in groups.items()
        for row in rows
    ]


@dataclass
class _Seating:
    """Matches the names on slips with entrants, who are known by their place in `entrants`."""

    notes: Notes
    has_roster: bool
    entrants: list[Entrant] = field(default_factory=list)
    by_name: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    games: list[tuple[Slip, list[int]]] = field(default_factory=list)
    unlisted: dict[int, int] = field(default_factory=dict)  # with the side, from 1
    same: dict[int, int] = field(default_factory=dict)  # whom a stray name stands for
    spellings: set[str] = field(default_factory=set)
    key: Callable[[str], str] = field(default_factory=lambda: cache(name_key))

    def add(self, entrant: Entrant) -> int:
        self.entrants.append(entrant)
        check_count(entrant.place, players=len(self.entrants))
        return len(self.entrants) - 1

    def seat(self, slip: Slip) -> None:
        found = [self._candidates(slip, name) for name in slip.names]
        who = [candidates[0] for candidates in found]
        divisions = {division_key(self.entrants[i].division) for i in who} - {""}
        if twice := [name for name, all_ in zip(slip.names, found, strict=True) if len(all_) > 1]:
            text = _("Two players are called %(name)s. Tell them apart in both files.")
            self.notes.problem(slip.place, text % {"name": twice[0]})
        elif len(set(who)) < len(who):
            self.notes.problem(
                slip.place, _("%(name)s is on both sides.") % {"name": slip.names[0]}
            )
        elif len(divisions) > 1:
            text = _("%(a)s and %(b)s are in different divisions.")
            self.notes.problem(slip.place, text % dict(zip("ab", slip.names, strict=True)))
        else:
            division = slip.division or max(self.entrants[i].division for i in who)
            for i in who:
                if division and not self.entrants[i].division:
                    self.entrants[i] = replace(self.entrants[i], division=division)
                if slip.note:
                    self._keep_note(i, slip)
            self.games += [(slip, who)] if slip.stage is not None else []

    def _keep_note(self, i: int, slip: Slip) -> None:
        """A game has no note, so each of its players gets it."""
        entrant, note = self.entrants[i], slip.note
        if isinstance(slip.stage, int):
            note = _("%(note)s (round %(round)d)") % {"note": note, "round": slip.stage}
        if len(note := f"{entrant.note}\n{note}".strip()) > limits.NOTE:
            text = _("A note has at most %(limit)d letters.") % {"limit": limits.NOTE}
            raise slip.place.refusal(text)
        self.entrants[i] = replace(entrant, note=note)

    def _candidates(self, slip: Slip, name: str) -> list[int]:
        named, division = self.by_name[self.key(name)], division_key(slip.division)
        found = [
            i
            for i in named
            if not division or division_key(self.entrants[i].division) in (division, "")
        ]
        if not found:
            found = [self.add(Entrant(slip.place, name, division=slip.division))]
            named += found
            self.unlisted[found[0]] = slip.names.index(name) + 1
        elif (usual := self.entrants[found[0]].name) != name and name not in self.spellings:
            self.spellings.add(name)
            text = _("“%(name)s” is taken as %(usual)s.")
            self.notes.warn(slip.place, text % {"name": name, "usual": usual})
        return found

    def join_strays(self) -> None:
        same = self.same = same_people(self.entrants, self.games, self.unlisted, self.notes)
        for i in self.unlisted:
            stray = self.entrants[i]
            if i in same:
                usual = self.entrants[same[i]]
                note = f"{usual.note}\n{stray.note}".strip()
                division = usual.division or stray.division
                self.entrants[same[i]] = replace(usual, note=note, division=division)
            elif self.has_roster:
                text = _("%(name)s is not in the roster, and is added.")
                self.notes.change(stray.place, text % {"name": stray.name})
        for _slip, who in self.games if same else ():
            who[:] = [same.get(i, i) for i in who]

    def divisions(self) -> tuple[Snapshot, ...]:
        members: dict[str, list[int]] = defaultdict(list)
        names: dict[str, str] = {}
        for i, name in self._division_names():
            members[names.setdefault(division_key(name), name)].append(i)
            check_count(self.entrants[i].place, divisions=len(members))
        return tuple(self._division(name, members[name]) for name in in_division_order(members))

    def _division_names(self) -> Iterable[tuple[int, str]]:
        """Whoever has no division is in that of the line above."""
        above = next((entrant.division for entrant in self.entrants if entrant.division), "")
        for i, entrant in enumerate(self.entrants):
            if i in self.same:
                continue
            if above and not entrant.division:
                text = _("%(name)s has no division, and is put in %(division)s.")
                self.notes.warn(entrant.place, text % {"name": entrant.name, "division": above})
            above = entrant.division or above
            yield i, division_name(above) or "A"

    def _division(self, name: str, members: list[int]) -> Snapshot:
        numbers = {i: number for number, i in enumerate(members, 1)}
        division = Snapshot(name, tuple(self.entrants[i].as_player(n) for i, n in numbers.items()))
        entries = []
        for slip, who in (game for game in self.games if game[1][0] in numbers):
            if who[-1] in numbers:
                entries.append(Entry(slip, tuple(numbers[i] for i in who)))
            else:
                text = _("%(a)s and %(b)s are in different divisions.")
                self.notes.problem(slip.place, text % dict(zip("ab", slip.names, strict=True)))
        return replace(division, rounds=rounds_from(division, entries, self.notes))
