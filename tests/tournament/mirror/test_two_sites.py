"""This process is the laptop. The server is a real site, on loopback behind a relay."""

import json
import re
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.test import Client

from benchmarks.harness import made_up, new_site
from benchmarks.hosts import relay
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Job, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import new_id
from tests.made_up import played, with_rounds
from tests.pages import text_of
from tournament.core.results import Result
from tournament.core.snapshot import PairingRow, Round
from tournament.models import Destination, Event
from tournament.publishing.mirror import Key
from tournament.publishing.places import Kind, Place, Trouble
from tournament.services import deliveries, handing, outgoing, private_links, publishing
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up, backups_of, restore
from tournament.services.results import record_result
from tournament.services.settings import delete_event, update_event
from tournament.storage.load import load
from tournament.storage.save import edit

CONTACT = "someone@example.org"


@pytest.fixture(scope="module")
def server():
    """Its own event has a round in play, a draft, and a contact."""
    trial = made_up(8, 1, 1)
    trial = trial.with_players(replace(trial.players[0], contact=CONTACT, tags=(("a", "b"),)))
    draft = Round(3, tuple(PairingRow(n, n + 4, table=n) for n in range(1, 5)), published=False)
    with new_site() as site, relay(site.port) as network:
        site.add_event(trial.with_round(draft), players_report=True, initials=True)
        site.start()
        yield SimpleNamespace(site=site, network=network)


def key_from(server, path, **form):
    shown = re.search(r"http://\S+#key=[\w-]+", server.site.request(path, form).text)[0]
    return Key.read(shown.replace(f":{server.site.port}/", f":{server.network.port}/"))


def archive_on(server, slug="trial"):
    return json.loads(server.site.request(f"/e/{slug}/backups/now/").text)


def same_on_both(server, event, slug):
    paths = ["/e/{}/standings.csv", "/e/{}/tourney.js"]
    paths += [f"/api/v1/events/{{}}/divisions/1/{part}" for part in ("standings", "results")]
    here = [Client().get(path.format(event.slug)).text for path in paths]
    return here == [server.site.request(path.format(slug)).text for path in paths]


def enter(event):
    division = event.divisions.get()
    game = load(division).public.rounds[-1].open_games[0]
    record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 300))


def deliver(event, key, serial=1):
    deliveries.deliver(event, key.place, key.text, serial)


@contextmanager
def losing_the_answer_to(action):
    ask = Key.ask

    def forgetful(key, asked, *rest, **options):
        answer = ask(key, asked, *rest, **options)
        if asked == action:
            raise Trouble(phrase("Lost"))
        return answer

    with patch.object(Key, "ask", forgetful), pytest.raises(Trouble, match="Lost"):
        yield


@pytest.fixture
def event(make_event):
    return make_event(with_rounds(played(40, 4), [(n, n + 1) for n in range(1, 40, 2)]))


@pytest.mark.django_db(transaction=True)
def test_the_server_catches_up_after_a_cut(server, event):
    key = key_from(server, "/reserve/", name="Cut")
    deliveries.check(key.place, key.text, event)
    deliver(event, key)
    assert same_on_both(server, event, "cut")
    enter(event)
    server.network.cut_after(2_000)
    for _try in range(2):
        with pytest.raises(Trouble, match="connection was lost") as trouble:
            deliver(event, key)
        assert not trouble.value.lasting
        enter(event)
    server.network.restore()
    assert key.standing().serial == 1
    with losing_the_answer_to("deliver"):
        deliver(event, key)
    enter(event)
    deliver(event, key)
    assert same_on_both(server, event, "cut")

    update_event(event, COMMAND_LINE, lambda _stored: {"public": False})
    with pytest.raises(Trouble, match="private"):
        deliver(event, key)
    deliveries.take_down(key.place, key.text, event)
    assert server.site.request("/api/v1/events").text.count('"cut"') == 0
    update_event(event, COMMAND_LINE, lambda _stored: {"public": True})
    deliver(event, key)
    assert server.site.request("/api/v1/events").text.count('"cut"') == 1


