"""Reading a `.TOU` file. Real ones break its columns, so numbers are read from the right."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from games.rules.profiles import PROFILES
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode, fold, tidy
from tournament.core.snapshot import (
    Kind,
    PairingRow,
    Player,
    Round,
    Snapshot,
    Tournament,
    in_table_order,
)
from tournament.formats.cards import Card, Side, Went, rounds_of
from tournament.formats.names import is_bye
from tournament.formats.questions import Option
from tournament.formats.reading import File, Notes, Place, check_count, numbered_lines, short_text
from tournament.formats.tou.high_word import with_high_word
from tournament.formats.written import some

WIN, TIE, BYE = 2000, 1000, 2001  # what is added to a score; the code of a bye
WIN_ABOVE = 1900  # so that a win with a negative score is still a win
HALF_BYE = 1350
WOOGLES_BYE = 50
END = "*** END OF FILE ***"
HEADING = re.compile(r"\*[A-Z] ?(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)\b(.*)")
WESPA = PROFILES["wespa"]
_NUMBER = re.compile(r"(?:2-|[-+])?\d{1,6}")
_HIGH_WORD = re.compile(r"\D+\s\d{2,3}(?!\d|\s+[-+]?\d)")  # up to a score with no opponent


class Cell(NamedTuple):
    code: int
    opponent: int
    first: bool


class TouRow(NamedTuple):
    place: Place
    name: str
    cells: list[Cell]


@dataclass
class Section:
    name: str
    rows: list[TouRow] = field(default_factory=list)
    begun: bool = False  # past the place of the high-word line
    high_word: tuple[Place, str] | None = None  # that line


def read_tou(file: File, notes: Notes) -> Tournament:
    heading, sections = _sections(file, notes)
    least_half = TIE if _idle_is_half(Place(file.name), sections, notes) else TIE + 1
    halves = range(least_half, WIN_ABOVE + 1)
    divisions = tuple(_division(section, halves, notes) for section in sections if section.rows)
    if any(game.b is None and game.score_a for d in divisions for _round, game in d.games()):
        text = _("The file has no spread for byes and forfeits, so each counts as %(spread)d.")
        notes.warn(Place(file.name), text % {"spread": WESPA.bye_spread})
    if heading is None:
        return Tournament("", divisions)
    day, month, year = map(int, heading.groups()[:3])
    with suppress(ValueError):
        first_day = date(year if year > 99 else 2000 + year, month, day)
        return Tournament(tidy(heading[4]), divisions, first_day, first_day)
    return Tournament(tidy(heading[4]), divisions)


def _sections(file: File, notes: Notes) -> tuple[re.Match[str] | None, list[Section]]:
    heading, sections, ended = None, [Section("A")], False
    players = cells = 0
    for place, line in numbered_lines(file.name, decode(file.data)):
        if ended := fold(line).strip("* ").startswith("end of file"):
            continue
        if found := HEADING.match(line):
            heading = heading or found
        elif line.startswith("*"):
            name = short_text(place, line[1:]) or "A"
            again = any(fold(other.name) == fold(name) and other.rows for other in sections)
            sections.append(Section(f"{name} {len(sections)}" if again else name))
            check_count(place, divisions=len(sections) - 1)
        elif (heading or len(sections) > 1) and (row := _row(place, line, sections[-1])):
            sections[-1].rows.append(row)
            players, cells = players + 1, cells + len(row.cells)
            check_count(place, players, len(row.cells), cells / 2)
    if not ended:
        notes.warn(Place(file.name), _("The closing line is missing. Is the file whole?"))
    return heading, sections


def _row(place: Place, line: str, section: Section) -> TouRow | None:
    """A player's line, or None for the high word's."""
    words = re.sub(r"(?<=\d)\+(?=\d)", " +", re.sub(r"\+\s+(?=\d)", "+", tidy(line))).split()
    start = len(words)
    while start and _NUMBER.fullmatch(words[start - 1]):
        start -= 1
    numbers, opening, section.begun = words[start:], not section.begun, True
    if opening and len(numbers) < 2 and start and (found := _HIGH_WORD.match(line)):
        section.high_word = (place, found[0])  # without any remark after it
        return None
    if opening and (not start or len(numbers) == 1 or (len(numbers) == 2 and numbers[1] == "0")):
        section.high_word = (place, line.rstrip("\0")) if start and _number(numbers[0]) else None
        return None
    start += len(numbers) % 2  # a number too many belongs to the name
    name = " ".join(words[:start])
    if not tidy(name) or sum(bool(_NUMBER.fullmatch(word)) for word in words[: start - 1]) > 1:
        raise place.refusal(
            _("This should be a name, then a score and an opponent for each round.")
        )
    pairs = zip(words[start::2], words[start + 1 :: 2], strict=True)
    cells = [Cell(_number(code), _number(other), other[0] == "+") for code, other in pairs]
    return TouRow(place, short_text(place, name), cells)


def _number(word: str) -> int:
    return WIN - int(word[2:]) if word.startswith("2-") else int(word)


def _idle_is_half(place: Place, sections: list[Section], notes: Notes) -> bool:
    """Programs write 1000 for a half-point bye, and also for a round that was not played."""
    rows = (item for section in sections for item in enumerate(section.rows, 1))
    idle = [r.name for n, r in rows if any(c[:2] in ((TIE, n), (TIE, 0)) for c in r.cells)]
    if not idle:
        return False
    text = _("What is 1000 with no opponent? These players have it: %(names)s.")
    text %= {"names": some(idle)}
    options = Option("nothing", _("No win and no loss")), Option("half", _("Half-point bye"))
    return notes.ask(place, "1000", text, *options, usual="nothing") == "half"


def _division(section: Section, halves: range, notes: Notes) -> Snapshot:
    """`halves` are the codes that stand for a half-point bye."""
    rows = section.rows
    length = max(len(row.cells) for row in rows)
    cards = []
    for number, row in enumerate(rows, 1):
        if len(row.cells) < length:
            text = _("%(name)s has %(count)d rounds, and others have %(most)d.")
            notes.warn(
                row.place, text % {"name": row.name, "count": len(row.cells), "most": length}
            )
        sides = [_side(rows, number, index, halves, notes) for index in range(len(row.cells))]
        cards.append(Card(row.place, Player(number, row.name), sides))
        if not is_bye(row.name):
            _warn_of_odd_byes(row, number, notes)
    rounds = rounds_of(cards, WESPA.bye_spread, notes)
    dummies = {card.player.number for card in cards if is_bye(card.player.name)}
    snapshot = Snapshot(
        section.name,
        tuple(card.player for card in cards if card.player.number not in dummies),
        tuple(_without(dummies, round_) for round_ in rounds),
        profile=WESPA,
        rating_system="none",
    )
    return with_high_word(snapshot, *section.high_word, notes) if section.high_word else snapshot


def _side(rows: list[TouRow], number: int, index: int, halves: range, notes: Notes) -> Side:
    row = rows[number - 1]
    own = row.cells[index]
    if own.opponent in (number, 0):
        return Side(0, _spread_alone(own.code), half=own.code in halves)
    went = Went.FIRST if own.first else Went.UNSAID
    other = rows[own.opponent - 1] if 0 < own.opponent <= len(rows) else row
    if index >= len(other.cells) or other.cells[index].opponent != number:
        return Side(own.opponent, None, went)  # which `rounds_of` reports
    scores = _scores(own.code, other.cells[index].code)
    if scores is None and number < own.opponent:
        text = _("The scores of %(name)s and %(opponent)s (line %(line)d) disagree on who won.")
        values = {"name": row.name, "opponent": other.name, "line": other.place.line}
        notes.problem(row.place.in_round(index + 1), text % values)
    return Side(own.opponent, scores[0] if scores else None, went)


def _scores(a: int, b: int) -> tuple[int, int] | None:
    """The points behind two codes, unless the codes and the points name different winners."""
    if a == b and TIE - 100 < a <= WIN_ABOVE:
        return a - TIE, b - TIE
    if min(a, b) <= WIN_ABOVE and abs(a - b) > WIN:
        return (a - WIN, b) if a > b else (a, b - WIN)
    return None


def _spread_alone(code: int) -> int:
    if code > WIN_ABOVE or code == WOOGLES_BYE:
        return WESPA.bye_spread
    return 0 if code >= TIE else -WESPA.forfeit_spread


def _warn_of_odd_byes(row: TouRow, number: int, notes: Notes) -> None:
    odd: dict[int, int] = {}
    for round_, cell in enumerate(row.cells, 1):
        if cell.opponent in (number, 0) and cell.code not in (BYE, HALF_BYE, TIE, 0):
            odd.setdefault(cell.code, round_)
    for code, round_ in odd.items():
        if (spread := _spread_alone(code)) > 0:
            text = _("%(name)s has %(code)d with no opponent, which is read as a bye.")
        elif spread < 0:
            text = _("%(name)s has %(code)d with no opponent, which is read as a forfeit.")
        else:
            text = _("%(name)s has %(code)d with no opponent, which is read as a half-point bye.")
        notes.change(row.place.in_round(round_), text % {"name": row.name, "code": code})


def _without(dummies: set[int], round_: Round) -> Round:
    """A game against a dummy is a bye, a forfeit or a half-point bye, by its margin."""
    games = [game for game in round_.games if dummies.isdisjoint(game.players)]
    for game in round_.games:
        real = set(game.players) - dummies
        if game.played and len(real) == 1:
            own, other = game.scores(player := real.pop())
            games.append(
                PairingRow.alone(player, own - other, Kind.HALF_BYE if own == other else None)
            )
    return replace(round_, games=in_table_order(games))
