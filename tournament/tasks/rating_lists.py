"""Reading an uploaded rating list for its preview, and keeping what the preview showed."""

from django.urls import reverse

from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain.values import from_json
from tournament.formats.questions import Answers
from tournament.formats.rating_lists.reading import read_list
from tournament.services.rating_lists import NEW_LIST, keep_list, outline_of, summary
from tournament.tasks.imports import upload_of


@task
def preview_list(context: JobContext, *, token: str, answers: object, over: str = "") -> JobResult:
    upload = upload_of(context, NEW_LIST, token)
    read = upload.read(lambda files, notes: read_list(files[0], notes), from_json(Answers, answers))
    upload.show(read, outline_of(read.found) if read.found else None, over)
    if not read.notes.answerable:
        upload.forget_files()
    return JobResult(reverse("rating-list-preview", args=[token]))


@task
def save_list(context: JobContext, *, token: str, version: str, name: str) -> JobResult:
    upload = upload_of(context, NEW_LIST, token)
    read = upload.as_shown(str, version)
    kept = keep_list(name, read.settled(), upload.user)
    upload.finish(read.notes)
    return JobResult(reverse("rating-lists"), [summary(kept)])
