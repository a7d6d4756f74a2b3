"""Cutting a division into prize classes."""

import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rackside.base.plain import limits
from tournament.core.prizes.classes import MOST_CLASSES, CutBy, even_floors
from tournament.core.snapshot import Snapshot

# The least rating keeps `1 600` from being read as two.
_RANGES = {
    CutBy.RATING: (10, limits.RATING),
    CutBy.AGE: (2, limits.AGE),
    CutBy.GRADE: (1, limits.GRADE),
}


class ClassesForm(forms.Form):
    """When it is valid, `cut_by` and `cut_at` are set."""

    by = forms.ChoiceField(
        label=gettext_lazy("Cut by"),
        choices=[
            (CutBy.RATING, gettext_lazy("Rating")),
            (CutBy.AGE, gettext_lazy("Age")),
            (CutBy.GRADE, gettext_lazy("Grade")),
        ],
        required=False,
    )
    count = forms.IntegerField(
        label=gettext_lazy("Classes of equal size"),
        required=False,
        min_value=2,
        max_value=MOST_CLASSES,
    )
    ratings = forms.RegexField(  # or ages, or grades
        rf"^\d{{1,4}}([\s,;]+\d{{1,4}}){{0,{MOST_CLASSES - 2}}}$",
        strip=True,
        label=gettext_lazy("Or where the classes begin"),
        required=False,
        help_text=gettext_lazy(
            "Ratings “1600 1200” make A, B and C. Ages “12 16” make Under 12, Under 16, and 16 and "
            "over. Grades “5 7” make Up to grade 4, Grades 5–6, and Grade 7 and up."
        ),
        error_messages={"invalid": gettext_lazy("Type numbers with spaces between them.")},
    )

    def __init__(self, data: QueryDict | None, snapshot: Snapshot) -> None:
        super().__init__(data, prefix="classes")
        self.division = snapshot

    def clean(self) -> None:
        if self.errors:
            return
        self.cut_by = by = CutBy(self.cleaned_data["by"] or CutBy.RATING)
        count, (least, most) = self.cleaned_data["count"], _RANGES[by]
        typed = [int(floor) for floor in re.findall(r"\d+", self.cleaned_data["ratings"])]
        if bool(count) == bool(typed):
            raise forms.ValidationError(_("Give either a number of classes or where they begin."))
        if not all(least <= floor <= most for floor in typed):
            text = _("Each must be from %(least)d to %(most)d.")
            self.add_error("ratings", text % {"least": least, "most": most})
        elif by is not CutBy.RATING and all(by.of(p) is None for p in self.division.players):
            text = _("No player has one yet. Give them in the roster, or on the Players page.")
            self.add_error("by", text)
        self.cut_at = typed or even_floors(self.division, count or 0, by)
