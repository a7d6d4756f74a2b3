"""The controls of a preview that say how to read the files, as its templates name them."""

import re
from collections.abc import Mapping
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
    for question in notes.questions.values():
        given = data.get(f"answer:{question.key}", "")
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
        header = int(typed or 0)
        if header != sheet.header or said.header is not None:
            said = replace(said, header=header)
    return (
        replace(said, columns=_columns(data, prefix, sheet, said.columns)) if sheet.used else said
    )


def _columns(
    data: QueryDict, prefix: str, sheet: SheetView, said: Mapping[str, Column]
) -> dict[str, Column]:
    changed = {}
    for number, taken in enumerate(sheet.columns, 1):
        given = data.get(f"{prefix}-column-{number}", "")
        if given in set(Column) and (given != taken or number in sheet.doubts):
            changed[str(number)] = Column(given)
    # A kind moves to the column that was chosen last. One that has no menu now cannot be unsaid.
    moved = set(changed.values()) - {Column.IGNORE, Column.NOTE}
    shown = {number: kind for number, kind in said.items() if int(number) <= len(sheet.columns)}
    return {n: Column.IGNORE if kind in moved else kind for n, kind in shown.items()} | changed
