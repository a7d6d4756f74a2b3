"""Loading a word list, typing a tile set, and choosing either."""

from django import forms
from django.db.models import Q
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from lexicon import practice
from lexicon.models import WordList
from lexicon.own_tiles import tile_sets
from lexicon.previews import ListPreview
from lexicon.services import choices
from lexicon.tiles import TileSet
from lexicon.tiles.sets import name_of
from lexicon.tiles.typed import LONGEST_NAME
from rackside.base.models import User
from rackside.base.plain import limits
from rackside.base.web import posted


class TileSetField(forms.ChoiceField):
    """Cleans to the key of one of its `sets`: the site's, the user's own, and the one in use."""

    def __init__(self, user: User | None, in_use: TileSet | None = None, none: str = "") -> None:
        self.sets = tile_sets(user)
        choices = [(key, name_of(tiles)) for key, tiles in self.sets.items()]
        if in_use and in_use.key not in self.sets:
            self.sets[in_use.key] = in_use
            choices.append((in_use.key, _("%(name)s (in use now)") % {"name": in_use.name}))
        empty = [("", none)] if none else []
        help_text = _("Type a set of your own under Word lists, on the home page.")
        super().__init__(
            label=_("Tile set"), choices=empty + choices, required=not none, help_text=help_text
        )


class OwnTilesForm(forms.Form):
    name = forms.CharField(label=_("Name of the set"), max_length=LONGEST_NAME)
    rows = forms.CharField(
        label=_("Tiles"),
        max_length=2000,
        widget=forms.Textarea({"rows": 12, "placeholder": "? 2 0\nA 9 1\nB 2 3\nCH 1 5"}),
        help_text=_(
            "A line for each tile, in the order of the alphabet: its letters, how many there are, "
            "and its value. ? is the blank. A letter that only a blank can be has 0 tiles."
        ),
    )


class ListForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("One word a line, with or without definitions; or CSV, JSON or .kwg."),
    )
    name = forms.CharField(
        label=_("Name and edition"),
        max_length=limits.NAME,
        help_text=_("Players see it on the judge. For example: NWL2023."),
    )
    tiles = forms.Field()
    practice = forms.BooleanField(label=_("Mark it as not for rated play"), required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.fields["tiles"] = TileSetField(
            request.user if isinstance(request.user, User) else None
        )
        self.fields["tiles"].help_text = ""


class PreviewForm(forms.Form):
    name = forms.CharField(label=_("Name and edition"), max_length=limits.NAME)
    insist = forms.BooleanField(label=_("I have read the words above, and this is the right list"))

    def __init__(self, data: QueryDict | None, found: ListPreview) -> None:
        super().__init__(data, initial={"name": found.name})
        if not found.reading.doubts:
            del self.fields["insist"]


def word_list_field(user: User, in_use: str | None = None) -> "forms.ModelChoiceField[WordList]":
    """The lists that `user` loaded, and the one in use even if it is a co-director's."""
    own = choices(user).exclude(pk__in=list(practice.index()))
    return forms.ModelChoiceField(
        WordList.objects.filter(Q(pk__in=own) | Q(pk=in_use)).order_by("name"),
        label=_("Word list"),
        required=False,
        empty_label=_("The practice list (not for rated play)"),
        help_text=_("Load your federation’s list under Word lists, on the home page."),
    )
