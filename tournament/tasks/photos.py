"""Reading many photos, which takes a tenth of a second or more for each."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import tidy
from rackside.base.scratch import Scratch
from tournament.models import Event
from tournament.services.pictures import PhotosTaken, add_photos

UPLOADS = Scratch("photo-uploads")  # the files of one upload, end to end


@task
def take_photos(
    context: JobContext,
    *,
    event: str,
    upload: str,
    names: list[str],
    sizes: list[int],
    shown: list[str],
) -> JobResult:
    def read(at: int) -> bytes:
        context.progress(at / len(names))
        limits.check_size(tidy(names[at]), sizes[at], limits.PICTURE_FILE)
        with UPLOADS.path(upload).open("rb") as file:
            file.seek(sum(sizes[:at]))
            return file.read(sizes[at])

    try:
        row = Event.objects.select_related("space").get(pk=event)
        taken = add_photos(row, context.actor, names, read, set(shown))
    except FileNotFoundError as error:
        raise Refusal(_("Those files are no longer kept. Please send them again.")) from error
    finally:  # the originals may say where they were taken
        UPLOADS.drop(upload)
    return JobResult(reverse("photos", args=[row.slug]), _in_words(taken))


def _in_words(taken: PhotosTaken) -> list[str]:
    added, replaced, unused = taken.added, taken.replaced, len(taken.unused)
    texts = (
        (added, ngettext("%(count)d photo was added.", "%(count)d photos were added.", added)),
        (
            replaced,
            ngettext("%(count)d photo was replaced.", "%(count)d photos were replaced.", replaced),
        ),
        (
            unused,
            ngettext("%(count)d file was not used:", "%(count)d files were not used:", unused),
        ),
    )
    return [*(text % {"count": count} for count, text in texts if count), *taken.unused]
