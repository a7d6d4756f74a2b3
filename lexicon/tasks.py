"""Loading a word list, with progress."""

from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon import wordnik
from lexicon.lists import add_list
from lexicon.load_subprocess import read_and_pack
from lexicon.tiles import ENGLISH, TILE_SETS, TileSet
from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain.values import new_id
from rackside.base.scratch import Scratch

UPLOADS = Scratch("word-list-uploads")
READING = 0.8  # the share of the work that comes before packing


@task
def load_upload(
    context: JobContext, *, file: str, name: str, tiles: str, practice: bool
) -> JobResult:
    return _load(context, file, name, TILE_SETS[tiles], practice)


@task
def load_wordnik(context: JobContext) -> JobResult:
    return _load(
        context, UPLOADS.put(new_id(), [wordnik.fetch()]), wordnik.NAME, ENGLISH, practice=True
    )


def _load(context: JobContext, file: str, name: str, tiles: TileSet, practice: bool) -> JobResult:
    try:
        words, notes = read_and_pack(
            UPLOADS.path(file),
            tiles,
            context.job.language,
            lambda done: context.progress(done * READING),
        )
        word_list = add_list(name, words, tiles, context.actor, context.job.user, practice)
    finally:
        UPLOADS.drop(file)
    span = _("It runs from %(first)s to %(last)s. Choose it in an event’s settings.")
    report = [word_list.summary, span % {"first": words.first, "last": words.last}, *notes]
    return JobResult(reverse("word-lists"), report)
