"""Loading a word list, with progress."""

from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon import inbox, wordnik
from lexicon.apart import read_and_pack
from lexicon.lists import add_list
from lexicon.tiles import ENGLISH, TILE_SETS, TileSet
from rackside.base.jobs import Outcome, Work, task

READING = 0.8  # the share of the work that comes before packing


@task
def load_upload(work: Work, *, file: str, name: str, tiles: str, practice: bool) -> Outcome:
    return _load(work, file, name, TILE_SETS[tiles], practice)


@task
def load_wordnik(work: Work) -> Outcome:
    return _load(work, inbox.receive([wordnik.fetch()]), wordnik.NAME, ENGLISH, practice=True)


def _load(work: Work, file: str, name: str, tiles: TileSet, practice: bool) -> Outcome:
    try:
        words, notes = read_and_pack(
            inbox.path(file), tiles, work.job.language, lambda done: work.progress(done * READING)
        )
        word_list = add_list(name, words, tiles, work.actor, work.job.user, practice)
    finally:
        inbox.path(file).unlink(missing_ok=True)
    span = _("It runs from %(first)s to %(last)s. Choose it in an event’s settings.")
    report = [word_list.summary, span % {"first": words.first, "last": words.last}, *notes]
    return Outcome(reverse("word-lists"), report)
