"""A destination, with a form for each kind that asks only what that kind needs."""

import re
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rackside.base.forms import languages
from rackside.base.plain.errors import Refusal
from tournament.models import Destination, Event
from tournament.publishing import github
from tournament.publishing.mirror import Key
from tournament.publishing.places import BRANCH, Kind, Place, folder_address, may_carry_secret
from tournament.services.publishing import host_of, place_of, secret_of

LONGEST = 200
LONGEST_SECRET = 10_000  # SFTP takes a private key too
AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
_HOST = re.compile(r"(?:\w[\w.-]*|\[[\da-fA-F:]+\])(?::(\d{1,5}))?")
_BRANCH = re.compile(r"\w[\w-]*(?:[./]\w[\w-]*)*(?<!\.lock)", re.ASCII)
_PAGES_FOLDER = re.compile(r"[\w-]+(?:/[\w-]+)*", re.ASCII)


class Line(forms.CharField):
    def __init__(self, label: StrOrPromise, help_text: StrOrPromise = "", **options: Any) -> None:
        usual: dict[str, Any] = {"widget": forms.TextInput(AS_TYPED), "max_length": LONGEST}
        super().__init__(label=label, help_text=help_text, **usual | options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not value.isprintable():
            raise ValidationError(_("This has a character that cannot be seen. Type it again."))


class Address(Line):
    """It is stored and shown, so it must hold no password."""

    def to_python(self, value: object) -> str:
        text = super().to_python(value) or ""
        return text if not text or "://" in text else f"https://{text}"

    def validate(self, value: str) -> None:
        super().validate(value)
        if value:
            URLValidator(["https", "http"])(value)
            parts = urlsplit(value)
            if "@" in parts.netloc or parts.query or parts.fragment:
                raise ValidationError(_("Give the address alone, with no password, ? or # in it."))


class SafeAddress(Address):
    """A secret is sent to it."""

    def validate(self, value: str) -> None:
        super().validate(value)
        parts = urlsplit(value)
        if not may_carry_secret(parts.scheme, parts.hostname or ""):
            raise ValidationError(_("The address must begin with https://."))


def _secret(label: StrOrPromise, help_text: StrOrPromise = "", strip: bool = True) -> Line:
    """Never filled in, not even on a form that comes back with an error."""
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return Line(
        label, help_text, widget=widget, required=False, strip=strip, max_length=LONGEST_SECRET
    )


def _public_address() -> Address:
    help_text = _("Where a browser finds the site. Posters can then carry it.")
    return Address(_("Public address"), help_text, required=False)


def _branch() -> Line:
    return Line(_("Branch"), initial=BRANCH)


class DestinationForm(forms.Form):
    key: ClassVar[str]
    kind: ClassVar[Kind]
    title: ClassVar[StrOrPromise]
    use: ClassVar[StrOrPromise]
    rare: ClassVar[tuple[str, ...]] = ()  # fields that are folded away

    language = forms.ChoiceField(label=_("Language of the site"), choices=languages)

    def __init__(self, data: QueryDict | None, event: Event, stored: Destination | None) -> None:
        self.stored = stored
        self.own = own = stored if stored and form_of(stored) is type(self) else None
        initial = self.values_of(own) if own else self.suggestions(event)
        super().__init__(data, initial={"language": translation.get_language(), **initial})
        self.order_fields([name for name in self.fields if name != "language"])
        if own and secret_of(own) and "secret" in self.fields:
            self.fields["secret"].help_text = _("One is saved. Leave this empty to keep it.")

    def suggestions(self, event: Event) -> dict[str, object]:
        return {}

    def values_of(self, stored: Destination) -> dict[str, object]:
        return {**vars(stored), **vars(place_of(stored))}

    def place(self) -> Place:
        names = ("address", "folder", "user", "branch")
        return Place(self.kind, **{name: self.cleaned_data.get(name, "") for name in names})

    def public(self) -> str:
        return folder_address(self.cleaned_data.get("public_address", ""))

    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.rare]

    def rare_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.rare]

    def rare_errors(self) -> bool:
        return any(name in self.errors for name in self.rare)

    def clean_branch(self) -> str:
        if not _BRANCH.fullmatch(branch := self.cleaned_data["branch"]):
            raise ValidationError(_("That cannot be the name of a branch."))
        return str(branch)

    def clean(self) -> None:
        if self.errors or "secret" not in self.fields or self.cleaned_data["secret"]:
            return
        if not (self.stored and secret_of(self.stored)):
            self.add_error("secret", self.fields["secret"].error_messages["required"])
        elif host_of(place_of(self.stored)) != host_of(self.place()):
            self.add_error("secret", _("Type it again: what is saved goes to no other host."))


class InRepository(DestinationForm):
    kind = Kind.GIT

    def suggestions(self, event: Event) -> dict[str, object]:
        return {"folder": event.slug}

    def clean_folder(self) -> str:
        folder: str = self.cleaned_data["folder"].strip("/")
        if folder and not _PAGES_FOLDER.fullmatch(folder):
            raise ValidationError(_("Use only letters from A to Z, digits, hyphens and slashes."))
        return folder


