"""The command, in real processes."""

import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from urllib.request import urlopen

import pytest

from benchmarks.harness import CHECKOUT, TOKEN
from benchmarks.kills import Trial
from benchmarks.services import HOST, listening, wait_for


def refusal(result):
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@contextmanager
def serving(site, *options):
    """The process, and the addresses that it prints for a new site."""
    command = [sys.executable, "manage.py", "serve", "--host", HOST, "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=CHECKOUT, env=site.environment, **pipes) as server:
        try:
            printed = ""
            while not re.search(r"account:\n.*\n", printed):
                printed += server.stdout.readline() or pytest.fail(printed)
            yield server, re.findall(r"http://\S+", printed)
        finally:
            server.kill()


def test_the_help_lists_just_our_commands(manage):
    names = re.findall(r"^  (\w+)", manage().stdout, re.M)
    assert {"serve", "test", "worker", "import_event", "standings"} <= set(names)
    assert "runserver" not in names


@pytest.mark.parametrize(
    ("arguments", "variables", "words"),
    [
        (["sérve"], {"PYTHONIOENCODING": "ascii"}, "no command “sérve”"),
        (["serve", "--port", "eighty"], {}, "invalid int value"),
        (["help"], {"DATABASE_URL": "mysql://x"}, "must begin with postgres://"),
        (["help"], {"RACKSIDE_DATA": __file__}, "The data folder"),
    ],
)
def test_bad_usage_gets_a_message_and_status_2(manage, arguments, variables, words):
    assert words in refusal(manage(*arguments, **variables))


def test_several_commands_may_start_on_one_new_data_folder(manage):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: manage("standings", "maple"), range(3)))
    assert all("There is no event" in refusal(result) for result in results)


def test_a_database_from_a_newer_release_is_refused(manage, site):
    manage("migrate")
    with closing(sqlite3.connect(site.folder / "rackside.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'base', '0999_x', '2999-01-01')"
        )
    assert "Update Rackside" in refusal(manage("standings", "maple"))


def test_a_file_that_is_no_database_is_refused(manage, site):
    (site.folder / "rackside.sqlite3").write_bytes(b"not a database" * 100)
    assert "The database cannot be used" in refusal(manage("standings", "maple"))


def test_a_named_port_that_is_busy_is_refused(manage):
    # Two of granian's listeners would share a port without a word.
    with socket.create_server((HOST, 0), reuse_port=hasattr(socket, "SO_REUSEPORT")) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in refusal(manage("serve", "--host", HOST, "--port", port))


def test_the_settings_behind_a_proxy_pass_the_deployment_check(manage):
    result = manage("check", "--deploy", "--fail-level=WARNING", RACKSIDE_URL="https://example.org")
    assert "no issues (0 silenced)" in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_every_address_that_serve_prints_works_and_ctrl_c_ends_it_cleanly(site):
    with serving(site, "--demo") as (server, addresses):
        home, demo, first_account = (urlopen(url).read().decode() for url in addresses)
        assert "Demo Open" in home
        assert "Demo Open" in demo
        assert 'type="password"' in first_account
        server.send_signal(signal.SIGINT)
        assert (server.stdout.read().strip(), server.wait()) == ("", 0)


def test_phones_that_stall_in_mid_upload_hold_nobody_up(site):
    site.start()
    head = (
        f"POST /login/ HTTP/1.1\r\nHost: {HOST}\r\nCookie: csrftoken={TOKEN}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\n"
    )
    with ExitStack() as phones:
        for _ in range(10):
            phones.enter_context(socket.create_connection((HOST, site.port))).sendall(head.encode())
        assert site.request("/health/").text == '{"database": true}'


def test_a_killed_server_leaves_no_child_on_its_port(site):
    site.start()
    site.running[0].kill()
    wait_for(lambda: not listening(site.port), 20)


def test_no_confirmed_result_is_lost_to_a_kill(site):
    trial = Trial(site)
    assert not any(trial.run(players=20, scorekeepers=5, kills=2).values())
    assert trial.confirmed
