"""The controls of a preview that say how to read the files, as its templates name them."""

import re
from dataclasses import replace

from django.http import QueryDict
from django.utils.translation import gettext as _

from rackside.base.plain.errors import Refusal
from tournament.formats.columns import Column
from tournament.formats.questions import Answers, Layout, SheetView
from tournament.formats.reading import Notes


def answers_in(data: QueryDict, notes: Notes) -> Answers:
    """The answers so far, and whatever the director changed on the page that showed `notes`."""
    questions, layouts = dict(notes.answers.questions), dict(notes.answers.layouts)
    for index, question in enumerate(notes.questions.values()):
        given = data.get(f"question-{index}", "")
        if given in dict(question.options) and given != (question.answer or question.usual):
            questions[question.key] = given
    for index, sheet in enumerate(notes.sheets):
        before = layouts.get(sheet.name, Layout())
        if (layout := _layout(data, f"sheet-{index}", sheet, before)) != before:
            layouts[sheet.name] = layout
    return Answers(questions, layouts)


def _layout(data: QueryDict, prefix: str, sheet: SheetView, said: Layout) -> Layout:
    # A hidden field stands behind the box, so that one that is not ticked is told from none.
    if (used := data.get(f"{prefix}-used")) and (used == "yes") != sheet.used:
        said = replace(said, used=not sheet.used)
    if (typed := data.get(f"{prefix}-header")) is not None:
        if not re.fullmatch(r"[0-9]{0,7}", typed):
            raise Refusal(_("Give the header row as the number of its line, or 0 for none."))
        if (header := int(typed or 0)) != sheet.header:
            said = replace(said, header=header)
    columns = dict(said.columns)
    for number, taken in enumerate(sheet.columns, 1):
        given = data.get(f"{prefix}-column-{number}", "")
        if given in set(Column) and (given != taken or number in sheet.doubts):
            columns[str(number)] = Column(given)
    return replace(said, columns=columns)
