"""Gets `manage.py` a Python that has Rackside's libraries, using the standard library alone.

Each list of requirements gets an environment of its own, outside the checkout. None is changed
once it is whole, so an update that fails at the venue leaves the last one working.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import NoReturn

CHECKOUT = Path(__file__).resolve().parents[1]
WHOLE = "whole"  # the file that is written last into an environment
MAX_ENVIRONMENTS = 4
FAILED = """Rackside could not install its libraries; the lines above say why.
The first run needs the internet. On Debian and Ubuntu it also needs the package python3-venv."""


def ensure_environment(argv: list[str]) -> None:
    """Return if this Python will do. Otherwise run `argv` with one that will, and exit."""
    file = CHECKOUT / ("requirements-test.txt" if argv[1:2] == ["test"] else "requirements.txt")
    wanted = requirements(file)
    if Path(sys.prefix).resolve().parent == _home() or all(map(installed, wanted)):
        return
    try:
        hand_over([str(_python(environment_for(wanted))), *argv])
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, subprocess.CalledProcessError) as error:
        print(error if isinstance(error, OSError) else "", FAILED, sep="\n", file=sys.stderr)
        sys.exit(2)


def requirements(file: Path) -> list[str]:
    found = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("-r "):
            found += requirements(file.with_name(line.removeprefix("-r ")))
        elif requirement := line.partition("#")[0].strip():
            found.append(requirement)
    return found


def installed(requirement: str) -> bool:
    """Whether this Python meets a requirement of the form `name>=1.2,<2`."""
    try:
        have = _release(metadata.version(re.split(r"[^\w.-]", requirement)[0]))
    except metadata.PackageNotFoundError:
        return False
    bounds = re.findall(r"(>=|<)([\d.]+)", requirement)
    return all((have >= _release(bound)) == (sign == ">=") for sign, bound in bounds)


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def environment_for(wanted: list[str]) -> Path:
    """One that has `wanted`, or the last one made where they cannot be installed."""
    key = hashlib.sha256(repr((sys.version, sys.base_prefix, wanted)).encode()).hexdigest()[:8]
    marks = sorted(_home().glob(f"*/{WHOLE}"), key=lambda mark: -mark.stat().st_mtime)
    whole = [mark.parent for mark in marks if _python(mark.parent).exists()]
    for folder in whole:
        if folder.name.startswith(key):
            return folder
    try:
        folder = _build(key, wanted)
    except (OSError, subprocess.CalledProcessError):
        if not whole:
            raise
        print("The update failed, so Rackside uses the libraries it had before.", file=sys.stderr)
        return whole[0]
    for old in whole[MAX_ENVIRONMENTS - 1 :]:
        (old / WHOLE).unlink(missing_ok=True)
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _build(key: str, wanted: list[str]) -> Path:
    _home().mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{key}-", dir=_home()))
    print(f"Installing Rackside's libraries, once, into {folder} ...", file=sys.stderr)
    pip = [str(_python(folder)), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        # Standard output is kept for the command's own results.
        subprocess.run([sys.executable, "-m", "venv", folder], stdout=sys.stderr, check=True)
        subprocess.run([*pip, "--retries=2", *wanted], stdout=sys.stderr, check=True)
        (folder / WHOLE).touch()
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _home() -> Path:
    """Among the user's data, since a cache folder may be emptied on the morning of an event."""
    if sys.platform == "win32":
        data = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif sys.platform == "darwin":
        data = Path.home() / "Library" / "Application Support"
    else:
        data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(data, "Rackside-libraries").resolve()


def _python(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def hand_over(command: list[str]) -> NoReturn:
    """Let `command` take this process's place, with its signals and its exit status."""
    if sys.platform == "win32":  # where exec would return to the prompt at once
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
