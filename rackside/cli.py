"""The `rackside` command, which is `python3 manage.py` in a checkout."""

import gc
import io
import os
import sqlite3
import sys
from pathlib import Path
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError

from rackside import __version__
from rackside.base import background
from rackside.base.database import disk_is_full, full_disk_message
from rackside.base.plain.errors import Refusal
from rackside.bootstrap import CHECKOUT, hand_over

APPS = ("rackside", "tournament", "games", "lexicon")


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    name, *arguments = sys.argv[1:] or ["help"]
    try:
        if name == "test":
            _test(arguments)
        elif name in ("version", "--version"):
            print(__version__)
        else:
            _run(name, arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except (DatabaseError, sqlite3.Error) as error:
        unusable = f"The database cannot be used, and nothing was changed: {error}"
        _refuse(full_disk_message() if disk_is_full(error) else unusable)
    except (ImproperlyConfigured, OSError, Refusal) as error:
        _refuse(str(error))


def collect_seldom() -> None:
    """Imports and snapshots make many objects and little garbage."""
    gc.set_threshold(20_000)


def _run(name: str, arguments: list[str]) -> None:
    """Django's own commands work too, though the help leaves them out."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "rackside.settings"
    django.setup()
    if name in ("help", "--help", "-h"):
        if not arguments:
            print(_help())
            return
        name, arguments = arguments[0], ["--help"]
    if name not in get_commands():
        _refuse(f"There is no command “{name}”.\n\n{_help()}")
    try:
        execute_from_command_line([sys.argv[0], name, *arguments])
    finally:
        background.finish()


def _help() -> str:
    ours = {name: app for name, app in get_commands().items() if app.split(".")[0] in APPS}
    del ours["makemessages"]  # for translators, as Django's own is
    about = {name: load_command_class(app, name).help for name, app in ours.items()}
    if _in_checkout():
        about["test"] = "Run the tests. Further arguments go to pytest."
    program = Path(sys.argv[0]).name
    lines = [f"  {name:<16}{text}" for name, text in sorted(about.items())]
    hint = f"“{program} help COMMAND” says more about one."
    return "\n".join([f"Usage: {program} COMMAND", "", *lines, "", hint])


def _test(arguments: list[str]) -> NoReturn:
    if not _in_checkout():
        _refuse("The tests come with the source: run “python3 manage.py test” in a checkout.")
    if all(argument.startswith("-") for argument in arguments):
        # Starting the parallel processes is worth its time only for the whole suite.
        arguments = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal", *arguments]
    os.chdir(CHECKOUT)
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    hand_over([sys.executable, "-m", "pytest", *arguments])


def _in_checkout() -> bool:
    return (CHECKOUT / "requirements-test.txt").exists()


def _refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)
