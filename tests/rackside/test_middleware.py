import errno
import gzip

import pytest
from django.db import DataError
from django.test import Client

from rackside.base.plain import limits
from rackside.views import manual


def test_a_page_has_a_strict_policy_and_cannot_be_framed(client, db):
    headers = client.get("/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")


def test_the_stylesheet_is_compressed_and_then_not_sent_again(client):
    first = client.get("/static/base/site.css", headers={"Accept-Encoding": "gzip"})
    assert b"--baize" in gzip.decompress(first.getvalue())
    again = client.get("/static/base/site.css", headers={"If-None-Match": first["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/e/a%00b/", "/?q=a%00b"])
def test_a_nul_in_an_address_is_a_bad_request(client, path):
    response = client.get(path)
    assert response.status_code == 400
    assert "could not read" in response.text


def test_a_request_past_every_limit_is_refused_unread(client):
    response = client.post("/login/", CONTENT_LENGTH=str(2 * limits.ARCHIVE_FILE))
    assert response.status_code == 413


def test_a_form_may_have_several_fields_for_each_player_but_not_without_end(client, db):
    def send(count):
        form = "application/x-www-form-urlencoded"
        return client.post("/login/", "&".join(["here=1"] * count), form).status_code

    assert send(3 * limits.PLAYERS) < 400
    assert send(30 * limits.PLAYERS) == 413


def test_a_missing_page_says_so(client, db):
    response = client.get("/no-such-page/")
    assert response.status_code == 404
    assert "There is no such page" in response.text


def test_a_stale_form_says_what_to_do(db):
    response = Client(enforce_csrf_checks=True).post("/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (KeyError("inner detail"), 500, "Something went wrong"),
        (OSError(errno.ENOSPC, "inner detail"), 507, "The disk is full"),
        (DataError("inner detail"), 400, "could not read"),
    ],
)
def test_an_error_gets_a_page_that_needs_no_database(monkeypatch, error, status, words):
    def fail(name):
        raise error

    monkeypatch.setattr(manual, "_file", fail)
    response = Client(raise_request_exception=False).get("/manual/")
    assert response.status_code == status
    assert words in response.text
    assert "inner detail" not in response.text