def test_an_older_copy_never_takes_the_server_backwards(server, event, make_event, director):
    key, backup = key_from(server, "/reserve/", name="Copies"), back_up(event, "manual")
    older = import_archive(dump_event(event), COMMAND_LINE, director).event
    enter(event)
    deliver(event, key)
    enter(older)
    with pytest.raises(Trouble, match="this computer lacks") as trouble:
        deliver(older, key, serial=99)
    assert trouble.value.lasting
    with pytest.raises(Trouble, match="for another event"):
        deliver(make_event(played(2, 1)), key)

    restore(event, COMMAND_LINE, backup.path.name)  # which a director chose
    deliver(event, key)
    reinstalled = import_archive(dump_event(event), COMMAND_LINE, director).event
    enter(reinstalled)
    deliver(reinstalled, key)
    assert same_on_both(server, reinstalled, "copies")

    new = key_from(server, "/e/copies/handing/key/")
    with pytest.raises(Trouble, match="does not know this key"):
        deliver(reinstalled, key)
    deliver(older, new)
    server.site.request("/e/copies/handing/here/", {})
    with pytest.raises(Trouble, match="has withdrawn the key"):
        deliver(older, new)


def test_an_event_goes_to_the_venue_and_back(server, director, desk, finish_job, settings):
    User.objects.update(is_superuser=True)
    key, before = key_from(server, "/e/trial/handing/key/"), archive_on(server)["tables"]
    with losing_the_answer_to("fetch"):
        handing.fetch(key, COMMAND_LINE, director)
    assert "Another computer is in charge" in server.site.request("/e/trial/handing/").text
    own, settings.SECRET_KEY = settings.SECRET_KEY, "another laptop"
    with pytest.raises(Trouble, match="Another computer is in charge"):
        handing.fetch(key, COMMAND_LINE, director)
    settings.SECRET_KEY = own

    assert "not a key" in text_of(desk.post("/fetch/", {"pasted": key.address}))
    desk.post("/fetch/", {"pasted": f" {key.text}\n", "key": new_id()})
    assert finish_job().next == "/e/trial/desk/"
    event = Event.objects.select_related("space").get()
    assert key.token not in str([*Job.objects.values(), *Destination.objects.values()])
    assert not any((settings.DATA_DIR / "pasted-keys").iterdir())
    assert (
        json.loads(dump_event(event))["tables"]["tournament.person"] == before["tournament.person"]
    )
    with pytest.raises(Refusal, match="on this computer already"):
        handing.fetch(key, COMMAND_LINE, director)

    # While it is away, a delivery changes the one result and nothing else.
    enter(event)
    deliver(event, key)
    assert same_on_both(server, event, "trial")
    after = archive_on(server)["tables"]
    changed = [(label, row) for label in after for row in after[label] if row not in before[label]]
    assert [label for label, _row in changed] == ["tournament.event", "tournament.pairing"]
    unset = {"times": {}}  # which gains its defaults
    assert changed[0][1] | unset == before["tournament.event"][0]
    assert {label: len(after[label]) for label in after} == {k: len(v) for k, v in before.items()}

    division = event.divisions.get()
    edit(division, COMMAND_LINE, phrase("Again"), lambda d: d.after(2))
    round_ = [(n, n + 1) for n in range(1, 8, 2)]
    edit(division, COMMAND_LINE, phrase("Again"), lambda d: with_rounds(d, round_))
    deliver(event, key)
    person, game = event.entries.get(number=1).person, load(division).round(3).games[0]
    private_links.renew_link(person, COMMAND_LINE)
    slip = private_links.key_of(person, game.id)
    addresses = sorted(row["id"] for row in archive_on(server)["tables"]["tournament.pairing"])

    with losing_the_answer_to("return"):
        handing.hand_back(event, COMMAND_LINE)
    with pytest.raises(Refusal, match="another computer is in charge"):
        enter(event)
    assert "Being handed back" in text_of(desk.get("/e/trial/desk/", follow=True))

    def elsewhere(event, _actor):
        publishing.set_destination(event, Place(Kind.SFTP, "127.0.0.1"), "", "", "en", tested=False)

    for loses_it in (delete_event, publishing.remove_destination, elsewhere):
        with pytest.raises(Refusal, match="Hand it back first"):
            loses_it(event, COMMAND_LINE)
    Job.objects.all().delete()
    desk.post("/e/trial/handing/back/")
    assert finish_job().state == "done"
    assert not Destination.objects.exists()
    for path in ("", "projector/", "report/", "judge/"):
        assert key.address in Client().get(f"/e/trial/{path}", follow=True).text
    back = archive_on(server)
    assert sorted(row["id"] for row in back["tables"]["tournament.pairing"]) == addresses
    assert CONTACT in json.dumps(back["tables"])
    assert "new private link" in json.dumps(back["history"])
    assert server.site.request("/e/trial/backups/").text.count("Before it changed computers") == 2
    assert server.site.request(f"/e/trial/me/{person.token}/").status == 302
    assert server.site.request(f"/e/trial/report/{slip.game_id}/{slip.key}/scores/").status == 200
    assert same_on_both(server, event, "trial")

    # The next day it is fetched again, with what was done on the server meanwhile.
    server.site.request("/e/trial/notices/", {"text": "Tea is served"})
    key = key_from(server, "/e/trial/handing/key/")
    again, _warnings = handing.fetch(key, COMMAND_LINE, director)
    assert (again.pk, again.notices.get().text) == (event.pk, "Tea is served")
    assert backups_of(again)[0].kind == "handed"
    enter(again)
    deliver(again, key)
    assert same_on_both(server, again, "trial")

    # A server that refuses the event leaves this computer in charge.
    damaged = patch.object(handing, "dump_event", lambda _event: b"{}")
    with damaged, pytest.raises(Trouble, match="refused it"):
        handing.hand_back(again, COMMAND_LINE)
    enter(again)