class GitHubForm(InRepository):
    key = "github"
    title = "GitHub Pages"
    use = _("Free, and needs no web space of your own.")
    rare = ("folder", "branch", "public_address", "own_workflow")

    repository = Line(_("Repository"), _("Such as our-club/results. Its address will do too."))
    secret = _secret(_("Token"), _("One that may read and write this repository’s contents."))
    folder = Line(
        _("Folder"),
        _("With one for each event, a repository holds them all."),
        required=False,
        max_length=100,
    )
    branch = _branch()
    public_address = Address(
        _("Public address"), _("Only if the site has a domain of its own."), required=False
    )
    own_workflow = forms.BooleanField(
        label=_("The repository has its own Actions workflow for Pages"),
        help_text=_("Then GitHub’s limit of ten updates an hour does not apply."),
        required=False,
    )

    def values_of(self, stored: Destination) -> dict[str, object]:
        place = place_of(stored)
        values = super().values_of(stored) | {"repository": (name := github.repository_of(place))}
        if stored.public_address == github.pages_address(name, place.folder):
            del values["public_address"]
        return values

    def clean_repository(self) -> str:
        if not (name := github.repository(self.cleaned_data["repository"])):
            raise ValidationError(_("Give its owner and its name, as in our-club/results."))
        return name

    def place(self) -> Place:
        name, folder, branch = (self.cleaned_data[n] for n in ("repository", "folder", "branch"))
        return Place(self.kind, github.git_address(name), folder, name.split("/")[0], branch)

    def public(self) -> str:
        name, folder = self.cleaned_data["repository"], self.cleaned_data["folder"]
        return super().public() or github.pages_address(name, folder)


class GitForm(InRepository):
    key = "git"
    title = _("Another git host")
    use = _("Any that serves a branch as a website.")

    address = SafeAddress(_("Repository"), _("The address for cloning it over HTTPS."))
    user = Line(_("User name"))
    secret = _secret(_("Token"))
    branch = _branch()
    folder = Line(_("Folder"), _("Leave it empty for the top of the branch."), required=False)
    public_address = _public_address()


class OnWebSpace(DestinationForm):
    address = Line(_("Host"), _("Such as example.org, or example.org:2222 for an unusual port."))
    user = Line(_("User name"))
    secret = _secret(_("Password"), strip=False)
    folder = Line(_("Folder"), _("On the host, and for this event alone: public_html/open."))
    public_address = _public_address()

    def clean_address(self) -> str:
        host: str = re.sub(r"^(sftp|ftps?)://", "", self.cleaned_data["address"]).rstrip("/")
        if not (found := _HOST.fullmatch(host)) or not 0 < int(found[1] or 1) < 2**16:
            raise ValidationError(_("Give the host’s name alone, with no user or folder."))
        return host


class SftpForm(OnWebSpace):
    key = kind = Kind.SFTP
    title = _("Web space, by SFTP")
    use = _("Your club’s own site. Try this before FTPS.")


class FtpsForm(OnWebSpace):
    key = kind = Kind.FTPS
    title = _("Web space, by FTPS")
    use = _("For a host that has only FTP with TLS.")


class FolderForm(DestinationForm):
    key = kind = Kind.FOLDER
    title = _("A folder")
    use = _("On this computer, for a web server or a program that syncs it.")

    folder = Line(_("Folder"), _("The whole path of one that you have made for this event."))
    public_address = _public_address()

    def clean_folder(self) -> str:
        folder: str = self.cleaned_data["folder"].strip("\"'")  # Windows quotes a copied path
        if not (folder.startswith("~") or Path(folder).is_absolute()):
            raise ValidationError(_("Give the whole path, such as C:\\Sites\\open or /srv/open."))
        return folder


class RacksideForm(DestinationForm):
    key = kind = Kind.RACKSIDE
    title = _("Another Rackside")
    use = _("A server that shows the event, with its API.")

    secret = _secret(_("Key"), _("From the server. It says where the event goes."))
    # Each reader of the server chooses their own.
    language = forms.ChoiceField(label="", choices=languages, widget=forms.HiddenInput)

    def clean_secret(self) -> str:
        try:
            return Key.read(typed).text if (typed := self.cleaned_data["secret"]) else ""
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    def place(self) -> Place:
        if typed := self.cleaned_data["secret"]:
            return Key.read(typed).place
        return place_of(self.own) if self.own else Place(self.kind)

    def public(self) -> str:
        return self.place().address


FORMS: dict[str, type[DestinationForm]] = {
    str(form.key): form
    for form in (GitHubForm, SftpForm, FtpsForm, RacksideForm, FolderForm, GitForm)
}


def form_of(destination: Destination) -> type[DestinationForm]:
    place = place_of(destination)
    return GitHubForm if github.repository_of(place) else FORMS[place.kind]
