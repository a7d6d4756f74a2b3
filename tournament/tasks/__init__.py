"""The Celery tasks of events, a module for each subject. Importing one registers its tasks."""

from tournament.tasks import automatic, backups, exports, imports, notices, pairing, photos  # noqa: F401
