"""Every route, walked by each kind of visitor."""

import gzip
import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rackside.base.models import Change, Invitation, Job, Space, User
from tests.pages import words
from tests.site import world as site
from tests.site.world import ROUTES, Who

# Enough for most forms to act on, were the visitor let in.
PLAUSIBLE = {
    "name": "X",
    "system": "swiss",
    "slug": "maple-open-b11",
    "level": "director",
    "suffix": ".json",
}
NOT_FOR_A_WALK = {"logout", "word-list-wordnik"}


def test_every_route_is_known():
    assert {name for name, _route in site.routes()} == ROUTES.keys()


def secrets_in(response, world):
    body = response.content.decode(errors="ignore")
    found = {
        "draft": re.search(rf"(?<![\w.-]){site.DRAFT_TABLE}(?![\w.-])", body),
        "rack": site.RACK in re.sub(r"[\s\d]", "", words(body)),
        "contact": site.CONTACT in body,
        "age or grade": re.search(r"(?<![\w.-])765[45](?![\w-])", body),
        "judge's log": site.LOOKED_UP in body,
        "link": any(
            link in body for link in world.links if link not in response.request["PATH_INFO"]
        ),
    }
    return {name for name, there in found.items() if there}


def turned_away(response):
    to_login = response.status_code == 302 and response.url.startswith("/login/")
    return to_login or response.status_code in (403, 404, 405)


def stored():
    return [
        list(model.objects.order_by("pk").values()) for model in (Space, Change, Job, Invitation)
    ]


def visitor(kind, world):
    """The client, the routes that it may use, and the secrets that it may see."""
    may = {Who.ANYONE, Who.READER} if world.event.space.public else {Who.ANYONE}
    if kind == "scorekeeper":
        return site.client_of(world.scorekeeper), may | {Who.READER, Who.SCOREKEEPER}, {"rack"}
    if kind == "another director":
        return site.client_of(User.objects.create_user("rival")), may, set()
    client = Client()
    if kind == "player":
        client.get(f"/e/{world.event.slug}/me/{world.token}/")
    return client, may, set()


@pytest.mark.parametrize("public", [True, False], ids=["public", "private"])
@pytest.mark.parametrize("kind", ["stranger", "player", "scorekeeper", "another director"])
def test_each_visitor_reaches_only_what_is_theirs(director, desk, kind, public):
    world = site.build(director, public)
    client, may, may_see = visitor(kind, world)
    client.handler = desk.handler  # one site: its middleware remembers pages between visitors
    before = stored()
    for name, address in world.addresses:
        who = ROUTES[name]
        if name in NOT_FOR_A_WALK or (who is Who.SIGNED_IN and kind not in ("stranger", "player")):
            continue
        if who is Who.READER:
            desk.get(address)  # so that a cache has the director's copy to give away
        page = client.get(address)
        assert secrets_in(page, world) <= may_see, address
        if who in may:
            assert who is Who.ANYONE or not turned_away(page) or page.status_code == 405, address
        else:
            assert turned_away(page), address
            assert turned_away(client.post(address, PLAUSIBLE)), address
    drafts = [
        world.draft,
        f"/e/{world.event.slug}/pairings/?round=4",
        f"/api/v1/events/{world.event.slug}/divisions/1/pairings?round=4",
    ]
    assert not any(secrets_in(client.get(address), world) for address in drafts)
    assert stored() == before


@pytest.mark.parametrize("club", [False, True], ids=["tournament", "club"])
def test_the_director_sees_every_secret_and_text_stays_text(director, desk, club):
    world, seen = site.build(director, club=club), set()
    for name, address in [*world.addresses, ("round", world.draft)]:
        page = desk.get(address)
        seen |= secrets_in(page, world)
        assert page.status_code < 500, address
        assert "default-src 'self'" in page["Content-Security-Policy"], address
        assert "<" not in page.get("Content-Disposition", "") or name == "job-file", address
        if page["Content-Type"].startswith("text/html"):
            assert site.HOSTILE[:4] not in page.text, address
            assert not re.search(r'(?:src|action)="(?:https?:)?//', page.text), address
    assert seen == {"draft", "rack", "contact", "age or grade", "judge's log", "link"}


def test_an_empty_or_nonsensical_form_never_crashes_a_page(director, desk):
    world = site.build(director)
    for name, address in world.addresses:
        if name in NOT_FOR_A_WALK or re.search("delete|remove|discard", name):
            continue
        fields = set(
            re.findall(
                r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"',
                desk.get(address).content.decode(errors="ignore"),
            )
        )
        for junk in ("", "\0", "9" * 30, "-1", "²"):
            assert desk.post(address, dict.fromkeys(fields, junk)).status_code < 500, (
                address,
                junk,
            )


def test_no_page_makes_more_queries_for_a_larger_field(director):
    def counts(size):
        world, desk = site.build(director, size=size), site.client_of(director)
        for name, address in world.addresses:
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                desk.get(address)
            yield name, len(queries)

    small, large = list(counts(4)), list(counts(40))
    assert [
        (name, few, many) for (name, few), (_, many) in zip(small, large, strict=True) if many > few
    ] == []


def test_public_pages_weigh_under_100_kb_with_all_that_they_load(director, client):
    world = site.build(director, size=300)
    for name, address in world.addresses:
        page = client.get(address) if ROUTES[name] is Who.READER else None
        if page and page["Content-Type"].startswith("text/html"):
            files = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text))
            parts = [page.content, *(client.get(file).getvalue() for file in files)]
            assert sum(len(gzip.compress(part)) for part in parts) < 100_000, address
