"""Slow work as Celery tasks: on workers where there is a broker, else on threads of the site."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Concatenate, Generic, NoReturn, ParamSpec

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, transaction
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.module_loading import autodiscover_modules, import_string
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from rackside.base import background, heavy
from rackside.base.cache import redis_is_up
from rackside.base.changes import Actor, DuplicateRequest, gone
from rackside.base.database import disk_is_full, full_disk_message
from rackside.base.models import Job, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import new_id
from rackside.base.scratch import SCRATCH_TTL, Scratch
from rackside.celery import app

P = ParamSpec("P")
HEARTBEAT = timedelta(seconds=3)
STALE_AFTER = 5 * HEARTBEAT  # of silence, after which a job is taken to have been interrupted
LOOK_EVERY = 1  # seconds, so that a job which is due in a second or more is seen in time
MOMENT = timedelta(seconds=1)  # that a request may wait for its job
MAX_ATTEMPTS = 3
FIRST_RETRY = timedelta(seconds=10)  # of a system job that failed; each pause is ten times the last
FILES = Scratch("job-files")  # by the id of the job that made them

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobResult:
    """With no messages and no file, the job's page goes straight on to `next`."""

    next: str = ""
    messages: Sequence[str] = ()
    filename: str = ""
    content: bytes = b""


@dataclass(frozen=True)
class JobContext:
    """What a running task is given."""

    job: Job

    @property
    def actor(self) -> Actor:
        """However late the job runs, it writes as its asker would have when they asked."""
        return Actor(self.job.user.username if self.job.user else "", self.job.pk, self.job.seen)

    def progress(self, done: float) -> None:
        """Show `done`, from 0 to 1. Call it outside any change, or nobody sees it."""
        if (percent := int(done * 100)) >= self.job.percent + 2:
            self.job.percent = percent
            self.job.save(update_fields=["percent"])


@dataclass(frozen=True)
class JobRequest:
    """A task with its arguments, which are keywords that JSON can hold."""

    task: str
    arguments: dict[str, object]

    def start(self, user: User, title: str, back: str, seen: str = "", key: str = "") -> Job:
        """With the `key` of its form, asking twice makes one job."""
        seen = seen[:64].replace("\0", "?")  # as it was posted; PostgreSQL cannot hold a NUL
        job, new = self._create(key or new_id(), user=user, title=title[:300], back=back, seen=seen)
        if new:
            transaction.on_commit(lambda: _send(job))
        return job

    def schedule(self, due: datetime | None = None) -> None:
        """As a system job, now or when `due`, which is tried again if it fails.

        One that has yet to begin will do. Its row is locked, so that it begins after the commit.
        """
        waiting = Job.objects.filter(user=None, state=Job.State.WAITING, due=due, **vars(self))
        if not waiting.update(due=due):
            job, _new = self._create(new_id(), user=None, due=due)
            if not due:
                transaction.on_commit(lambda: _send(job), robust=True)

    def _create(self, pk: str, user: User | None, **columns: object) -> tuple[Job, bool]:
        Job.objects.filter(touched__lt=timezone.now() - SCRATCH_TTL, due=None).delete()
        language = translation.get_language() or settings.LANGUAGE_CODE
        values = {"language": language, **vars(self), **columns}
        return Job.objects.get_or_create(values, pk=pk, user=user)


class task(Generic[P]):
    """Decorates `function(context, *, ...)`. Then `function(...).start(...)` runs it as a job."""

    is_heavy = False

    def __init__(self, function: Callable[Concatenate[JobContext, P], JobResult]) -> None:
        self.name = f"{function.__module__}.{function.__name__}"
        self.function = function
        # On the site's threads, its system jobs wait only for those whose arguments give one lane.
        self.lane: Callable[..., str] = lambda **_arguments: ""

        @app.task(name=self.name, ignore_result=True, lazy=False)
        def run(job: str) -> None:
            _run(job, in_child=self.is_heavy and heavy.wanted)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> JobRequest:
        return JobRequest(self.name, kwargs)


class heavy_task(task[P]):
    """A task that the site runs in a child process of low priority, so that no save waits."""

    is_heavy = True


def awaited(job: Job) -> Job:
    """`job` once it is over, or after a moment, so that a quick one needs no page of its own."""
    deadline = time.monotonic() + MOMENT.total_seconds()
    job.refresh_from_db()
    while job.state in (Job.State.WAITING, Job.State.RUNNING) and time.monotonic() < deadline:
        time.sleep(0.02)
        job.refresh_from_db()
    if job.state == Job.State.WAITING and settings.REDIS_URL:  # no worker is free
        transaction.on_commit(lambda: _send(job, here=True))
    return job


