"""Files on their way in: kept with the director's answers, and read again when those change."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from threading import Lock
from typing import Generic, TypeVar

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rackside.base.changes import DuplicateRequest, Stale
from rackside.base.models import User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import from_json, new_id, to_json
from tournament.formats.questions import Answers, Remembered
from tournament.formats.reading import File, Notes
from tournament.formats.sheets.columns.remembering import to_remember
from tournament.models import ColumnChoice
from tournament.services.previews import Preview

Found = TypeVar("Found")  # what would be saved
Outline = TypeVar("Outline")  # as much of that as its page shows
_SHOWING = Lock()  # two tabs' jobs run side by side


@dataclass(frozen=True)
class Given:
    """What was uploaded, less the bytes."""

    sizes: tuple[tuple[str, int], ...] = ()  # each file's name and length
    typed: str = ""  # a roster, in case the director goes back; or a rating list's name
    ratings: str = ""  # the rating list that fills in a roster


@dataclass(frozen=True)
class Read(Generic[Found]):
    found: Found | None
    notes: Notes
    refusal: str = ""
    version: str = field(default_factory=new_id)

    def settled(self) -> Found:
        """The one way to what may be saved."""
        if self.found is None or self.notes.unsettled:
            raise Refusal(_("Not saved. First settle what is asked at the top of the page."))
        return self.found


@dataclass(frozen=True)
class Shown(Generic[Outline]):
    """The last reading, as its page shows it. Files that were refused have no outline."""

    notes: Notes
    outline: Outline | None
    refusal: str
    version: str
    language: str | None = field(default_factory=get_language)

    @property
    def ready(self) -> bool:
        return self.outline is not None and not self.notes.unsettled


@dataclass(frozen=True)
class Upload:
    user: User
    subject: str  # what it may be saved to
    token: str = field(default_factory=new_id)

    @property
    def _files(self) -> Preview:
        return Preview(self.user, f"{self.subject} files", self.token)

    @property
    def _reading(self) -> Preview:
        return Preview(self.user, f"{self.subject} reading", self.token)

    def keep(self, files: list[File], typed: str = "", ratings: str = "") -> None:
        sizes = tuple((file.name, len(file.data)) for file in files)
        self._files.keep(Given(sizes, typed, ratings), b"".join(file.data for file in files))

    def given(self) -> Given:
        return self._files.value(Given) or Given()

    def files(self) -> list[File]:
        data = BytesIO(self._files.attachment())
        if files := [File(name, data.read(size)) for name, size in self.given().sizes]:
            return files
        raise _spent()

    def read(self, reader: Callable[[list[File], Notes], Found], answers: Answers) -> Read[Found]:
        """A refusal is raised only if no answer could put it right."""
        files, notes = self.files(), Notes(answers=replace(answers, remembered=self._remembered()))
        try:
            return Read(reader(files, notes), notes)
        except Refusal as refusal:
            if notes.answerable or answers != Answers():
                return Read(None, notes, notes.besides_doubts(refusal))
            self.forget_files()
            raise
        finally:
            notes.answers = answers

    def forget_files(self) -> None:
        """As soon as nothing needs them, since those of tsh may hold passwords."""
        self._files.keep(replace(self.given(), sizes=()))

    def show(self, read: Read[Found], outline: object, over: str = "") -> None:
        """What is shown and what would be saved share a file, so that they cannot disagree.

        `over` is the version that the asking page showed. Another tab's reading is not replaced.
        """
        if self._files.value(Given) is None:  # saved from another tab meanwhile
            raise _spent()
        found = json.dumps(to_json(read.found)).encode()
        with _SHOWING:
            if over and (shown := self.shown(object)) and shown.version != over:
                raise changed_elsewhere()
            self._reading.keep(Shown(read.notes, outline, read.refusal, read.version), found)

    def shown(self, outline: type[Outline]) -> Shown[Outline] | None:
        """None once it is saved or swept away."""
        return self._reading.value(Shown[outline])  # type: ignore[valid-type]

    def as_shown(self, kind: type[Found], version: str) -> Read[Found]:
        """The reading that the page of that `version` showed."""
        if (kept := self._reading.whole(Shown[object])) is None:
            raise _spent()
        shown, found = kept
        if shown.version != version:
            raise changed_elsewhere()
        value = None if shown.outline is None else from_json(kind, json.loads(found))
        return Read(value, shown.notes, shown.refusal, version)

    def finish(self, notes: Notes) -> None:
        """Once it is saved. The columns that the director chose are kept for the next time."""
        for sheet in notes.sheets:
            if sheet.used and sheet.signature and sheet.chosen:
                columns = {"columns": to_json(to_remember(sheet))}
                ColumnChoice.objects.update_or_create(
                    columns, user=self.user, signature=sheet.signature
                )
        self._files.drop()
        self._reading.drop()

    def _remembered(self) -> dict[str, Remembered]:
        remembered = {}
        for choice in self.user.column_choices.order_by("-pk"):
            kept = (
                {"columns": choice.columns} if isinstance(choice.columns, list) else choice.columns
            )
            with suppress(ValueError):  # a kind of column that only a later release has
                remembered[choice.signature] = from_json(Remembered, kept)
        return remembered


def changed_elsewhere() -> Stale:
    return Stale(_("Nothing was done: this preview was changed in another tab. Here it is now."))


def _spent() -> DuplicateRequest:
    return DuplicateRequest(_("That preview has been saved already, or is too old."))
