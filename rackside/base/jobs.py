"""Slow work as Celery tasks: on workers where there is a broker, else on threads of the site."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Concatenate, Generic, ParamSpec

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from rackside.base import background
from rackside.base.cache import redis_is_up
from rackside.base.changes import Actor, Repeated
from rackside.base.database import disk_is_full, full_disk_message
from rackside.base.models import Job, User
from rackside.base.plain.errors import Refusal
from rackside.celery import app

P = ParamSpec("P")
PULSE = timedelta(seconds=3)
SILENCE = 5 * PULSE  # after which a job is taken to have been interrupted
ATTEMPTS = 3
KEPT = timedelta(days=1)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """With no messages and no file, the job's page goes straight on to `next`."""

    next: str = ""
    messages: Sequence[str] = ()
    filename: str = ""
    content: bytes | None = None


@dataclass(frozen=True)
class Work:
    """What a running task is given."""

    job: Job

    @property
    def actor(self) -> Actor:
        return Actor(self.job.user.username, key=self.job.pk)

    def progress(self, done: float) -> None:
        """Show `done`, from 0 to 1. Call it outside any change, or nobody sees it."""
        if (percent := int(done * 100)) >= self.job.percent + 2:
            self.job.percent = percent
            self.job.save(update_fields=["percent"])


@dataclass(frozen=True)
class Order:
    """A task with its arguments, which are keywords that JSON can hold."""

    task: str
    arguments: dict[str, object]

    def start(self, user: User, title: str, back: str) -> Job:
        Job.objects.filter(touched__lt=timezone.now() - KEPT).delete()
        job = Job.objects.create(
            user=user,
            title=title[:300],
            task=self.task,
            arguments=self.arguments,
            language=translation.get_language() or settings.LANGUAGE_CODE,
            back=back,
        )
        transaction.on_commit(lambda: _send(job))
        return job


class task(Generic[P]):
    """Decorates `function(work, *, ...)`. Then `function(...).start(...)` runs it as a job."""

    def __init__(self, function: Callable[Concatenate[Work, P], Outcome]) -> None:
        self.name = f"{function.__module__}.{function.__name__}"

        @app.task(name=self.name, ignore_result=True, lazy=False)
        def run(job: str) -> None:
            _run(function, job)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Order:
        return Order(self.name, kwargs)


def resume() -> None:
    """As the site starts. With no workers, whatever is unfinished was interrupted."""
    background.start(lambda: revive(SILENCE if settings.REDIS_URL else timedelta()), "jobs", 2)


def revive(silence: timedelta = SILENCE) -> None:
    """Take up again each job that has gone silent, or fail it if that has happened too often."""
    unfinished = Job.objects.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])
    silent = unfinished.filter(touched__lt=timezone.now() - silence)
    for job in silent.defer("content"):
        if job.attempts >= ATTEMPTS:
            with translation.override(job.language):
                _fail(job, _("This was interrupted again and again. Please start it afresh."))
        elif silent.filter(pk=job.pk).update(state=Job.State.WAITING, touched=timezone.now()):
            # A job that no worker has claimed may have none to claim it.
            _send(job, here=job.state == Job.State.WAITING)


def _send(job: Job, here: bool = False) -> None:
    autodiscover_modules("tasks")
    celery_task = app.tasks[job.task]
    if settings.REDIS_URL and not here and redis_is_up():
        try:
            celery_task.apply_async(args=(job.pk,), retry=False)
            return
        except OperationalError:
            logger.warning("The broker is out of reach; running %s here.", job.task)
    background.start(lambda: celery_task.apply(args=(job.pk,)), "jobs", threads=2)


def _run(function: Callable[..., Outcome], pk: str) -> None:
    waiting = Job.objects.filter(pk=pk, state=Job.State.WAITING)
    if not waiting.update(
        state=Job.State.RUNNING, attempts=F("attempts") + 1, touched=timezone.now()
    ):
        return
    job = Job.objects.select_related("user").get(pk=pk)
    with translation.override(job.language), _pulse(job):
        try:
            _finish(job, Job.State.DONE, function(Work(job), **job.arguments))
        except Repeated:  # it was interrupted just after its change was saved
            _finish(job, Job.State.DONE, Outcome())
        except Refusal as refusal:
            _fail(job, str(refusal))
        except Exception as error:
            logger.exception("The job %s failed.", job.task)
            unknown = _("Something went wrong, and nothing was changed. The site's log has more.")
            _fail(job, full_disk_message() if disk_is_full(error) else unknown)


def _fail(job: Job, message: str) -> None:
    _finish(job, Job.State.FAILED, Outcome(messages=[message]))


def _finish(job: Job, state: Job.State, outcome: Outcome) -> None:
    Job.objects.filter(pk=job.pk).update(state=state, percent=100, **vars(outcome))


@contextmanager
def _pulse(job: Job) -> Iterator[None]:
    """Keep showing that `job` is alive."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(PULSE.total_seconds()):
            with suppress(DatabaseError):
                Job.objects.filter(pk=job.pk).update(touched=timezone.now())

    threading.Thread(target=background.run, args=[beat], daemon=True).start()
    try:
        yield
    finally:
        over.set()
