"""Reading a roster, with a header or as a plain list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.snapshot import Player
from tournament.formats.names import is_bye
from tournament.formats.reading import Notes, Place, check_count, checked_rating, quoted, short_text
from tournament.formats.sheets.headers import Column
from tournament.formats.sheets.layout import EMAIL, Sheet, division_heading
from tournament.formats.sheets.tables import Line, whole_number
from tournament.formats.written import some

Cells = dict[Column, str]

NAMESAKE = re.compile(r" \[#\d+\]$")  # as `writing.sheet_names` tells them apart
_UNRATED = re.compile(r"[-–—?]+|n/?[ar]|#n/a|u|unr(ated)?|new|none|null|nan|nuev[oa]|s/?r|sin .*")
_SUMMARY = re.compile(
    r"(grand |sub)?(totals?|average|mean|count|sum|promedio|media)\b[\W\d]*(players)?"
)
_MEMBER = re.compile(r"[A-Z]{2}\d{6}")
_RATING_AT_END = re.compile(r"(.*?\D)[\s:–-]*[\s(]\(?(\d{3,4}|0)\)?")
_NAME = re.compile(r"[^\W\d_][^\s<>{}=#/\\|;:!?$%]*( [^\s<>{}=\\|;:!?$%]+){0,6}")


@dataclass(frozen=True)
class Entrant:
    """A line of a roster. What is empty was not given."""

    place: Place
    name: str
    rating: int | None = None
    division: str = ""
    group: str = ""
    team: str = ""
    member: str = ""
    contact: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def as_player(self, number: int) -> Player:
        return self.updating(Player(number, ""))

    def updating(self, player: Player) -> Player:
        return replace(
            player,
            name=NAMESAKE.sub("", self.name),
            rating=player.rating if self.rating is None else self.rating,
            group=self.group or player.group,
            team=self.team or player.team,
            member=self.member or player.member,
            contact=self.contact or player.contact,
        )


def read_entrants(sheet: Sheet, notes: Notes) -> list[Entrant]:
    entrants: list[Entrant] = []
    seen: dict[str, Place] = {}
    spellings: dict[str, str] = {}  # so that "Hens" and "hens" are one team
    division = ""
    for line, cells in _with_header(sheet, notes) if sheet.header else _plain_list(sheet, notes):
        place = line.place
        if heading := division_heading(line):
            division = heading
        elif entrant := _entrant(place, cells, notes):
            if (first := seen.setdefault(entrant.name.casefold(), place)) is not place:
                text = _("%(name)s is on line %(line)d too. They are taken as two people.")
                notes.warn(place, text % {"name": entrant.name, "line": first.line})
            group, team = (
                spellings.setdefault(t.casefold(), t) for t in (entrant.group, entrant.team)
            )
            entrant = replace(
                entrant, division=entrant.division or division, group=group, team=team
            )
            entrants.append(entrant)
            check_count(place, players=len(entrants))
    return entrants


def _with_header(sheet: Sheet, notes: Notes) -> Iterator[tuple[Line, Cells]]:
    headers = sheet.header.cells if sheet.header else []
    if unused := [
        quoted(h) for i, h in enumerate(headers) if h and i not in sheet.columns.values()
    ]:
        text = _("These columns are not used: %(names)s.") % {"names": some(unused)}
        notes.warn(sheet.table.place, text)
    name = sheet.columns.get(Column.NAME)
    for line in sheet.lines:
        if name is not None and sheet.columns.get(Column.RATING) == name + 1:
            line = _with_name_joined(line, name, len(headers))
        cells = {column: line.at(position) for column, position in sheet.columns.items()}
        if len(headers) == 1 and (rated := _RATING_AT_END.fullmatch(line.at(0))):
            cells |= {Column.NAME: rated[1].rstrip(", "), Column.RATING: rated[2]}
        yield line, cells


def _with_name_joined(line: Line, name: int, width: int) -> Line:
    """`Alder, Ann,1790`, typed without quotes, has a cell too many."""
    rest = line.at(name + 1)
    if len(line.cells) <= width or not _NAME.fullmatch(rest) or _UNRATED.fullmatch(fold(rest)):
        return line
    cells = [*line.cells[:name], f"{line.at(name)}, {rest}", *line.cells[name + 2 :]]
    return Line(line.place, cells)


def _plain_list(sheet: Sheet, notes: Notes) -> Iterator[tuple[Line, Cells]]:
    """Each line is read by itself, since people do not type them all alike."""
    for position, line in enumerate(_below_the_top(sheet, notes), 1):
        if division_heading(line):
            yield line, {}
            continue
        pieces = [cell for cell in line.cells if cell]
        pieces[0] = re.sub(r"^(\d{1,4}[.)]\s*|\d\d?\s+|[-*•]\s+)(?=[^\W\d])", "", pieces[0])
        if len(pieces) > 1 and pieces[0].rstrip(".") in (str(position), str(position - 1)):
            del pieces[0]
        cells, words = _sorted_pieces(pieces)
        # `Alder, Ann` is one name. After a whole name, a letter or two is the division.
        if len(words) > 1 and re.fullmatch(r"(?i)(div\w* )?[A-Z]\d?", words[-1]):
            cells[Column.DIVISION] = words.pop().split()[-1].upper()
        stray_number = any(whole_number(word) is not None for word in words)
        if len(words) > 1 and not all(" " in word for word in words[:2]):
            words[:2] = [(", " if sheet.table.typed else " ").join(words[:2])]
        if not words or stray_number or not _NAME.fullmatch(words[0]):
            raise line.place.refusal(
                _(
                    "“%(text)s” is not a name and a rating. If the file has other columns, put a "
                    "row of headers above them, such as Name, Rating, Division."
                )
                % {"text": quoted(" ".join(pieces))}
            )
        if words[1:]:
            text = _("“%(text)s” is not used. A row of headers would say what it is.")
            notes.warn(line.place, text % {"text": quoted(", ".join(words[1:]))})
        yield line, cells | {Column.NAME: words[0]}


def _below_the_top(sheet: Sheet, notes: Notes) -> Iterator[Line]:
    """Without a title, or a header in words that are not known, above rows of a table."""
    lines = iter(sheet.lines)
    opening = list(islice(lines, 4))
    rated = [any(whole_number(cell) is not None for cell in line.cells) for line in opening]
    if len(opening) > 2 and all(rated[1:]) and not rated[0] and not division_heading(opening[0]):
        top, second = opening[:2]
        words = [cell for cell in top.cells if cell]
        set_apart = (second.place.line or 0) - (top.place.line or 0) > 1
        if (len(words) == 1 and set_apart) or len(words) == sum(map(bool, second.cells)):
            text = _("“%(text)s” is taken for a heading, not a player.")
            notes.warn(opening.pop(0).place, text % {"text": quoted(", ".join(words))})
    return chain(opening, lines)


def _sorted_pieces(pieces: list[str]) -> tuple[Cells, list[str]]:
    """What can be told from its looks, and the rest."""
    cells: Cells = {}
    words = []
    for piece in pieces:
        if EMAIL.fullmatch(piece):
            cells[Column.CONTACT] = piece
        elif _MEMBER.fullmatch(piece):
            cells[Column.MEMBER] = piece
        elif Column.RATING in cells:
            words.append(piece)
        elif whole_number(piece) is not None or (words and _UNRATED.fullmatch(fold(piece))):
            cells[Column.RATING] = piece
        elif rated := _RATING_AT_END.fullmatch(piece[:200]):
            words.append(rated[1].rstrip(", "))
            cells[Column.RATING] = rated[2]
        else:
            words.append(piece)
    return cells, words


def _entrant(place: Place, cells: Cells, notes: Notes) -> Entrant | None:
    def text(column: Column) -> str:
        return short_text(place, cells.get(column, ""))

    name = short_text(
        place, _whole_name(text(Column.NAME), text(Column.GIVEN), text(Column.FAMILY))
    )
    if not name:
        if whole_number(text(Column.RATING)) or text(Column.MEMBER):
            notes.problem(place, _("This line has no name."))
        return None
    if is_bye(name) or _SUMMARY.fullmatch(fold(name)):
        notes.warn(place, _("“%(name)s” is not a player, and is left out.") % {"name": name})
        return None
    details = (Column.DIVISION, Column.CLASS, Column.TEAM, Column.MEMBER, Column.CONTACT)
    return Entrant(
        place, name, _rating(place, name, text(Column.RATING), notes), *map(text, details)
    )


def _whole_name(name: str, given: str, family: str) -> str:
    """Beside a column of surnames, "Name" may be the given name or the whole."""
    parts = [part for part in (given, family) if part]
    if " " in name and all(part in name for part in parts):
        return name
    return " ".join(parts if len(parts) == 2 else filter(None, (given, name, family)))


def _rating(place: Place, name: str, text: str, notes: Notes) -> int | None:
    if not text:
        return None
    rating = whole_number(re.sub(r"(?<=\d) ?(\*|\?|\(?[pP](rov\w*)?\.?\)?)$", "", text))
    if rating is None and not _UNRATED.fullmatch(fold(text)):
        message = _("%(name)s is taken as unrated: “%(text)s” is not a number.")
        notes.warn(place, message % {"name": name, "text": quoted(text)})
    return checked_rating(notes, place, name, rating or 0)
