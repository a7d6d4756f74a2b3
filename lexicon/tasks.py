"""Reading a word list, with progress."""

from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon import previews, wordnik
from lexicon.lists import add_list
from lexicon.load_subprocess import Result, read_and_pack
from lexicon.own_tiles import tile_sets
from lexicon.tiles import ENGLISH, TileSet
from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import new_id
from rackside.base.scratch import Scratch

UPLOADS = Scratch("word-list-uploads")
READING = 0.8  # the share of the work that comes before packing


@task
def load_upload(
    context: JobContext, *, file: str, name: str, tiles: str, practice: bool
) -> JobResult:
    job = context.job
    assert job.user
    if not (tile_set := tile_sets(job.user).get(tiles)):
        raise Refusal(_("That tile set has just been deleted."))
    preview = previews.ListPreview(name, tile_set, practice, *_read(context, file, tile_set))
    previews.keep(job.user.pk, job.pk, preview)
    return JobResult(reverse("word-list-preview", args=[job.pk]))


@task
def load_wordnik(context: JobContext) -> JobResult:
    """Its checksum vouches for it, so it needs no preview."""
    words = _read(context, UPLOADS.put(new_id(), [wordnik.fetch()]), ENGLISH)[0]
    added = add_list(wordnik.NAME, words, ENGLISH, context.actor, context.job.user, practice=True)
    return JobResult(reverse("word-lists"), [added.summary, _("Choose it in an event’s settings.")])


def _read(context: JobContext, file: str, tiles: TileSet) -> Result:
    path, language = UPLOADS.path(file), context.job.language
    try:
        return read_and_pack(path, tiles, language, lambda done: context.progress(done * READING))
    finally:
        UPLOADS.drop(file)
