"""The notable words of a game, typed as `QUIXOTIC 131, ZAX 62` in a box for each player."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from lexicon.tiles import TileSet
from rackside.base.plain.errors import Refusal
from tournament.core.word_entry import read_words
from tournament.core.words import NotableWord

TILES = {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}


class WordsField(forms.CharField):
    def __init__(self, name: str, tiles: TileSet, by_b: bool) -> None:
        label = _("Words of %(name)s") % {"name": name}
        super().__init__(label=label, required=False, max_length=400, widget=forms.TextInput(TILES))
        self.tiles, self.by_b = tiles, by_b

    def clean(self, value: str | None) -> tuple[NotableWord, ...]:
        try:
            return read_words(super().clean(value), self.tiles, self.by_b)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class WithWords(forms.Form):
    """Its boxes only add words, so they start empty. `words/fields.html` lays them out."""

    def ask_for_words(self, names: Mapping[str, str], tiles: TileSet) -> None:
        for side, name in names.items():
            self.fields[f"words_{side}"] = WordsField(name, tiles, by_b=side == "b")

    def word_fields(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, WordsField)]

    def words_typed(self) -> bool:
        return any(field.value() for field in self.word_fields())

    @property
    def words(self) -> tuple[NotableWord, ...]:
        typed = (self.cleaned_data.get(field.name, ()) for field in self.word_fields())
        return tuple(word for words in typed for word in words)


class WordsForm(WithWords):
    """For a game that has its result. `names` has those who get a box, by side."""

    def __init__(
        self, data: QueryDict | None, names: Mapping[str, str], tiles: TileSet, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.ask_for_words(names, tiles)
        if len(names) > 1:  # at the desk; on a phone the keyboard would hide the claims
            self.word_fields()[0].field.widget.attrs["autofocus"] = True

    def clean(self) -> None:
        if not self.errors and not self.words:
            raise forms.ValidationError(_("Type a word and its score."))
