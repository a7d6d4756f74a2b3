"""Choosing a logo, a photo, or many photos."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rackside.base.changes import Stale
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import tidy
from rackside.base.plain.values import ID_LENGTH
from rackside.base.web import posted
from tournament.formats.pictures import check_content, read_logo, read_photo
from tournament.forms.imports import FilesField, FilesInput
from tournament.models import Event
from tournament.services.pictures import encoded, picture_id

# Offered these and no others, an iPhone turns its HEIC photos into JPEGs.
_ACCEPT = {"accept": "image/jpeg,image/png,image/webp,image/gif,image/bmp"}


class PictureForm(forms.Form):
    """The logo, or with a `person` their photo. It stands inside another form's element.

    A browser forgets its file when a form comes back with a question or an error, so the picture
    that was made of it is `held` in the page. `shown` is the id of the one that it would replace.
    """

    prefix = "picture"
    template_name = "tournament/pictures/fields.html"
    file = forms.FileField(required=False, allow_empty_file=True, widget=forms.FileInput(_ACCEPT))
    remove = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, event: Event, person: str | None) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.event, self.is_logo = event, person is None
        self.held = ""
        self.stored = picture_id(event, person)
        self.shown = self.data.get("picture-shown", "") if self.is_bound else self.stored
        file, remove = self.fields["file"], self.fields["remove"]
        file.label = _("Logo") if self.is_logo else _("Photo")
        remove.label = _("Remove the logo") if self.is_logo else _("Remove the photo")
        file.help_text = _(
            "A JPEG, PNG, WebP, GIF or BMP file of up to %(limit)d MB. Whoever may see the event "
            "sees it."
        ) % {"limit": limits.PICTURE_FILE // limits.MB}

    @property
    def url(self) -> str:
        return self.stored and reverse("picture", args=[self.event.slug, self.stored])

    def clean(self) -> None:
        """A file that is chosen counts for more than the tick to remove."""
        upload, held = self.cleaned_data.get("file"), self.data.get("picture-held")
        try:
            if upload:
                name = tidy(upload.name)
                limits.check_size(name, upload.size, limits.PICTURE_FILE)
                self.held = encoded(
                    (read_logo if self.is_logo else read_photo)(upload.read(), name)
                )
            elif held and not self.cleaned_data["remove"]:
                self.held = check_content(held)
        except Refusal as refusal:
            self.add_error("file", str(refusal))
        except ValueError:
            self.add_error("file", _("Choose the file again."))

    def change(self, stored: str) -> str | None:
        """A `PictureChange`. Whoever is told of another's picture may then save over it."""
        if not (self.held or self.cleaned_data["remove"]):
            return None
        if stored and stored != self.shown:
            self.stored = self.shown = stored
            raise Stale(
                _(
                    "Not saved: there is a picture that this page did not show. Look at it, and "
                    "save again to replace it."
                )
            )
        return self.held


class PhotosForm(forms.Form):
    uploads = FilesField(
        label=gettext_lazy("Files"), allow_empty_file=True, widget=FilesInput(_ACCEPT)
    )

    def clean(self) -> dict[str, Any]:
        shown = re.findall(f"[0-9a-f]{{{ID_LENGTH}}}", self.data.get("shown", ""))
        return self.cleaned_data | {"shown": shown}
