"""Keeping the database's schema current, and telling when its disk is full."""

import errno
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from rackside import __version__
from rackside.base.backups import keep
from rackside.base.plain.disk import exclusively
from rackside.base.plain.errors import Refusal

DISK_FULL = "53100"  # PostgreSQL's code


def prepare() -> None:
    """Migrate, if there is anything to migrate."""
    with exclusively(settings.DATA_DIR):
        executor = MigrationExecutor(connection)
        loader = executor.loader
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise Refusal(
                _(
                    "This database comes from a release of Rackside newer than %(version)s. "
                    "Update Rackside to open it. Nothing was changed."
                )
                % {"version": __version__}
            )
        if executor.migration_plan(loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


def before_migration(sender: AppConfig, plan: list[object], **_signal: object) -> None:
    """Back up the whole database, unless it is new. Django tells each app; one will do."""
    if sender.label == "base" and plan and connection.introspection.table_names():
        if connection.vendor == "sqlite":
            keep("database", "migration.sqlite3", _copy_sqlite)
        else:
            keep("database", "migration.dump", _dump_postgres)


def _copy_sqlite(file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        connection.connection.backup(copy)


def _dump_postgres(file: Path) -> None:
    given = connection.settings_dict
    names = {"PGDATABASE": "NAME", "PGUSER": "USER", "PGPASSWORD": "PASSWORD"}
    names |= {"PGHOST": "HOST", "PGPORT": "PORT"}
    variables = {variable: str(given[name]) for variable, name in names.items() if given[name]}
    command = ["pg_dump", "--no-password", "--format=custom", f"--file={file}"]
    try:
        subprocess.run(command, env=os.environ | variables, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refusal(
            _("The database was not migrated, because pg_dump could not back it up: %(error)s")
            % {"error": error}
        ) from error


def disk_is_full(error: BaseException | None) -> bool:
    """Whether `error`, or one that led to it, came of a lack of space."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(error, "sqlstate", None) == DISK_FULL
        or disk_is_full(error.__cause__ or error.__context__)
    )


def full_disk_message() -> str:
    return _(
        "This was not saved, because the disk of the computer that runs the site is full. "
        "All that was saved before is safe. Free some space there, and try again."
    )
