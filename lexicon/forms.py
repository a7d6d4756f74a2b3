"""Loading a word list, and choosing one."""

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from lexicon import practice
from lexicon.models import WordList
from lexicon.services import choices
from lexicon.tiles.sets import NAMES
from rackside.base.models import User
from rackside.base.plain import limits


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
    tiles = forms.ChoiceField(label=_("Tile set"), choices=list(NAMES.items()))
    practice = forms.BooleanField(label=_("Mark it as not for rated play"), required=False)


def word_list_field(user: User, in_use: str | None = None) -> "forms.ModelChoiceField[WordList]":
    """The lists that `user` loaded, and the one in use even if it is a co-director's."""
    own = choices(user).exclude(pk__in=list(practice.index()))
    return forms.ModelChoiceField(
        WordList.objects.filter(Q(pk__in=own) | Q(pk=in_use)).order_by("name"),
        label=_("Word list"),
        required=False,
        empty_label=_("The practice list (not for rated play)"),
        help_text=_("Load your federation’s list under Word lists, on the front page."),
    )
