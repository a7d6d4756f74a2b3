"""Exports as jobs."""

from django.utils.text import slugify

from rackside.base.jobs import JobContext, JobResult, task
from tournament.services.events import find_event
from tournament.services.exports import Export, format_of


@task
def export(context: JobContext, *, slug: str, suffix: str, division: str | None) -> JobResult:
    kind = format_of(suffix)
    content, losses = kind.write(Export(find_event(slug), division, context.progress))
    stem = f"{slug}-{slugify(division, allow_unicode=True)}" if division else slug
    return JobResult(messages=losses, filename=kind.filename or stem + suffix, content=content)
