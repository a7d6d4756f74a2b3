"""What every reader shares: its result, and the way it names what is wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self
from zipfile import ZipInfo

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import lines, tidy
from tournament.core.snapshot import Tournament
from tournament.formats.questions import Answers, Option, Question, SheetView

MOST_NOTES = 200
HIGHEST_USUAL_RATING = 3000


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Place:
    """Where a reader is."""

    file: str
    line: int | None = None
    round: int | None = None

    @property
    def whole_file(self) -> Self:
        return type(self)(self.file)

    def in_round(self, number: int) -> Self:
        return type(self)(self.file, self.line, number)

    def says(self, text: str) -> str:
        values = {"file": self.file, "line": self.line, "round": self.round, "text": text}
        if self.line is None:
            return _("%(file)s: %(text)s") % values
        if self.round is None:
            return _("%(file)s, line %(line)d: %(text)s") % values
        return _("%(file)s, line %(line)d, round %(round)d: %(text)s") % values

    def refusal(self, text: str) -> Refusal:
        return Refusal(self.says(text))


@dataclass
class Notes:
    """All that a reader has to say. Its caller keeps them, even if the file is refused."""

    warnings: list[str] = field(default_factory=list)  # worth knowing
    problems: list[str] = field(default_factory=list)  # something in the file was left out
    changes: list[str] = field(default_factory=list)  # warnings that bear on a result
    ignored: list[str] = field(default_factory=list)  # settings that have no effect here
    questions: dict[str, Question] = field(default_factory=dict)  # by key
    sheets: list[SheetView] = field(default_factory=list)
    answers: Answers = field(default_factory=Answers)

    @property
    def unsettled(self) -> bool:
        """Whether the director must say more before anything is saved."""
        asked = (question.open for question in self.questions.values())
        return any(asked) or self.in_doubt

    @property
    def in_doubt(self) -> bool:
        """Whether a column must be said. Until it is, the files are refused."""
        return any(sheet.doubts for sheet in self.sheets)

    @property
    def answerable(self) -> bool:
        """Whether anything that the director could say would change the reading."""
        return bool(self.questions or self.sheets)

    def besides_doubts(self, refusal: Refusal) -> str:
        """What `refusal` says that the sheets' doubts do not."""
        doubts = {text for sheet in self.sheets for text in doubts_of(sheet).values()}
        return "\n".join(line for line in str(refusal).split("\n") if line not in doubts)

    def ask(
        self, place: Place, topic: str, text: str, *options: Option, usual: str | None = None
    ) -> str | None:
        """The value of the chosen option. Until there is one, leave the matter out and read on."""
        key = ":".join(str(part) for part in (place.file, place.line, topic) if part)
        given = self.answers.questions.get(key)
        answer = given if any(given == option.value for option in options) else None
        self.questions[key] = Question(key, place.says(text), options, usual, answer)
        return answer or usual

    def change(self, place: Place, text: str) -> None:
        _note(self.changes, place.says(text))

    def ignore(self, place: Place, text: str) -> None:
        _note(self.ignored, place.says(text))

    def warn(self, place: Place, text: str) -> None:
        _note(self.warnings, place.says(text))

    def problem(self, place: Place, text: str) -> None:
        _note(self.problems, place.says(text))

    def leave_out(self, refusal: Refusal) -> None:
        """Go on without a line that was refused."""
        _note(self.problems, str(refusal))


@dataclass
class Reading(Notes):
    tournament: Tournament = field(kw_only=True)


def _note(notes: list[str], text: str) -> None:
    if len(notes) < MOST_NOTES:
        notes.append(text)
    elif len(notes) == MOST_NOTES:
        notes.append(_("There are more of these than can be listed."))


def doubts_of(sheet: SheetView) -> dict[int, str]:
    """Each doubt with its place, by column from 1."""
    rows = dict(sheet.lines)
    line = sheet.header or next(iter(rows), None)
    cells = dict(enumerate(rows.get(line or 0, ()), 1))
    named = _("Column %(number)d, “%(name)s”: %(text)s")
    return {
        number: Place(sheet.name, line).says(
            named % {"number": number, "name": quoted(cells.get(number, "")), "text": text}
        )
        for number, text in sheet.doubts.items()
    }


def check_unpacked(name: str, parts: Iterable[ZipInfo], limit: int) -> None:
    unpacked = _("%(name)s, once unpacked,") % {"name": name}
    limits.check_size(unpacked, sum(part.file_size for part in parts), limit)


def unreadable(name: str) -> Refusal:
    text = _("This kind of file cannot be read. Save it as CSV or XLSX, and try again.")
    return Place(name).refusal(text)


def check_lines(name: str, text: str) -> None:
    check_line_count(name, max(text.count("\n"), text.count("\r")))


def check_line_count(name: str, count: int) -> None:
    if count > limits.LINES:
        raise Place(name).refusal(
            _("A file has at most %(limit)d lines.") % {"limit": limits.LINES}
        )


def check_line(place: Place, line: str) -> None:
    if len(line) > limits.LINE:
        raise place.refusal(_("A line has at most %(limit)d letters.") % {"limit": limits.LINE})


def numbered_lines(name: str, text: str) -> Iterator[tuple[Place, str]]:
    """The lines that are not blank, trimmed."""
    check_lines(name, text)
    for number, line in enumerate(lines(text), 1):
        check_line(place := Place(name, number), line)
        # Joined files have a byte order mark in the middle, and DOS ends a file with Ctrl-Z.
        if line := line.strip().strip("\ufeff\x1a").strip():
            yield place, line


def check_count(
    place: Place, players: int = 0, rounds: int = 0, games: float = 0, divisions: int = 0
) -> None:
    """Stop reading as soon as a file is past a limit."""
    try:
        limits.check_count(players, rounds, games, divisions)
    except Refusal as refusal:
        raise place.refusal(str(refusal)) from refusal


def short_text(place: Place, text: str) -> str:
    """A name, a team or the like."""
    text = tidy(text)
    if len(text) > limits.NAME:
        raise place.refusal(
            _("“%(text)s” is longer than %(limit)d letters.")
            % {"text": quoted(text), "limit": limits.NAME}
        )
    return text


def quoted(text: str) -> str:
    """Enough of `text` to find it by."""
    return tidy(text if len(text) <= 40 else text[:39] + "…")


def checked_rating(notes: Notes, place: Place, name: str, rating: int) -> int:
    values = {"name": name, "rating": rating}
    if not 0 <= rating <= limits.RATING:
        notes.warn(place, _("%(name)s is taken as unrated: %(rating)d is no rating.") % values)
        return 0
    if rating > HIGHEST_USUAL_RATING:
        notes.warn(place, _("%(name)s has an odd rating, %(rating)d.") % values)
    return rating
