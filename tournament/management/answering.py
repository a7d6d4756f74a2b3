"""The flags that answer what a preview would ask, for `import_event` and `import_roster`."""

import shlex
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from rackside.base.commands import SiteCommand, whole_number
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import fold
from tournament.formats.columns import Column
from tournament.formats.questions import Answers, Layout, Question, SheetView
from tournament.formats.reading import Notes, doubts_of

Found = TypeVar("Found")
Flags = Sequence[tuple[str, Any]]  # each with its value, in the order given
KINDS = ", ".join(Column)


class ReadingCommand(SiteCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        flags: list[tuple[str, str, Callable[[str], object], str]] = [
            ("--column", "NUMBER_OR_HEADER=KIND", _column, f"what a column holds: {KINDS}"),
            ("--header-row", "N", whole_number, "the line of the headers, or 0 for none"),
            ("--sheet", "NAME", str, "read only the sheets named; later flags are for this one"),
            ("--answer", "KEY=VALUE", _pair, "answer a question, as its refusal shows"),
        ]
        for flag, metavar, kind, text in flags:
            parser.add_argument(
                flag,
                action=_InOrder,
                dest="flags",
                default=(),
                type=kind,
                metavar=metavar,
                help=text,
            )

    def read(self, reader: Callable[[Notes], Found], flags: Flags) -> tuple[Found, Notes]:
        """Refuses where the page would ask, and warns of all but the problems."""
        notes, first = Notes(answers=_answers(flags)), _("Nothing was saved. Settle these first.")
        try:
            found = reader(notes)
        except Refusal as refusal:
            reason = notes.besides_doubts(refusal)
            said = [reason, *_taken(notes)] if reason else [first]
            lines = [*said, *_no_such_sheet(notes), *_unsettled(notes)]
            raise Refusal("\n".join(lines)) from refusal
        if lines := [*_no_such_sheet(notes), *_not_asked(notes), *_unsettled(notes)]:
            raise Refusal("\n".join([first, *lines]))
        assumed = (q for q in notes.questions.values() if q.answer is None)
        self.warn(*map(_asked, assumed), *notes.changes, *notes.ignored, *notes.warnings)
        return found, notes


class _InOrder(Action):
    def __call__(
        self, parser: ArgumentParser, options: Namespace, value: Any, flag: str | None = None
    ) -> None:
        options.flags = [*options.flags, (self.option_strings[0], value)]


def _pair(text: str) -> tuple[str, str]:
    key, _equals, value = text.rpartition("=")
    if not (key and value):
        raise ArgumentTypeError(f"“{text}” needs something on each side of an =")
    return key, value


def _column(text: str) -> tuple[str, Column]:
    key, kind = _pair(text)
    if kind.lower() not in set(Column):
        raise ArgumentTypeError(f"“{kind}” is none of {KINDS}")
    return key, Column(kind.lower())


def _answers(flags: Flags) -> Answers:
    """What comes before any `--sheet` is for every sheet."""
    layouts: dict[str | None, Layout] = {None: Layout()}
    questions, sheet = {}, None
    for flag, value in flags:
        if flag == "--sheet":
            layouts.setdefault(sheet := value, replace(layouts[None], used=True))
        elif flag == "--header-row":
            layouts[sheet] = replace(layouts[sheet], header=value)
        elif flag == "--column":
            columns = {**layouts[sheet].columns, value[0]: value[1]}
            layouts[sheet] = replace(layouts[sheet], columns=columns)
        else:
            questions[value[0]] = value[1]
    named = {name: layout for name, layout in layouts.items() if name is not None}
    return Answers(questions, named, Layout(used=False) if named else layouts[None])


def _unsettled(notes: Notes) -> Iterator[str]:
    yield from (_asked(question) for question in notes.questions.values() if question.open)
    doubts = [(s, number, text) for s in notes.sheets for number, text in doubts_of(s).items()]
    for sheet, number, text in doubts:
        yield f"{text}\n  {_for_sheet(notes, sheet, f'--column {number}=KIND')}"
    if doubts:
        yield _("KIND is one of: %(kinds)s.") % {"kinds": KINDS}


def _asked(question: Question) -> str:
    lines, assumed = [question.text], _("assumed")
    for value, label in question.options:
        taken = f" ({assumed})" if value == question.usual else ""
        lines.append(f"  --answer {shlex.quote(f'{question.key}={value}')}  {label}{taken}")
    return "\n".join(lines)


def _for_sheet(notes: Notes, sheet: SheetView, flag: str) -> str:
    """`flag` for just that sheet. Naming one leaves out the others, so each is named."""
    used = [each for each in notes.sheets if each.used]
    if len(used) == 1:
        return flag
    last = sorted(used, key=lambda each: each is sheet)
    return " ".join([*(f"--sheet {shlex.quote(each.name)}" for each in last), flag])


def _taken(notes: Notes) -> Iterator[str]:
    """What the page's table would show of a file that was refused."""
    text = _("%(name)s was read as: %(flags)s")
    for sheet in notes.sheets:
        if sheet.used and not sheet.doubts:
            columns = (f"--column {n}={kind}" for n, kind in enumerate(sheet.columns, 1))
            flags = " ".join([f"--header-row {sheet.header}", *columns])
            yield text % {"name": sheet.name, "flags": flags}


def _not_asked(notes: Notes) -> Iterator[str]:
    """A flag that names nothing in the files must not pass for one that was obeyed."""
    for key, value in notes.answers.questions.items():
        values = {"key": key, "value": value}
        if key not in notes.questions:
            yield _("--answer: nothing is asked as “%(key)s”.") % values
        elif notes.questions[key].answer is None:
            yield _("--answer: “%(value)s” does not answer “%(key)s”.") % values
    if notes.answers.every_sheet != Layout() and not notes.sheets:
        yield _("--column, --header-row and --sheet are for sheets, and these files have none.")


def _no_such_sheet(notes: Notes) -> Iterator[str]:
    names = [sheet.name for sheet in notes.sheets]
    titles = {fold(sheet.title) for sheet in notes.sheets}
    text = _("--sheet: no sheet is called “%(name)s”. There are: %(names)s.")
    for name in notes.answers.layouts if names else ():
        if name not in names and fold(name) not in titles:
            yield text % {"name": name, "names": "; ".join(names)}
