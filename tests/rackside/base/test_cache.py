"""The site with a Redis that refuses connections, or takes them and never answers."""

import socket

import pytest

from benchmarks.services import HOST
from rackside.base import background
from rackside.base.cache import SharedCache
from rackside.base.models import Job
from tests.made_up import field, with_rounds
from tournament.storage.load import load
from tournament.tasks.exports import export


@pytest.fixture(params=["refusing", "silent"], autouse=True)
def _redis_down(request, settings, monkeypatch, _clean_slate):
    with socket.socket() as dead:
        dead.bind((HOST, 0))
        if request.param == "silent":
            dead.listen()
        settings.REDIS_URL = f"redis://{HOST}:{dead.getsockname()[1]}"
        backend = "rackside.base.cache.SharedCache"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": settings.REDIS_URL}}
        monkeypatch.setattr(SharedCache, "down_until", 0)
        yield


def test_results_are_taken_and_pages_served(make_event, desk, client, caplog):
    event = make_event(with_rounds(field(2), [(1, 2)]))
    game = load(event.divisions.get()).round(1).games[0]
    assert "+47" not in client.get("/e/maple-open/standings/").text
    slip = {"version": game.version, "score_a": 447, "score_b": 400}
    assert desk.post(f"/e/maple-open/d/1/game/{game.id}/slip/", slip).json()["saved"]
    assert "+47" in client.get("/e/maple-open/standings/").text
    assert "Redis is out of reach" in caplog.text


def test_a_job_runs_in_the_site(transactional_db, make_event, director):
    make_event(field(2))
    export(slug="maple-open", suffix=".xlsx", division=None).start(director, "Export", "/")
    background.finish()
    assert Job.objects.get().state == "done"


def test_the_health_route_tells_of_it(client, db):
    response = client.get("/health/")
    assert (response.status_code, response.json()) == (200, {"database": True, "redis": False})
