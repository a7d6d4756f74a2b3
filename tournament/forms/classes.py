"""Cutting a division into prize classes."""

import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.classes import MOST_CLASSES, even_floors
from tournament.core.snapshot import Snapshot


class ClassesForm(forms.Form):
    """When it is valid, `floors` is set."""

    count = forms.IntegerField(
        label=gettext_lazy("Classes of equal size"),
        required=False,
        min_value=2,
        max_value=MOST_CLASSES,
    )
    ratings = forms.RegexField(
        rf"^[1-9]\d{{0,3}}([\s,;]+[1-9]\d{{1,3}}){{0,{MOST_CLASSES - 2}}}$",
        strip=True,
        label=gettext_lazy("Or the ratings at which classes begin"),
        required=False,
        help_text=gettext_lazy("“1600 1200” makes A from 1600, B from 1200, and C below that."),
        error_messages={"invalid": gettext_lazy("Type ratings with spaces between them.")},
    )
    floors: list[int]

    def __init__(self, data: QueryDict | None, division: Snapshot) -> None:
        super().__init__(data, prefix="classes")
        self.division = division

    def clean(self) -> None:
        if self.errors:
            return
        count, ratings = self.cleaned_data["count"], self.cleaned_data["ratings"]
        if bool(count) == bool(ratings):
            raise forms.ValidationError(_("Give either a number of classes or their ratings."))
        typed = [int(rating) for rating in re.findall(r"\d+", ratings)]
        self.floors = typed or even_floors(self.division, count)
