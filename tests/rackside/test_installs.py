"""The three ways to install, each with a Python that has no library yet."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.utils import translation

from benchmarks.harness import CHECKOUT, made_up, new_site
from benchmarks.services import HOST, any_port, listening, services, wait_for

pytestmark = [pytest.mark.installs, pytest.mark.skipif(sys.platform != "linux", reason="for CI")]


@pytest.fixture
def run(site, tmp_path):
    """Run a command outside the checkout; bin/ is that of a new environment."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    environment = site.environment | {"XDG_DATA_HOME": str(tmp_path), "PYTHONPATH": ""}

    @contextmanager
    def running(*command, **variables):
        pipe = {"stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(
            command, cwd=tmp_path, env=environment | variables, **pipe
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def run(*command, **variables):
        with running(*command, **variables) as process:
            output = process.communicate()[0]
        assert process.returncode == 0
        return output

    run.running = running
    return run


def check_whole(site, run, *rackside):
    assert run(*rackside, "judge", "practice-en", "tile", "rack") == "ACCEPTABLE\n"
    assert run(*rackside, "judge", "practice-es", "año") == "ACCEPTABLE\n"

    def get(path, language="en"):
        request = Request(f"http://{HOST}:{site.port}{path}", None, {"Accept-Language": language})
        return urlopen(request).read().decode(errors="replace")

    with run.running(*rackside, "serve", "--demo", "--host", HOST, "--port", str(site.port)):
        wait_for(lambda: listening(site.port))
        for page in ("/", "/e/demo/standings/", "/manual/install/"):
            files = re.findall(r'"(/static/[^"]+|/manual/[^"]+\.png)"', get(page))
            assert files
            assert all(map(get, files))
        with pytest.raises(HTTPError) as missing:
            get("/no-such-page/", "es")
        with translation.override("es"):
            assert translation.gettext("There is no such page") in missing.value.read().decode()


def test_a_wheel_alone_runs_at_both_sizes(site, run, tmp_path):
    run("bin/pip", "wheel", "--quiet", "--no-deps", CHECKOUT)
    run("bin/pip", "install", "--quiet", *tmp_path.glob("*.whl"))
    check_whole(site, run, "bin/rackside")
    with services() as server, new_site() as second:
        second.add_event(made_up(2, 0))
        second.start()
        shown = second.request("/e/trial/handing/key/", {}).text
        server["KEY_OF_A_SECOND_SITE"] = re.search(r"http://\S+#key=[\w-]+", shown)[0]
        server["RACKSIDE_WORDNIK_URL"] = f"http://{HOST}:{any_port()}/"  # where nothing listens
        with run.running("bin/rackside", "worker", **server) as worker:
            assert "The worker is running" in worker.stdout.readline()
            demo = "from tournament.demo import create_demo; create_demo()"
            run("bin/rackside", "shell", "-c", demo, **server)
            script = Path(__file__).with_name("every_job.py").read_text(encoding="utf-8")
            (failed,) = run("bin/rackside", "shell", "-v0", "-c", script, **server).splitlines()
            assert worker.poll() is None
    assert failed.startswith("lexicon.tasks.load_wordnik failed ")
    assert "went wrong" not in failed


def test_the_git_address_runs_outside_the_checkout(site, run):
    run("bin/pip", "install", "--quiet", f"git+{CHECKOUT.as_uri()}")
    check_whole(site, run, "bin/rackside")


def test_a_clone_makes_its_own_environment_and_is_left_as_it_was(site, run, tmp_path):
    run("git", "clone", "--quiet", CHECKOUT, "clone")
    check_whole(site, run, "bin/python", "clone/manage.py")
    assert len(list(tmp_path.glob("Rackside-libraries/*"))) == 1
    assert run("git", "-C", "clone", "status", "--porcelain") == ""
