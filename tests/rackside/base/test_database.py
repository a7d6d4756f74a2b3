import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from rackside.base import backups
from rackside.base.database import prepare
from tests.made_up import field


@pytest.fixture
def copies(transactional_db, make_event, settings, tmp_path):
    """A database with an event and a migration to come; gives a function that lists its copies."""
    make_event(field(2))
    call_command("migrate", "sessions", "zero", verbosity=0)
    original, settings.DATA_DIR = settings.DATA_DIR, tmp_path
    yield lambda: backups.listed(backups.first_folder() / "database")
    settings.DATA_DIR = original
    prepare()


def contents(file):
    if connection.vendor == "postgresql":
        return subprocess.check_output(["pg_restore", "--file=-", file], encoding="utf-8")
    with closing(sqlite3.connect(file)) as copy:
        return "".join(copy.iterdump())


def test_the_database_is_copied_before_a_migration_and_at_no_other_start(copies):
    prepare()
    prepare()
    (copy,) = copies()
    assert "Maple Open" in contents(copy.path)
    assert "django_session" not in contents(copy.path)


def test_with_no_copy_there_is_no_migration(copies, tmp_path):
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(FileExistsError):
        prepare()
    assert "django_session" not in connection.introspection.table_names()
