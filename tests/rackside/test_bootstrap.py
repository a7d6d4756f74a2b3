import runpy
import subprocess
import sys

import pytest

from rackside import bootstrap


@pytest.fixture
def pip(monkeypatch, tmp_path):
    """Stands in for venv and pip; it fails while `online` is false."""

    def run(command, **_options):
        if "venv" in command:
            python = bootstrap._python(command[-1])
            python.parent.mkdir()
            python.touch()
        elif not run.online:
            raise subprocess.CalledProcessError(1, command)

    run.online = True
    monkeypatch.setattr(bootstrap, "_home", lambda: tmp_path)
    monkeypatch.setattr(bootstrap.subprocess, "run", run)
    return run


def test_an_old_python_is_told_what_it_needs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match="2"):
        runpy.run_path(bootstrap.CHECKOUT / "manage.py", run_name="__main__")
    assert "needs Python 3.11" in capsys.readouterr().err


def test_no_environment_is_built_where_the_libraries_are(pip, tmp_path):
    bootstrap.ensure_environment(["manage.py", "serve"])
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("requirement", "met"),
    [("Django>=5.2.8,<5.3", True), ("Django>=5.10", False), ("Django<5.2", False), ("x-y", False)],
)
def test_a_library_counts_only_in_a_release_that_fits(requirement, met):
    assert bootstrap.installed(requirement) is met


def test_an_environment_is_built_once(pip):
    first = bootstrap.environment_for(["a"])
    pip.online = False
    assert bootstrap.environment_for(["a"]) == first


def test_an_update_that_fails_leaves_the_last_environment(pip, tmp_path, capsys):
    working = bootstrap.environment_for(["a"])
    pip.online = False
    assert bootstrap.environment_for(["a", "b"]) == working
    assert list(tmp_path.iterdir()) == [working]
    assert "The update failed" in capsys.readouterr().err


def test_old_environments_do_not_pile_up(pip, tmp_path):
    for name in "abcdefg":
        bootstrap.environment_for([name])
    assert len(list(tmp_path.iterdir())) == bootstrap.MAX_ENVIRONMENTS


def test_a_first_install_that_fails_says_why(pip, monkeypatch, capsys):
    pip.online = False
    monkeypatch.setattr(bootstrap, "installed", lambda requirement: False)
    with pytest.raises(SystemExit, match="2"):
        bootstrap.ensure_environment(["manage.py", "serve"])
    assert "needs the internet" in capsys.readouterr().err