def watch() -> NoReturn:
    """For a thread of each web process. With no workers, a start finds only interrupted jobs."""
    stale_after = STALE_AFTER if settings.REDIS_URL else timedelta()
    while True:
        due = background.run(partial(_look, stale_after))
        stale_after = STALE_AFTER
        pause = (due - timezone.now()).total_seconds() if due else LOOK_EVERY
        time.sleep(min(max(pause, 0.01), LOOK_EVERY))


def _look(stale_after: timedelta) -> datetime | None:
    """Returns when the next job is due."""
    requeue_stale(stale_after)
    later = Job.objects.filter(state=Job.State.WAITING).exclude(due=None)
    return later.order_by("due").values_list("due", flat=True).first()


def requeue_stale(stale_after: timedelta = STALE_AFTER) -> None:
    """Take up each job that is due or has gone silent, or fail it if that happens too often."""
    now = timezone.now()
    clock_went_back = Q(touched__gt=now + STALE_AFTER)
    ready = Q(due__lte=now) | Q(due=None, touched__lt=now - stale_after) | clock_went_back
    stale = Job.objects.filter(ready, state__in=[Job.State.WAITING, Job.State.RUNNING])
    for job in stale:
        if job.attempts >= MAX_ATTEMPTS:
            with translation.override(job.language):
                _fail(job, _("This was interrupted again and again. Please start it afresh."))
        elif stale.filter(pk=job.pk).update(state=Job.State.WAITING, touched=now, due=None):
            # A job that no worker has claimed may have none to claim it.
            _send(job, here=job.state == Job.State.WAITING and not job.due)


def _send(job: Job, here: bool = False) -> None:
    if heavy.inside:  # the site's `watch` takes it up
        Job.objects.filter(pk=job.pk, state=Job.State.WAITING).update(due=timezone.now())
        return
    autodiscover_modules("tasks")
    celery_task = app.tasks[job.task]
    if settings.REDIS_URL and not here and redis_is_up():
        try:
            celery_task.apply_async(args=(job.pk,), retry=False)
            return
        except OperationalError:
            logger.warning("The broker is out of reach; running %s here.", job.task)
    # Work waits only for its own kind, so that no roster, round or backup waits behind exports.
    pool, threads = job.task.rpartition(".")[0], 2
    if not job.user_id:
        pool, threads = job.task + import_string(job.task).lane(**job.arguments), 1
    background.start(lambda: celery_task.apply(args=(job.pk,)), pool, threads)


def _run(pk: str, in_child: bool) -> None:
    waiting = Job.objects.filter(pk=pk, state=Job.State.WAITING, due=None)
    if not waiting.update(
        state=Job.State.RUNNING, attempts=F("attempts") + 1, touched=timezone.now()
    ):
        return
    with _heartbeat(pk):
        if not in_child:
            attempt(pk)
        elif not heavy.run(pk):  # the job falls silent, and is taken up again
            logger.warning("The process of job %s was stopped.", pk)


def attempt(pk: str) -> None:
    """Do a job that has been claimed, and store how it ended."""
    job = Job.objects.select_related("user").get(pk=pk)
    function = import_string(job.task).function
    with translation.override(job.language):
        try:
            _finish(job, Job.State.DONE, function(JobContext(job), **job.arguments))
        except DuplicateRequest:  # it was interrupted just after its change was saved
            _finish(job, Job.State.DONE, JobResult())
        except Refusal as refusal:
            _fail(job, str(refusal))
        except ObjectDoesNotExist:
            _fail(job, str(gone()))
        except Exception as error:
            logger.exception("The job %s failed.", job.task)
            unknown = _("Something went wrong, and nothing was changed. The site's log has more.")
            if job.user is None and job.attempts < MAX_ATTEMPTS:
                due = timezone.now() + FIRST_RETRY * 10 ** (job.attempts - 1)
                Job.objects.filter(pk=pk).update(state=Job.State.WAITING, due=due)
            else:
                _fail(job, full_disk_message() if disk_is_full(error) else unknown)


def _fail(job: Job, message: str) -> None:
    _finish(job, Job.State.FAILED, JobResult(messages=[message]))


def _finish(job: Job, state: Job.State, result: JobResult) -> None:
    if result.filename:
        FILES.put(job.pk, [result.content])
    Job.objects.filter(pk=job.pk).update(
        state=state,
        percent=100,
        next=result.next,
        messages=result.messages,
        filename=result.filename,
    )


@contextmanager
def _heartbeat(pk: str) -> Iterator[None]:
    """Keep showing that the job is alive."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):
                Job.objects.filter(pk=pk).update(touched=timezone.now())

    threading.Thread(target=background.run, args=[beat], daemon=True).start()
    try:
        yield
    finally:
        over.set()
