"""What the settings read from the machine. A value that cannot be used stops the start."""

import os
import secrets
import sqlite3
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from rackside.base.plain.disk import exclusively, replacing


def data_folder() -> Path:
    named = os.environ.get("RACKSIDE_DATA") or platformdirs.user_data_dir("Rackside", False)
    return Path(named).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """Made on first use, along with the data folder itself."""
    file = folder / "secret-key"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with exclusively(folder):
            if not file.exists() or not file.stat().st_size:
                with replacing(file) as part:
                    part.write_text(secrets.token_urlsafe(50), encoding="ascii")
        return file.read_text(encoding="ascii")
    except (OSError, sqlite3.Error) as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be used: {error}") from error


def url(name: str, *schemes: str) -> str:
    value = os.environ.get(name, "").strip()
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must begin with {schemes[0]}://")
    try:
        _ = urlsplit(value).port
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} is not a well-formed address.") from error
    return value.rstrip("/")


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgres", "postgresql"):
        found = dj_database_url.parse(address, conn_max_age=600, conn_health_checks=True)
        return {**found, "OPTIONS": {"connect_timeout": 5, **found.get("OPTIONS", {})}}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "rackside.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # On a Mac, only `fullfsync` makes a commit outlast a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=1",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


def time_zone() -> str:
    """The machine's own, or UTC where it has none that has a name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, OSError, ValueError):
        return "UTC"
