"""The Celery tasks of events, a module for each subject. Importing one registers its tasks."""

from tournament.tasks import backups, exports, imports, pairing  # noqa: F401
