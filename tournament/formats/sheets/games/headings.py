"""The round and the division that a heading, or a sheet's title, gives to the games under it."""

import re
from dataclasses import dataclass, field

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.formats.columns import Column
from tournament.formats.questions import Option
from tournament.formats.reading import MOST_NOTES, Notes, Place, quoted
from tournament.formats.sheets.tables import Line, whole_number

_ROUND = r"round|ronda|rnd|rd|r|game|partida|jornada"
_NUMBERED = re.compile(
    rf"\b(?:{_ROUND})[.:]? ?(?:#|no?\.? ?)?(\d{{1,3}})\b"
    r"|\b(\d{1,3})(?:st|nd|rd|th|\.?[ao])? (?:round|ronda)\b"
)
_NAMED = re.compile(r"(round|ronda) [a-z]+|[a-z]+ (round|ronda)|(semi|quarter)?[- ]?final(s|es)?")
_DIVISION = re.compile(r"(?i)\bdiv(?:isi[oó]n|\.)? (\w{1,20})|^([A-Z])\b(?=\W*(?:r|$))")
# "After round 5" and "End of round 5" do not begin it, but these may stand before its number.
_OPENER = re.compile(r"(\W|\d|results?|resultados?|scores|games|pairings|for|of|del?|la|day|dia)*")


def heading(text: str) -> dict[Column, str]:
    """From `Round 2`, `Division B, round 2 (Sunday)` or `Final`. Empty for any other text."""
    text, found = text[:100].replace("_", " ").strip(" -=*#:"), {}
    rest = text
    if division := _DIVISION.search(text):
        rest = text.replace(division[0], "", 1)
        if division[1] or _NUMBERED.search(fold(rest)):
            found[Column.DIVISION] = division[1] or division[2]
    rest = fold(rest).strip(" -–,:")
    numbers = list(_NUMBERED.finditer(rest))
    if len(numbers) == 1 and _OPENER.fullmatch(rest[: numbers[0].start()]):
        if not re.match(r" ?(-|–|to|a|and|y) ?\d\d?$", rest[numbers[0].end() :]):  # several rounds
            return found | {Column.ROUND: numbers[0][1] or numbers[0][2]}
    elif _NAMED.fullmatch(rest):
        return found | {Column.ROUND: text}
    return {} if rest else found


def titled(title: str) -> tuple[str, str]:
    """A sheet's title apart from its round, and that round: `Open` and `1` of `Open Round 1`."""
    words = title[:100].replace("_", " ").split()
    for start in range(len(words)):
        round_ = heading(" ".join(words[start:])).get(Column.ROUND, "")
        if round_.isdecimal() or (round_ and not start):
            return " ".join(words[:start]).strip(" -–,:"), round_
    return title, ""


@dataclass
class Headings:
    """Follows a sheet down its lines."""

    round_column: bool
    notes: Notes
    taken: set[Place] = field(default_factory=set)  # lines that the director said are headings
    carried: list[Place] = field(default_factory=list)  # lines that take the round above
    divided: bool = False  # one of `taken` begins a division
    _above: dict[Column, str] = field(
        default_factory=lambda: {Column.DIVISION: "", Column.ROUND: ""}
    )
    _headed: bool = False  # the round above is a heading's
    _unknown: Line | None = None  # the line above, if it may be a heading in other words
    _asked: int = 0

    def take(self, line: Line, round_: str = "") -> bool:
        """Whether `line` is a heading. `round_` is what it has in the column of rounds."""
        filled = len(line.cells) - line.cells.count("")
        if filled > 2:
            return False
        if (said := heading(line.text)) or (filled == 1 and round_.isdecimal()):
            self._above |= said or {Column.ROUND: round_}
            self._headed |= Column.ROUND in said or not said
            self._unknown = None
            return True
        self._unknown = line if filled == 1 else self._unknown
        return False

    def over(self, line: Line, cells: dict[Column, str]) -> dict[Column, str]:
        """A game's cells. Merged cells, and people who write a round once, leave the rest empty."""
        if self._unknown and self._unknown is not line and self._may_begin(cells):
            self._ask(self._unknown)
        self._unknown = None
        if cells.get(Column.ROUND):
            self._headed = False
        elif self._above[Column.ROUND] and not self._headed:
            self.carried.append(line.place)
        self._above = {column: cells.get(column) or text for column, text in self._above.items()}
        return cells | self._above

    def _may_begin(self, cells: dict[Column, str]) -> bool:
        """Beside a column of rounds, only a division may, and its rounds start again."""
        if not self.round_column:
            return True
        now, before = (whole_number(c[Column.ROUND]) or 0 for c in (cells, self._above))
        return 0 < now < before and Column.DIVISION not in cells

    def _ask(self, line: Line) -> None:
        self._asked += 1
        text = _("What does “%(text)s” begin?") % {"text": quoted(line.text)}
        options = [] if self.round_column else [Option(Column.ROUND, _("A round"))]
        options += [Option(Column.DIVISION, _("A division"))]
        options += [Option("note", _("Nothing: it is only a note"))]
        usual = None if self._headed and not self.round_column else "note"
        if self._asked > MOST_NOTES:
            self.notes.problem(line.place, text)
            return
        answer = self.notes.ask(line.place, "heading", text, *options, usual=usual)
        if answer in (Column.ROUND, Column.DIVISION):
            self._above[Column(answer)] = line.text
            self._headed |= answer == Column.ROUND
            self.divided |= answer == Column.DIVISION
            self.taken.add(line.place)
