"""The Celery tasks of events, a module for each subject. Importing one registers its tasks."""

from tournament.tasks import (  # noqa: F401
    automatic,
    backups,
    exports,
    handing,
    imports,
    notices,
    pairing,
    photos,
    publishing,
    rating_lists,
)
