"""The copy of an event."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.forms.events import EventForm
from tournament.models import Event
from tournament.services.events import SLUG_LENGTH


class CopyForm(EventForm):
    """Each field is the argument of `copy_event` that has its name."""

    slug = forms.CharField(
        label=_("Address"),
        help_text=_("The last part of its link. Left empty, it is made from the name."),
        required=False,
        max_length=SLUG_LENGTH,
    )
    players = forms.BooleanField(
        label=_("Copy the players too"),
        help_text=_("With their details, photos and wishes. Ratings stay as they are."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, initial={"name": event.name, "first_day": None})
        if event.first_day and event.last_day:
            self.fields["last_day"].help_text = _("Empty: as many days as this event.")
        if not event.space.public:
            del self.fields["public"]

    def clean(self) -> None:
        super().clean()
        self.cleaned_data.setdefault("public", False)
