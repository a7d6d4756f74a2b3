"""Reading an upload for its preview, and saving what the preview showed."""

from dataclasses import replace
from functools import partial

from django.urls import reverse
from django.utils.translation import gettext as _

from rackside.base.changes import DuplicateRequest
from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import from_json
from tournament.formats.enrolment import Choices, counts
from tournament.formats.questions import Answers
from tournament.formats.sheets.players.roster import Entrant
from tournament.models import Event
from tournament.services import imports, roster
from tournament.services.rating_lists import lists_of, read_rated_roster
from tournament.services.roster_outline import outline_of
from tournament.services.uploads import Read, Upload


@task
def preview_event(context: JobContext, *, token: str, answers: object, over: str = "") -> JobResult:
    upload = upload_of(context, imports.NEW_EVENT, token)
    read = upload.read(partial(imports.read_import, owner=upload.user), from_json(Answers, answers))
    context.progress(0.7)
    upload.show(read, read.found and imports.outline_of(read.found), over)
    if not (read.notes.answerable or (read.found and read.found.from_archive)):
        upload.forget_files()
    return JobResult(reverse("import-preview", args=[token]))


@task
def save_event(
    context: JobContext, *, token: str, version: str, name: str, public: bool
) -> JobResult:
    upload = upload_of(context, imports.NEW_EVENT, token)
    read = upload.as_shown(imports.Import, version)
    found = read.settled()
    context.progress(0.3)
    event = imports.save_import(
        found,
        upload.files()[0].data if found.from_archive else b"",
        replace(context.actor, key=token),
        upload.user,
        name=name,
        public=public,
    )
    upload.finish(read.notes)
    done = _("%(name)s is imported.") % {"name": event.name}
    return JobResult(reverse("desk", args=[event.slug]), [done])


@task
def preview_roster(
    context: JobContext, *, event: str, token: str, answers: object, choices: object, over: str = ""
) -> JobResult:
    row, upload = _event(event), upload_of(context, event, token)
    ratings = lists_of(upload.user).filter(pk=upload.given().ratings).first()
    read = upload.read(partial(read_rated_roster, row, ratings), from_json(Answers, answers))
    context.progress(0.5)
    _show_roster(upload, row, read, from_json(Choices, choices), over)
    if not read.notes.answerable:
        upload.forget_files()
    return JobResult(reverse("roster-preview", args=[row.slug, token]))


@task
def place_roster(
    context: JobContext, *, event: str, token: str, version: str, choices: object, save: bool
) -> JobResult:
    """Unless it is saved, the preview then shows what these choices would do now."""
    row, upload = _event(event), upload_of(context, event, token)
    read, chosen = upload.as_shown(list[Entrant], version), from_json(Choices, choices)
    context.progress(0.2)
    if not save:
        _show_roster(upload, row, read, chosen, version)
        return JobResult()
    try:
        placed = roster.enrol(row, replace(context.actor, key=token), read.settled(), chosen)
    except DuplicateRequest:
        raise
    except Refusal:
        _show_roster(upload, row, read, chosen, version)
        raise
    upload.finish(read.notes)
    done = _("The roster is saved. New: %(new)d. Updated: %(updated)d.") % counts(placed)
    return JobResult(reverse("desk", args=[row.slug]), [done])


def _show_roster(
    upload: Upload, event: Event, read: Read[list[Entrant]], choices: Choices, over: str
) -> None:
    upload.show(read, None if read.found is None else outline_of(event, read.found, choices), over)


def upload_of(context: JobContext, subject: str, token: str) -> Upload:
    assert context.job.user, "only a user's job has an upload"
    context.progress(0.1)
    return Upload(context.job.user, subject, token)


def _event(pk: str) -> Event:
    return Event.objects.select_related("space").get(pk=pk)
