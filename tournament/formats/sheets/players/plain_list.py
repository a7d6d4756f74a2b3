"""Reading a list of players that has no header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.pairs import SUFFIX, partners
from tournament.formats.columns import Column
from tournament.formats.questions import Option
from tournament.formats.reading import Notes, check_count, quoted
from tournament.formats.sheets.columns.contents import division_heading, filled
from tournament.formats.sheets.columns.layout import Sheet
from tournament.formats.sheets.players.list_headings import without_headings
from tournament.formats.sheets.players.typed_lines import Cells, Typed, read_line
from tournament.formats.sheets.tables import Line, whole_number

NAME = re.compile(r"[^\W\d_][^\s<>{}=#/\\|;:!?$%]*( [^\s<>{}=\\|;:!?$%]+){0,6}")
_VACANT = re.compile(r"\d{1,3}[.)]|[> ]+")  # a place that nobody took, or a quoted empty line


def plain_list(sheet: Sheet, notes: Notes) -> Iterator[tuple[Line, Cells]]:
    """Each line is read by itself, since people do not type them all alike."""
    listed = []
    for position, line in enumerate(_one_to_a_line(sheet, notes), 1):
        check_count(line.place, players=position // 2)  # some may be headings
        if division_heading(line):
            listed.append(Typed(line))
        elif not _VACANT.fullmatch(line.text):
            listed.append(read_line(line, position, sheet.table.commas))
    _settle_numbers(listed, notes)
    listed = without_headings(listed, notes)
    _settle_commas(listed, ", " if sheet.table.typed else " ", notes)
    for typed in listed:
        yield typed.line, {} if division_heading(typed.line) else _cells(typed, notes)


def _one_to_a_line(sheet: Sheet, notes: Notes) -> Iterable[Line]:
    """A whole list may be one line, as the addresses of an email are."""
    names = filled(sheet.opening[0]) if len(sheet.opening) == 1 else []
    if len(names) < 3 or not all(" " in name for name in names):
        return sheet.lines
    place = sheet.opening[0].place
    text = _("Does this line list %(count)d players?") % {"count": len(names)}
    options = Option("yes", _("Yes")), Option("no", _("No, only the first"))
    if notes.ask(place, "several", text, *options) == "yes":
        return [Line(place, [name]) for name in names]
    return [Line(place, names[:1])]


def _settle_numbers(listed: list[Typed], notes: Notes) -> None:
    """`Dov Dunlin 95` has a rating, but `Team 12` among other teams has none."""
    stems = Counter(fold(t.otherwise[0] if t.otherwise else t.name) for t in listed)
    plain = [t for t in listed if not t.otherwise and Column.RATING in t.cells]
    in_line = [t for t in plain if t.cells[Column.RATING] not in t.line.cells]
    stems.update(fold(re.sub(r" \d+$", "", t.name)) for t in plain if t.name[-1:].isdecimal())
    doubtful = [t for t in listed if t.otherwise and stems[fold(t.otherwise[0])] == 1]
    if not doubtful:
        return
    # Where others have their rating after a space, so do these. In columns, it is not so sure.
    answer: str | None = "rating"
    thousands = sum(Column.RATING in t.cells for t in doubtful)
    if len(in_line) * 2 <= len(plain) and (plain or thousands < 2):
        first = doubtful[0]
        stem, rating = first.otherwise or ("", "")
        text = _("Is %(name)s rated %(rating)s? The answer is for every line like it.")
        options = (
            Option("rating", _("Yes")),
            Option("name", _("No, the number is part of the name")),
        )
        text %= {"name": quoted(stem), "rating": rating}
        answer = notes.ask(first.line.place, "number", text, *options)
    for typed in doubtful if answer == "rating" else ():
        typed.words[-1], typed.cells[Column.RATING] = typed.otherwise or ("", "")


def _settle_commas(listed: list[Typed], joint: str, notes: Notes) -> None:
    """`Alder, Ann` is one name. `Ada Alder, Lagos` might be, as `Bonham Carter, Helena` is."""
    split = [t for t in listed if t.words[1:] and not all(" " in word for word in t.words[:2])]
    split = [t for t in split if whole_number(t.words[1]) is None]
    doubtful = [
        t
        for t in split
        if " " in t.name and not (t.name[0].islower() or SUFFIX.fullmatch(t.words[1]))
    ]
    answer: str | None = "name"
    if len(doubtful) * 2 > len(split):
        line, (first, second, *_rest) = doubtful[0].line, doubtful[0].words
        text = _(
            "Is “%(second)s” part of the name “%(first)s”? The answer is for every line like it."
        )
        text %= {"first": quoted(first), "second": quoted(second)}
        options = Option("name", _("Yes")), Option("other", _("No, leave it out"))
        repeats = len({t.words[1] for t in doubtful}) * 3 <= len(doubtful) * 2  # as towns do
        answer = notes.ask(line.place, "comma", text, *options, usual=None if repeats else "name")
    for typed in doubtful if answer != "name" else ():
        del typed.words[1:]
    for typed in split:
        typed.words[:2] = [joint.join(typed.words[:2])]


def _cells(typed: Typed, notes: Notes) -> Cells:
    place, rest = typed.line.place, typed.words[1:]
    stray_number = any(whole_number(word) is not None for word in rest)
    if stray_number or not all(map(NAME.fullmatch, partners(typed.name))):
        raise place.refusal(
            _(
                "“%(text)s” is not a name and a rating. If the file has other columns, put a "
                "row of headers above them, such as Name, Rating, Division."
            )
            % {"text": quoted(typed.line.text)}
        )
    if rest:
        text = _("“%(text)s” is not used. A row of headers would say what it is.")
        notes.warn(place, text % {"text": quoted(", ".join(rest))})
    return typed.cells | {Column.NAME: typed.name}
