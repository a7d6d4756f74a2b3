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
from tournament.formats.columns import Column
from tournament.formats.lookalikes import find_lookalikes
from tournament.formats.names import division_key, in_division_order
from tournament.formats.reading import Notes, check_count, short_text
from tournament.formats.sheets.choice import chosen
from tournament.formats.sheets.headings import heading
from tournament.formats.sheets.layout import Sheet
from tournament.formats.sheets.outcomes import settled
from tournament.formats.sheets.results import read_slips
from tournament.formats.sheets.roster import Entrant, read_entrants
from tournament.formats.sheets.rounds import Entry, rounds_from
from tournament.formats.sheets.slips import Meaning, Slip, meaning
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
    by_title &= not any(Column.ROUND in heading(sheet.table.title) for sheet, _slips in results)
    for slip in settled(_together(results, by_title), seating.by_name.keys(), notes):
        seating.seat(slip)
    return Tournament("", seating.divisions())


def read_roster_sheets(tables: Sequence[Table], notes: Notes) -> list[Entrant]:
    return roster_of(chosen(tables, notes), notes)


def roster_of(sheets: Iterable[Sheet], notes: Notes) -> list[Entrant]:
    return _together([(s, read_entrants(s, notes)) for s in sheets if not s.sides], by_title=True)


def _together(parts: list[tuple[Sheet, list[Parsed]]], by_title: bool) -> list[Parsed]:
    """Several sheets with nobody in common are divisions, named by their titles."""
    parts = [(sheet, rows) for sheet, rows in parts if rows]
    if len(parts) == 1:
        return parts[0][1]
    written = [{name for row in rows for name in row.names} for _sheet, rows in parts]
    names = [{name for name in own if meaning(name) is Meaning.PLAYER} for own in written]
    apart = sum(map(len, names)) == len(set().union(*names))
    if not (by_title and apart):
        return [row for _sheet, rows in parts for row in rows]
    return [
        replace(row, division=row.division or short_text(row.place, sheet.table.title))
        for sheet, rows in parts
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
    unlisted: set[int] = field(default_factory=set)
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
            self.unlisted.update(found)
            if self.has_roster:
                text = _("%(name)s is not in the roster, and is added.")
                self.notes.change(slip.place, text % {"name": name})
        elif (usual := self.entrants[found[0]].name) != name and name not in self.spellings:
            self.spellings.add(name)
            text = _("“%(name)s” is taken as %(usual)s.")
            self.notes.warn(slip.place, text % {"name": name, "usual": usual})
        return found

    def divisions(self) -> tuple[Snapshot, ...]:
        members: dict[str, list[int]] = defaultdict(list)
        names: dict[str, str] = {}
        for i, name in enumerate(self._division_names()):
            members[names.setdefault(division_key(name), name)].append(i)
            check_count(self.entrants[i].place, divisions=len(members))
        return tuple(self._division(name, members[name]) for name in in_division_order(members))

    def _division_names(self) -> Iterable[str]:
        """Whoever has no division is in that of the line above."""
        above = next((entrant.division for entrant in self.entrants if entrant.division), "")
        for entrant in self.entrants:
            if above and not entrant.division:
                text = _("%(name)s has no division, and is put in %(division)s.")
                self.notes.warn(entrant.place, text % {"name": entrant.name, "division": above})
            above = entrant.division or above
            yield above or "A"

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
        division = replace(division, rounds=rounds_from(division, entries, self.notes))
        self.notes.lookalikes += find_lookalikes(
            division, {numbers[i] for i in self.unlisted if i in numbers}
        )
        return division
