import sys
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from rackside.base.commands import SiteCommand
from rackside.base.plain.errors import Refusal
from rackside.celery import app


class Command(SiteCommand):
    help = "Run a Celery worker, on a server with Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise Refusal(_("A worker needs REDIS_URL. Without it, the site runs its own jobs."))
        connection.close()
        pool = "prefork" if sys.platform == "linux" else "threads"  # elsewhere, forking fails
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        self.stdout.write(_("The worker is running. Press Ctrl-C to stop it."))
        self.stdout.flush()
        app.worker_main(["--quiet", "worker", f"--pool={pool}", *alone])
