"""Exports as jobs."""

from django.utils.text import slugify

from rackside.base.jobs import Outcome, Work, task
from tournament.services.events import find_event
from tournament.services.exports import Export, format_of


@task
def export(work: Work, *, slug: str, suffix: str, division: str | None) -> Outcome:
    content, losses = format_of(suffix).write(Export(find_event(slug), division, work.progress))
    stem = f"{slug}-{slugify(division, allow_unicode=True)}" if division else slug
    return Outcome(messages=losses, filename=stem + suffix, content=content)
