"""A job's progress, and the file that it made."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rackside.base.access import signed_in
from rackside.base.jobs import FILES
from rackside.base.models import Job
from rackside.base.plain.errors import Refusal
from rackside.base.web import download


def progress(request: HttpRequest, pk: str) -> HttpResponse:
    job = get_object_or_404(signed_in(request).jobs, pk=pk)
    done = job.state == Job.State.DONE
    if done and not job.messages and not job.filename and "X-Live" not in request.headers:
        return redirect(job.next or job.back)
    return render(request, "base/job.html", {"job": job})


def file(request: HttpRequest, pk: str) -> HttpResponse:
    job = get_object_or_404(signed_in(request).jobs.exclude(filename=""), pk=pk)
    try:
        return download(FILES.path(job.pk).read_bytes(), job.filename)
    except FileNotFoundError as error:
        raise Refusal(_("That file is no longer kept. Please export it again.")) from error
