import subprocess
import sys

import pytest

from benchmarks.harness import CHECKOUT, new_site


@pytest.fixture
def site():
    """A real site in a new data folder, at the laptop size, not yet started."""
    with new_site() as site:
        yield site


@pytest.fixture
def manage(site):
    """Run `manage.py` to its end."""

    def run(*arguments, **variables):
        command = [sys.executable, CHECKOUT / "manage.py", *arguments]
        # A browser test that ran earlier in this process leaves that variable set.
        environment = site.environment | {"DJANGO_ALLOW_ASYNC_UNSAFE": ""} | variables
        return subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8", timeout=120
        )

    return run
