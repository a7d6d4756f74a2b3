"""Reading the lines of a sheet of results, as they are written."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.pairs import name_key
from tournament.core.snapshot import Start
from tournament.formats.columns import Column
from tournament.formats.names import is_bye
from tournament.formats.reading import Notes, Place, check_count, quoted, short_text
from tournament.formats.sheets.columns.contents import NO_NUMBER, WENT_FIRST
from tournament.formats.sheets.columns.headers import game_columns, header_weight
from tournament.formats.sheets.columns.layout import Sheet
from tournament.formats.sheets.columns.sides import Sides
from tournament.formats.sheets.error_cells import ERROR
from tournament.formats.sheets.games.headings import Headings, heading, titled
from tournament.formats.sheets.games.slips import Meaning, Slip, change_once, lone_name, meaning
from tournament.formats.sheets.players.list_headings import SUMMARY
from tournament.formats.sheets.players.roster_lines import note_of
from tournament.formats.sheets.tables import Line, whole_number

_ROUND = re.compile(r"(?:(?:round|ronda|rnd|rd|r|game|partida|g)\.? ?)?#?(\d{1,9})(?:[.,]0+|\.)?")
_FIRST = WENT_FIRST | {"1": True, "yes": True, "si": True, "player": True, "jugador": True}
_FIRST |= {"2": False, "no": False, "opponent": False, "rival": False, "oponente": False}
_FOR_A_SCORE = {Meaning.BYE, Meaning.HALF_BYE, Meaning.FORFEIT, Meaning.ABSENCE}


def read_slips(sheet: Sheet, sides: Sides, notes: Notes) -> list[Slip]:
    check_count(sheet.table.place, games=sheet.table.size - 1)
    slips, asides, noted = [], [], Column.NOTE in sheet.view.columns
    headings = Headings(Column.ROUND in sheet.columns, notes)
    for line in _one_table(sheet, sides, notes):
        cells = {column: line.at(position) for column, position in sheet.columns.items()}
        try:
            if headings.take(line, cells.get(Column.ROUND, "")):
                continue
            if _is_game(line, sides, cells):
                slip = _slip(line, sides, headings.over(line, cells), notes)
                slip.note = note_of(sheet, line) if noted else ""
                slips.append(slip)
            elif entrant := _entrant(line, sides, cells):
                slips.append(entrant)
            else:
                asides.append(line)
        except Refusal as refusal:
            notes.leave_out(refusal)
    for slip in slips if headings.divided else ():
        slip.division = slip.division or "A"  # it is above the first heading
    change_once(notes, headings.carried, _("This line has no round, so it takes the one above."))
    _skip([line for line in asides if line.place not in headings.taken], slips, notes)
    return _numbered(slips, notes) if Column.ROUND in sheet.columns else _headed(sheet, slips)


def _one_table(sheet: Sheet, sides: Sides, notes: Notes) -> Iterator[Line]:
    """Without what is under other headers, such as standings, up to the next heading."""
    other = False
    for line in sheet.lines:
        words = not any(map(str.isdecimal, line.cells)) and all(sides.scores_in(line.cells))
        if words and header_weight(line.cells):
            columns = game_columns(line.cells)
            if other := not (columns and columns.items() <= sheet.columns.items()):
                text = _(
                    "These headers are unlike the first, so the lines under them are left out. "
                    "Give those in a file of their own."
                )
                notes.problem(line.place, text)
        elif not (other := other and not heading(line.text)):
            yield line


def _entrant(line: Line, sides: Sides, cells: dict[Column, str]) -> Slip | None:
    """A player with no games, as our own sheets list one: beside a column of kinds."""
    name, division = line.at(sides.names[0]), cells.get(Column.DIVISION)
    ours = Column.KIND in cells
    if not (name and division) or (not ours and _is_summary(name)):
        return None
    division, name = (short_text(line.place, text) for text in (division, name))
    return Slip(line.place, division, None, (name,), said=Meaning.PLAYER if ours else "")


def _is_game(line: Line, sides: Sides, cells: dict[Column, str]) -> bool:
    """Not a title, a note or a row of totals."""
    names = [name for name in map(line.at, sides.names) if name]
    if not cells.get(Column.KIND) and all(map(_is_summary, names)):
        return False
    if line.at(sides.names[1]):
        return True
    more = (cells.get(Column.ROUND), cells.get(Column.KIND))
    scored = (whole_number(text) is not None for text in sides.scores_in(line.cells))
    return bool(line.at(sides.names[0])) and (any(more) or any(scored))


@lru_cache(maxsize=10_000)
def _is_summary(name: str) -> bool:
    return bool(SUMMARY.fullmatch(fold(name[:80])))


def _skip(lines: list[Line], slips: list[Slip], notes: Notes) -> None:
    names = {name for slip in slips for name in slip.names} if lines else set()
    for line in lines:
        if line.text in names:
            notes.problem(line.place, lone_name(line.text))
        else:
            text = _("“%(text)s” is not a game, and is skipped.") % {"text": quoted(line.text)}
            notes.warn(line.place, text)


def _numbered(slips: list[Slip], notes: Notes) -> list[Slip]:
    """Among rounds with numbers, `Final` is a name, but `n/a` or nothing is a mistake."""
    stages = {slip.stage for slip in slips}
    names = {stage for stage in stages if isinstance(stage, str)}
    wrong = {n for n in names if not n or ERROR.fullmatch(n) or NO_NUMBER.fullmatch(fold(n))}
    if not any(isinstance(stage, int) for stage in stages):
        return slips
    for slip in (slip for slip in slips if slip.stage in wrong):
        notes.problem(slip.place, _("This line has no round."))
    return [slip for slip in slips if slip.stage not in wrong]


def _headed(sheet: Sheet, slips: list[Slip]) -> list[Slip]:
    """A lone `Round 5`, as a heading or a title, may also stand over all the games up to it."""
    stages = list(dict.fromkeys(slip.stage for slip in slips if slip.stage is not None))
    names = [name for slip in slips for name in slip.names if name and not is_bye(name)]
    said, one_round = heading(sheet.table.title), len(set(names)) * 4 >= len(names) * 3
    stage: int | str
    if stages[:2] == ["", 2] and 1 not in stages:  # the first heading is also the sheet's title
        stage = 1
    elif len(stages) == 1 and isinstance(stages[0], int) and not one_round:
        return [replace(slip, stage=slip.stage and "") for slip in slips]
    elif one_round and (round_ := titled(sheet.table.title)[1]):
        stage = _stage(sheet.table.place, round_)
    else:
        return slips
    division = said.get(Column.DIVISION, "")
    return [
        replace(s, stage=stage if s.stage == "" else s.stage, division=s.division or division)
        for s in slips
    ]


def _slip(line: Line, sides: Sides, cells: dict[Column, str], notes: Notes) -> Slip:
    stage = _stage(line.place, cells[Column.ROUND])
    place = line.place.in_round(stage) if isinstance(stage, int) else line.place
    names = [short_text(place, line.at(column)) for column in sides.names]
    if error := next(filter(ERROR.fullmatch, names), None):
        raise place.refusal(_("“%(text)s” is a spreadsheet’s error.") % {"text": error})
    written = sides.scores_in(line.cells)
    word = next((t for t, name in zip(written, names, strict=True) if name and _is_word(t)), "")
    scores = tuple(None if text == word else _score(place, text) for text in written)
    winner = sides.winner_in(line.cells)
    if sides.by_winner and winner is None and all(names) and scores[0] != scores[1]:
        raise place.refusal(
            _("Neither player is named as the winner, so the scores have no owner.")
        )
    division = short_text(place, cells[Column.DIVISION])
    start = _start(names, started := cells.get(Column.STARTED, ""), sides)
    if start is Start.UNKNOWN and started.strip("-–?") and all(names):
        notes.warn(place, _("“%(text)s” does not say who started.") % {"text": quoted(started)})
    table = whole_number(cells.get(Column.TABLE, ""))
    table = table if table and 0 < table <= limits.TABLE else None
    said = cells.get(Column.KIND) or word
    if winner == 1:
        names, scores = names[::-1], scores[::-1]
        start = {Start.A: Start.B, Start.B: Start.A}.get(start, start)
    won = winner is not None
    return Slip(place, division, stage, tuple(names), scores, start, table, said, won)


def _stage(place: Place, text: str) -> int | str:
    if not (number := _ROUND.fullmatch(fold(text))):
        return quoted(text)
    if not 0 < int(number[1]) <= limits.ROUNDS:
        raise place.refusal(
            _("Rounds are numbered from 1 to %(limit)d.") % {"limit": limits.ROUNDS}
        )
    return int(number[1])


def _score(place: Place, text: str) -> int | None:
    score = _as_score(text)
    if score is None and text.strip("-–—"):
        raise place.refusal(_("“%(text)s” is not a score.") % {"text": quoted(text)})
    return score


def _is_word(score: str) -> bool:
    """`Bye` or `FF`, where a score would be."""
    return not score.isdecimal() and meaning(score) in _FOR_A_SCORE


@lru_cache(maxsize=2000)
def _as_score(text: str) -> int | None:
    score = whole_number(re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", text))
    fraction = re.search(r"[.,]\d?[1-9]0?$", text[-3:])
    return None if score is None or abs(score) > limits.SCORE or fraction else score


def _start(names: list[str], text: str, sides: Sides) -> Start:
    if not text:
        return Start.A if sides.starter_first else Start.UNKNOWN
    if text in names:
        return Start.A if text == names[0] else Start.B
    by_name = {name_key(names[1]): False, name_key(names[0]): True}
    first = by_name.get(
        name_key(text), _FIRST.get(fold(text).strip(".!"), sides.starter_first or None)
    )
    return Start.UNKNOWN if first is None else Start.A if first else Start.B
