"""The forms of the import and roster pages."""

import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rackside.base.access import signed_in
from rackside.base.plain import limits
from rackside.base.plain.text import tidy
from rackside.base.web import posted
from tournament.formats.enrolment import Choices
from tournament.formats.kinds import SAMPLE
from tournament.formats.reading import File
from tournament.services.imports import EventOutline, size_limit
from tournament.services.rating_lists import lists_of
from tournament.services.roster_outline import RosterOutline
from tournament.services.uploads import Given, Shown

_KEPT = {"data-kept": True}  # `preview.js` leaves it as typed when the files are read again


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list["UploadedFile[bytes]"]:
        clean_one = super().clean
        return [upload for given in data or [None] if (upload := clean_one(given, initial))]


def contents(uploads: list["UploadedFile[bytes]"]) -> list[File]:
    """The uploads' bytes, unless together they are past their limit."""
    if not uploads:
        return []
    name = tidy(uploads[0].name or "")
    limit = size_limit(name, uploads[0].read(SAMPLE)) if len(uploads) == 1 else limits.EVENT_FILE
    limits.check_size(name, sum(upload.size or 0 for upload in uploads), limit)
    return [File(upload.name or "", b"".join(upload.chunks())) for upload in uploads]


class UploadForm(forms.Form):
    uploads = FilesField(
        label=gettext_lazy("Files"),
        help_text=gettext_lazy("Choose all the files of the event at once, or a zip of them."),
    )


class ImportForm(forms.Form):
    """What the director decides in the preview."""

    name = forms.CharField(
        label=gettext_lazy("Name"), max_length=200, widget=forms.TextInput(_KEPT)
    )
    public = forms.BooleanField(
        label=gettext_lazy("Public: anyone may see pairings and standings"),
        required=False,
        widget=forms.CheckboxInput(_KEPT),
    )
    partial = forms.BooleanField(
        label=gettext_lazy("Import the rest. I will mend the problems in the site.")
    )

    def __init__(self, data: QueryDict | None, shown: Shown[EventOutline]) -> None:
        super().__init__(data)
        if (outline := shown.outline) is None:
            self.fields = {}
            return
        self.initial = {"name": outline.name[:200], "public": outline.public}
        needed = {"name": not outline.from_archive, "partial": shown.notes.problems}
        self.fields = {name: field for name, field in self.fields.items() if needed.get(name, True)}

    def decisions(self) -> dict[str, Any]:
        unasked = {"name": "", "public": False}
        return {name: self.cleaned_data.get(name, value) for name, value in unasked.items()}


class RosterForm(forms.Form):
    typed = forms.CharField(
        label=gettext_lazy("Type or paste the players"),
        help_text=gettext_lazy("One to a line: a name, then a rating if they have one."),
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autofocus": True}),
        required=False,
        strip=False,
    )
    uploads = FilesField(
        label=gettext_lazy("Or upload a file"),
        help_text=gettext_lazy(
            "A spreadsheet, a CSV file or a .t file of tsh, just as you keep it."
        ),
        required=False,
    )
    ratings = forms.ChoiceField(label=gettext_lazy("Fill in ratings from"), required=False)

    def __init__(self, request: HttpRequest, earlier: Given) -> None:
        super().__init__(posted(request), request.FILES or None, initial=vars(earlier))
        if lists := [(each.pk, each.name) for each in lists_of(signed_in(request))]:
            self.fields["ratings"].choices = [("", _("No rating list")), *lists]  # type: ignore[attr-defined]
        else:
            del self.fields["ratings"]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["uploads"] or self.cleaned_data["typed"].strip()):
            raise forms.ValidationError(_("Type some names, or choose a file."))

    def given(self) -> list[File]:
        typed = self.cleaned_data["typed"]
        lines = [File(_("Your list"), typed.encode())] if typed.strip() else []
        return contents(self.cleaned_data["uploads"]) + lines


class PlacingForm(forms.Form):
    """Where new players go when the roster does not say.

    The table adds a `who-N` for each line, which is `?` until its question is answered. The page
    adds `earlier`, which has those of other pages, the button `accept` and the boxes `only_listed`
    and `rename`.
    """

    division = forms.ChoiceField(label=gettext_lazy("Put new players in"), required=False)
    parts = forms.IntegerField(
        label=gettext_lazy("Divisions"), min_value=1, max_value=limits.DIVISIONS, required=False
    )
    floors = forms.CharField(
        label=gettext_lazy("Or at ratings"),
        help_text=gettext_lazy("Such as 1600, 1200."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, outline: RosterOutline | None) -> None:
        self.placed = outline.placed if outline else []
        self.shown = shown = outline.choices if outline else Choices()
        divisions = outline.divisions if outline else []
        cut = {"parts": shown.parts or len(divisions), "floors": ", ".join(map(str, shown.floors))}
        super().__init__(data, initial=vars(shown) | cut)
        names = [(name, _("Division %(name)s") % {"name": name}) for name in divisions]
        self.fields["division"].choices = [("", _("Divisions by rating")), *names]  # type: ignore[attr-defined]
        if len(divisions) == 1:
            del self.fields["division"]

    def clean_floors(self) -> list[int]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["floors"])
        if len(words) >= limits.DIVISIONS or not all(
            re.fullmatch(r"[1-9]\d{1,3}", w) for w in words
        ):
            raise forms.ValidationError(_("Give ratings with commas between them: 1600, 1200."))
        return sorted(set(map(int, words)), reverse=True)

    def choices(self) -> Choices:
        if not self.is_valid():
            return self.shown
        values = self.cleaned_data
        said = [*self.data.get("earlier", "").split(), *(f"{k}={self.data[k]}" for k in self.data)]
        lines = (re.fullmatch(r"who-(\d{1,5})=([\w-]*)", each) for each in said)
        who = {int(line[1]): line[2] for line in lines if line}
        cut = values.get("division", ""), values["parts"], values["floors"]
        return Choices(
            *cut, who, *(key in self.data for key in ("accept", "only_listed", "rename"))
        )

    def is_as_shown(self) -> bool:
        """Whether nothing was changed on the page, nor since in another tab."""
        chosen, shown = self.choices(), self.shown
        said = {p.index: p.answer for p in self.placed if p.answer is not None}
        settled = (placing for placing in self.placed if not placing.unanswered)
        taken = {p.index: p.person for p in settled} | said
        return (
            said.items() <= chosen.who.items() <= taken.items()
            and (chosen.only_listed, chosen.rename) == (shown.only_listed, shown.rename)
            and not chosen.accept
            and self.data.keys().isdisjoint(self.changed_data)
        )
