"""Loading a word list, with progress."""

from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon import wordnik
from lexicon.apart import read_and_pack
from lexicon.lists import add_list
from lexicon.tiles import ENGLISH, TILE_SETS, TileSet
from rackside.base.jobs import Outcome, Work, task

READING = 0.8  # the share of the work that comes before packing


@task
def load_upload(work: Work, *, name: str, tiles: str, practice: bool) -> Outcome:
    return _load(work, work.upload, name, TILE_SETS[tiles], practice)


@task
def load_wordnik(work: Work) -> Outcome:
    return _load(work, wordnik.fetch(), wordnik.NAME, ENGLISH, practice=True)


def _load(work: Work, data: bytes, name: str, tiles: TileSet, practice: bool) -> Outcome:
    words, notes = read_and_pack(
        data, tiles, work.job.language, lambda done: work.progress(done * READING)
    )
    word_list = add_list(name, words, tiles, work.actor, work.job.user, practice)
    span = _("It runs from %(first)s to %(last)s. Choose it in an event’s settings.")
    report = [word_list.summary, span % {"first": words.first, "last": words.last}, *notes]
    return Outcome(reverse("word-lists"), report)