def test_an_event_that_began_here_is_still_one_when_it_comes_back(server, event, desk, finish_job):
    User.objects.update(is_superuser=True)
    key = key_from(server, "/reserve/", name="Home")
    publishing.set_destination(event, key.place, key.text, key.address, "en")
    handing.hand_back(event, COMMAND_LINE)
    assert f'href="{key.address}"' in Client().get(f"/e/{event.slug}/standings/").text
    assert "no longer kept" not in server.site.request("/e/home/standings/").text

    Job.objects.all().delete()
    desk.post("/fetch/", {"pasted": key_from(server, "/e/home/handing/key/").text})
    assert finish_job().next == f"/e/{event.slug}/desk/"
    again = Event.objects.get()
    assert "no longer kept" not in Client().get(f"/e/{event.slug}/standings/").text

    # The key is withdrawn, though this computer has a later result.
    enter(again)
    server.site.request("/e/home/handing/here/", {})
    key = key_from(server, "/e/home/handing/key/")
    again, _warnings = handing.fetch(key, COMMAND_LINE, again.space.owner)
    restore(again, COMMAND_LINE, backups_of(again)[0].path.name)
    deliver(Event.objects.get(), key)
    assert len(load(again.divisions.get()).rounds[-1].open_games) == 19
    assert same_on_both(server, again, "home")


def test_the_key_follows_no_redirect_and_goes_over_no_plain_http(monkeypatch):
    asked = []

    class Moved(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.send_response(307)
            self.send_header("Location", "/elsewhere/")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Moved) as moved:
        key = Key(f"http://127.0.0.1:{moved.server_port}/e/open/", "x" * 43)
        threading.Thread(target=moved.handle_request).start()
        with pytest.raises(Trouble, match="does not answer as a Rackside"):
            key.standing()
        monkeypatch.setattr("tournament.publishing.places.is_this_computer", lambda _host: False)
        with pytest.raises(Trouble, match="does not use HTTPS"):
            key.standing()
    assert asked == ["/e/open/delivery/standing/?"]


def test_handing_back_is_offered_only_with_a_key_that_works(server, event, desk):
    key, page = key_from(server, "/reserve/", name="Offers"), f"/e/{event.slug}/handing/"
    publishing.set_destination(event, key.place, key.text, "", "en", tested=False)
    assert "Hand back" not in desk.get(page).text
    publishing.set_destination(event, key.place, key.text, "", "en")
    assert "Hand back" in desk.get(page).text
    server.site.request("/e/offers/handing/here/", {})
    outgoing.catch_up(event)
    assert "Hand back" not in desk.get(page).text
