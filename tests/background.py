"""A pytest plugin for tests that really commit, and so start jobs and backups."""

import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest


@pytest.fixture(autouse=True)
def _background(request):
    """With Redis, a real worker runs the test's jobs. No thread outlasts the test's rows."""
    from django.conf import settings

    from rackside.base import background

    marker = request.node.get_closest_marker("django_db")
    commits = {"live_server", "transactional_db"} & set(request.fixturenames)
    if commits or (marker and marker.kwargs.get("transaction")):
        request.getfixturevalue("transactional_db")
        if settings.REDIS_URL:
            request.getfixturevalue("_worker")
    yield
    background.finish()


@pytest.fixture(scope="session")
def _worker(django_db_setup):
    from celery import current_app
    from django.db import connection

    name = connection.settings_dict["NAME"]
    current_app.conf.update(CELERY_TASK_DEFAULT_QUEUE=f"rackside-{name}")
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    command = [sys.executable, "manage.py", "worker"]
    with subprocess.Popen(command, env=os.environ | {"DATABASE_URL": url}) as worker:
        yield
        worker.terminate()
