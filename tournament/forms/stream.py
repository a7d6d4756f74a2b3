"""Which table a stream follows. It saves nothing: the answers go into the overlays' addresses."""

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rackside.base.forms import languages
from rackside.base.plain import limits
from tournament.models import Division


class StreamForm(forms.Form):
    table = forms.IntegerField(label=gettext_lazy("Table"), min_value=1, max_value=limits.TABLE)
    division = forms.ChoiceField(label=gettext_lazy("Division"), required=False)
    board = forms.IntegerField(
        label=gettext_lazy("Board"),
        help_text=gettext_lazy("If empty, the one whose game is recorded."),
        required=False,
        min_value=1,
        max_value=limits.TABLE,
    )
    lang = forms.ChoiceField(label=gettext_lazy("Language"), choices=languages)

    def __init__(self, asked: QueryDict, divisions: list[Division]) -> None:
        super().__init__({"table": "1", "lang": get_language()} | asked.dict(), label_suffix="")
        field = self.fields["division"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("Whichever has it")), *((d.position, d.name) for d in divisions)]
        lists = (division.plan.get("tables", []) for division in divisions)
        if all(len(set(tables)) == len(tables) for tables in lists):
            del self.fields["board"]
        if len(divisions) < 2:
            del self.fields["division"]

    def query(self) -> dict[str, str]:
        return {name: str(v) for name, v in self.cleaned_data.items() if v and name != "table"}
