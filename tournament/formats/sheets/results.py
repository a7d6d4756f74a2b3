"""Reading the lines of a sheet of results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.results import USUAL_SCORES
from tournament.core.snapshot import Kind, Start
from tournament.formats.columns import Column
from tournament.formats.names import is_bye
from tournament.formats.reading import Notes, Place, check_count, quoted, short_text
from tournament.formats.sheets.headers import Sides
from tournament.formats.sheets.layout import WENT_FIRST, Sheet
from tournament.formats.sheets.tables import Line, whole_number

_ROUND = re.compile(r"(?:(?:round|ronda|rnd|rd|r|game|partida|g)\.? ?)?#?(\d{1,9})(?:[.,]0+|\.)?")
_KINDS = {
    Kind.BYE: re.compile("bye|descanso"),
    Kind.HALF_BYE: re.compile("half[- ]?(point )?bye|descanso de medio punto"),
    Kind.FORFEIT: re.compile("forfeit.*|.*incomparecencia|.*no presenta.*|abandono|w\\.?o\\.?"),
    Kind.ABSENCE: re.compile("absen(ce|t)|not playing|ausen(cia|te)|no juega"),
}
_FIRST = WENT_FIRST | {"1": True, "yes": True, "si": True, "player": True, "jugador": True}
_FIRST |= {"2": False, "no": False, "opponent": False, "rival": False, "oponente": False}


@dataclass(frozen=True, slots=True)
class Slip:
    """One line: a game, a round with no opponent, or (with no `stage`) just a player's name."""

    place: Place
    division: str
    stage: int | str | None  # the round's number, or its name, which may be empty
    names: tuple[str, ...]
    scores: tuple[int, ...] = ()  # none while the game is out
    start: Start = Start.UNKNOWN
    table: int | None = None
    kind: Kind | None = None


def read_slips(sheet: Sheet, sides: Sides, notes: Notes) -> Iterator[Slip]:
    check_count(sheet.table.place, games=sheet.table.size - 1)
    above = {Column.DIVISION: "", Column.ROUND: ""}
    for line in sheet.lines:
        cells = {column: line.at(position) for column, position in sheet.columns.items()}
        if not _is_game(line, sides, cells):
            yield from _no_game(line, sides, cells, notes)
            continue
        # Merged cells, and people who write a round's number once, leave the rest empty.
        if above[Column.ROUND] and not cells[Column.ROUND]:
            notes.warn(line.place, _("This line has no round, so it takes the one above."))
        above = {column: cells.get(column) or text for column, text in above.items()}
        try:
            yield _slip(line, sides, cells | above, notes)
        except Refusal as refusal:
            notes.leave_out(refusal)


def _is_game(line: Line, sides: Sides, cells: dict[Column, str]) -> bool:
    """Not a title, a note or a row of totals."""
    first, second = map(line.at, sides.names)
    scored = any(whole_number(line.at(column)) is not None for column in sides.scores)
    return bool(second or (first and (scored or cells.get(Column.ROUND))))


def _no_game(line: Line, sides: Sides, cells: dict[Column, str], notes: Notes) -> Iterator[Slip]:
    if (name := line.at(sides.names[0])) and (division := cells.get(Column.DIVISION)):
        yield Slip(
            line.place, short_text(line.place, division), None, (short_text(line.place, name),)
        )
    else:
        text = _("“%(text)s” is not a game, and is skipped.")
        notes.warn(line.place, text % {"text": quoted(" ".join(line.cells))})


def _slip(line: Line, sides: Sides, cells: dict[Column, str], notes: Notes) -> Slip:
    stage = _stage(line.place, cells[Column.ROUND])
    place = line.place.in_round(stage) if isinstance(stage, int) else line.place
    names = [short_text(place, line.at(column)) for column in sides.names]
    real = [side for side, name in enumerate(names) if name and not is_bye(name)]
    own, other = (_score(place, line.at(column)) for column in sides.scores)
    division = short_text(place, cells[Column.DIVISION])
    said = fold(cells.get(Column.KIND, ""))
    kind = next((kind for kind, words in _KINDS.items() if words.fullmatch(said)), None)
    if not real or (not all(names) and len(real) == 1 and min(own or 0, other or 0) > 100):
        raise place.refusal(_("A player's name is missing."))
    if len(real) == 1:
        spread = ((own or 0) - (other or 0)) * (1 if real == [0] else -1)
        alone = () if own is None and other is None else (spread,)
        return Slip(place, division, stage, (names[real[0]],), alone, kind=kind)
    start = _start(names, said := cells.get(Column.STARTED, ""), sides)
    if said.strip("-–?") and start is Start.UNKNOWN:
        notes.warn(place, _("“%(text)s” does not say who started.") % {"text": quoted(said)})
    table = whole_number(cells.get(Column.TABLE, ""))
    table = table if table and 0 < table <= limits.TABLE else None
    scores = _scores(place, names, own, other, sides, notes)
    return Slip(place, division, stage, tuple(names), scores, start, table)


def _stage(place: Place, text: str) -> int | str:
    if not (number := _ROUND.fullmatch(fold(text))):
        return quoted(text)
    if not 0 < int(number[1]) <= limits.ROUNDS:
        raise place.refusal(
            _("Rounds are numbered from 1 to %(limit)d.") % {"limit": limits.ROUNDS}
        )
    return int(number[1])


def _score(place: Place, text: str) -> int | None:
    if not text.strip("-–—"):
        return None
    score = whole_number(re.sub(r"^\((\d+)\)$", r"-\1", text))
    if score is None or abs(score) > limits.SCORE or re.search(r"[.,]\d?[1-9]0?$", text[-3:]):
        raise place.refusal(_("“%(text)s” is not a score.") % {"text": quoted(text)})
    return score


def _scores(
    place: Place, names: list[str], own: int | None, other: int | None, sides: Sides, notes: Notes
) -> tuple[int, ...]:
    """Where they cannot be right, the game is kept with no result."""
    values = {"a": names[0], "b": names[1], "x": own, "y": other}
    if own is None or other is None:
        if own != other:
            notes.problem(place, _("Only one of %(a)s and %(b)s has a score.") % values)
        return ()
    if sides.winner_first and own < other:
        text = _("%(a)s is named as the winner, but has %(x)d to %(y)d against %(b)s.")
        notes.problem(place, text % values)
        return ()
    if sorted((own, other)) == [0, 50]:
        text = _("%(a)s %(x)d, %(b)s %(y)d is kept as a game. Was it a forfeit?")
        notes.warn(place, text % values)
    elif max(own, other) >= USUAL_SCORES.stop:
        notes.warn(place, _("%(a)s %(x)d, %(b)s %(y)d is an odd score.") % values)
    return own, other


def _start(names: list[str], text: str, sides: Sides) -> Start:
    by_name = {names[1].casefold(): False, names[0].casefold(): True}
    first = by_name.get(
        text.casefold(), _FIRST.get(fold(text).strip(".!"), sides.starter_first or None)
    )
    return Start.UNKNOWN if first is None else Start.A if first else Start.B
