"""Beginning a game that stands alone, uploading one, its settings, and entering a turn."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.forms.rules import PlayRulesForm, profile_field
from games.models import Record
from games.rules import PROFILES
from games.rules.amending import Action, Edit
from games.rules.gcg.reading import named_tiles
from games.rules.profiles import Profile
from games.services.settings import names_of, settings_of
from lexicon.forms import TileSetField, word_list_field
from lexicon.models import WordList
from lexicon.services import check_word_list
from rackside.base.access import signed_in
from rackside.base.forms import NameField
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import lines, tidy
from rackside.base.web import posted


class GcgField(forms.FileField):
    """Cleans to the file's bytes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("GCG file"), **options)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        file = super().clean(data, initial)
        if file is None:
            return None
        try:
            limits.check_size(file.name, file.size, limits.GCG_FILE)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return bytes(file.read())


class DetailsForm(forms.Form):
    title = forms.CharField(label=_("Title (optional)"), required=False, max_length=300)
    public = forms.BooleanField(
        label=_("Published: anyone with its address may follow the game"), required=False
    )

    def clean_title(self) -> str:
        return tidy(self.cleaned_data["title"])


class BeginningForm(DetailsForm):
    rules = profile_field()

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.tiles = TileSetField(signed_in(request), none=str(_("The usual one")))
        self.fields |= {"tiles": self.tiles, "word_list": word_list_field(signed_in(request))}
        self.order_fields(self.field_order)

    def profile(self, gcg: bytes = b"") -> Profile:
        """With the tile set that was chosen, or else the one that `gcg` names."""
        profile = PROFILES[self.cleaned_data["rules"]]
        tiles = self.tiles.sets.get(self.cleaned_data["tiles"]) or named_tiles(gcg)
        return replace(profile, tiles=tiles or profile.tiles)

    def list_for(self, profile: Profile) -> WordList | None:
        chosen: WordList | None = self.cleaned_data["word_list"]
        check_word_list(chosen, profile.tiles)
        return chosen


class NewGameForm(BeginningForm):
    players = forms.CharField(
        label=_("Players"),
        help_text=_("One name on each line, in playing order. Home rules allow up to four."),
        max_length=1000,
        widget=forms.Textarea({"rows": 4, "autofocus": True}),
    )
    draw = forms.BooleanField(label=_("Draw tiles here for who starts"), required=False)
    field_order = ["players", "draw", "rules", "tiles", "word_list"]

    def clean_players(self) -> tuple[str, ...]:
        names = tuple(filter(None, map(tidy, lines(self.cleaned_data["players"]))))
        if any(len(name) > limits.NAME for name in names):
            raise forms.ValidationError(
                _("A name has at most %(limit)d letters.") % {"limit": limits.NAME}
            )
        return names


class UploadForm(BeginningForm):
    file = GcgField(help_text=_("As saved by Quackle, Macondo or Woogles."))
    field_order = ["file", "rules", "tiles", "word_list"]


class SettingsForm(DetailsForm, PlayRulesForm):
    def __init__(self, request: HttpRequest, record: Record) -> None:
        super().__init__(posted(request), record.replay().profile)
        self.initial = settings_of(record)
        self.fields["word_list"] = word_list_field(signed_in(request), record.word_list_id)
        self.seats = list(names_of(record))
        for number, seat in enumerate(self.seats, 1):
            label = _("Name of player %(number)d") % {"number": number}
            self.fields[seat] = NameField(label=label)

    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in ("title", *self.seats, "word_list", "public")]

    def rules(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in PlayRulesForm.base_fields]


class EditForm(forms.Form):
    action = forms.TypedChoiceField(
        choices=[(action, action) for action in Action], coerce=Action, required=False
    )
    line = forms.CharField(max_length=5000, required=False)
    chosen = forms.IntegerField(required=False)

    def edit(self) -> Edit:
        if not self.is_valid():
            raise Refusal(" ".join(str(e) for errors in self.errors.values() for e in errors))
        data = self.cleaned_data
        return Edit(data["action"] or Action.ENTER, data["line"], data["chosen"])
