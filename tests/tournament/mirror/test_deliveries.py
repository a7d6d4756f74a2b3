"""What a delivery holds, and what its receiver makes of it. One database plays both sites."""

import gzip
import json
import re
from dataclasses import replace
from functools import reduce

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client

from games.models import Record
from games.rules import Game
from games.rules.profiles import NASPA, Firsts
from rackside.base import background
from rackside.base.changes import COMMAND_LINE, change
from rackside.base.models import Change, Job, Space
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tests.pages import forms_of, text_of
from tests.pictures import upload
from tests.site import world as site
from tournament.archive.schema import kept_columns
from tournament.core.plan import KeepApartGroup, Plan
from tournament.core.results import Result
from tournament.core.snapshot import Start
from tournament.core.words import NotableWord, Origin
from tournament.models import DeliveryKey, Entry, Event, Pairing
from tournament.publishing.mirror import Key, _trouble, zipped
from tournament.services import deliveries, delivery_keys, handing, outgoing, publishing, receiving
from tournament.services.archive import dump_event
from tournament.services.notices import post_notice, take_down_old
from tournament.services.pictures import add_photos
from tournament.services.records import begin_record
from tournament.services.results import record_result
from tournament.storage.load import load
from tournament.storage.phases import activity_of
from tournament.storage.registry import TABLES, rows_of
from tournament.storage.save import edit
from tournament.storage.timetable import NOTICE_LIFE

PRIVATE = {
    "Event": """slug tags players_report players_check_in judge_key station_key automatic""",
    "Record": "title word_list_id set_aside",
    "Ruling": "space_id at word_list words acceptable",
    "Division": "word_list_id",
    "Person": "member contact note spelling token",
    "Entry": "checked_in table age grade",
    "Round": "notes basis",
    "Pairing": "racks reasons",
    "Report": "pairing_id entry_id version result",
    "Countdown": "round_id seen due",
    "Dismissal": "division_id finding",
}


class Mirror:
    def __init__(self, owner, slug="mirror"):
        self.slug, self.client = slug, Client()
        _event, self.token = delivery_keys.reserve("Soon", slug, COMMAND_LINE, owner)

    @property
    def event(self):
        return Event.objects.select_related("space").get(slug=self.slug)

    @property
    def standing(self):
        return receiving.standing(receiving.key_for(self.slug, self.token))

    def post(self, action, body=b"", **label):
        return self.client.post(
            f"/e/{self.slug}/delivery/{action}/",
            body,
            "application/gzip",
            query_params=label,
            headers={"Authorization": f"Bearer {self.token}"},
        )

    def offer(self, event, content=None, **label):
        event, found = Event.objects.get(pk=event.pk), self.standing
        body = zipped(content or deliveries.delivery(event, found.pictures))
        return self.post("deliver", body, **deliveries.label_for(event, found) | label)

    def follow(self, event):
        answer = self.offer(event)
        assert answer.status_code == 200, answer.text


@pytest.fixture
def mirror(director):
    return Mirror(director)


def stored(event):
    return [list(rows_of(t.model, event).order_by("pk").values()) for t in TABLES.values()]


def public_pages(event):
    """Less the ids and the address, which are each site's own."""
    here, api = f"/e/{event.slug}/", f"/api/v1/events/{event.slug}"
    paths = "about/ standings/ pairings/ pairings/?round=1 wall-chart/ teams/ playoff/ who/"
    paths += " timetable/ standings.csv tourney.js d/1/p/1/ d/1/p/2/ d/1/statistics/ d/1/words/"
    paths += " d/1/ratings/ d/1/prizes/"
    parts = ("standings", "pairings", "results", "placings", "playoff")
    games = rows_of(Pairing, event).exclude(record=None).order_by("round__number", "table")
    addresses = [
        *(here + path for path in paths.split()),
        *(api + path for path in ("", "/teams", "/timetable", "/notices")),
        *(f"{api}/divisions/1/{part}" for part in parts),
        *(game.record.get_absolute_url() for game in games),
        *(f"{api}/games/{game.record_id}" for game in games),
    ]
    pages = []
    for address in addresses:
        page = Client().get(address)
        text = re.sub(r'<a href="[^"]*/judge/".*?</a>', "", page.text).replace(event.slug, "SLUG")
        text = re.sub(r"Checked against.*?</p>", "", text, flags=re.S)  # the list stays behind
        pages += [page.status_code, *re.sub(r"[0-9a-f]{16}", "ID", text).split()]
    return pages


def enter(event, at=0, result=Result(400, 300)):  # noqa: B008
    division = event.divisions.first()
    game = load(division).public.rounds[-1].games[at]
    record_result(division, COMMAND_LINE, game.id, game.version, result)


def test_a_new_column_is_private_until_it_is_listed():
    for table in TABLES.values():
        columns = {column.attname for column in kept_columns(table.model)} - {"id"}
        assert set(table.public) <= columns
        assert columns - set(table.public) == set(PRIVATE.get(table.model.__name__, "").split())


def test_a_delivery_has_no_secret_and_gives_the_same_pages(director, mirror):
    world = site.build(director)
    event, first = world.event, world.event.divisions.first()
    words = (NotableWord(False, "QI", 22), NotableWord(True, "CLAIMS", 70, Origin.CLAIMED))
    words += (NotableWord(True, "AT", 20),)  # which the event's own list lacks

    def with_secrets(snapshot):
        game = snapshot.round(1).games[0]
        tags = (("email", site.CONTACT), ("handicap", "2"))
        player = replace(snapshot.players[0], tags=tags, member="XT77", table=8765)
        plan = Plan(apart=(KeepApartGroup("Quarrel", (1, 2)),), seed=987_654_321)
        snapshot = snapshot.with_game(1, replace(game, words=words)).with_players(player)
        return replace(snapshot, plan=plan)

    edit(first, COMMAND_LINE, phrase("Enlivened"), with_secrets)
    over = reduce(Game.play, ["8G AH", *"------", "= AEIOUST / BCDEFGI"], Game(("one", "two")))
    begin_record(first, COMMAND_LINE, load(first).round(3).games[1].id, Start.B, over)
    sent = deliveries.delivery(Event.objects.get(pk=event.pk)).decode()
    rack = json.dumps(list(site.RACK), separators=(",", ":"))
    secrets = [*world.links, site.CONTACT, site.LOOKED_UP, rack, "CLAIMS", "Quarrel", "987654321"]
    assert [secret for secret in secrets if secret in sent] == []
    assert not re.search(rf":({site.DRAFT_TABLE}|765[45]|8765)\b", sent)
    mirror.follow(event)
    assert public_pages(mirror.event) == public_pages(event)

    playoff, other = Event.objects.get(name__startswith="Oak"), Mirror(director, "mirror-two")
    other.follow(playoff)
    assert public_pages(other.event) == public_pages(playoff)


@pytest.mark.parametrize("firsts", [Firsts.SITE_DRAW, Firsts.TOSS])
def test_starts_are_the_same_without_the_seed(make_event, mirror, firsts):
    division = field(12, profile=replace(NASPA, firsts=firsts), plan=Plan(seed=4242))
    event = make_event(with_rounds(division, [(n, n + 1) for n in range(1, 12, 2)]))
    mirror.follow(event)
    assert load(mirror.event.divisions.get()).plan.seed == 0
    assert public_pages(mirror.event) == public_pages(event)


def test_children_leave_with_short_names_and_no_photo(make_event, mirror):
    division = with_rounds(field(4), [(1, 2), (3, 4)])
    twin = replace(division.players[1], name="Ada Aspen", member="XT77")
    event = make_event(division.with_players(twin))
    add_photos(event, COMMAND_LINE, ["Cleo Cedar"], lambda _at: upload().read(), ())
    turns = reduce(Game.play, ["8G AH", *"------", "= AEIOUST / BCDEFGI"], Game(("x", "y")))
    begin_record(event.divisions.get(), COMMAND_LINE, division.round(1).games[0].id, Start.A, turns)
    mirror.follow(event)
    with change(event.space, COMMAND_LINE, phrase("Enlivened")) as log:
        log.update(event, initials=True)
        record = Record.objects.get(space__parent=event.space)
        log.update(record, headers={"description": "Alder and Aspen", "note": "Alder"})
    post_notice(Event.objects.get(pk=event.pk), COMMAND_LINE, "Ada Aspen, come to the desk")
    mirror.follow(event)
    assert not re.search("Alder|Aspen|Cedar|xtid", str(stored(mirror.event)))
    assert not mirror.event.pictures.exists()
    assert public_pages(mirror.event) == public_pages(event)


def test_deliveries_keep_addresses_and_one_entry_of_history(make_event, mirror):
    division = with_rounds(played(6, 1), [(1, 2), (3, 4), (5, 6)])
    event = make_event(division, automatic={"on": True})
    add_photos(event, COMMAND_LINE, ["Cleo Cedar"], lambda _at: upload().read(), ())
    game = division.round(2).games[2]
    begin_record(event.divisions.get(), COMMAND_LINE, game.id, Start.A, Game(("x", "y")))
    mirror.follow(event)
    ids = [[row["id"] for row in rows] for rows in stored(mirror.event)]
    entries, photo = mirror.event.space.changes.count(), mirror.event.pictures.get().content
    assert photo not in deliveries.delivery(event, mirror.standing.pictures).decode()
    for at in range(2):
        enter(event, at)
        Job.objects.all().delete()
        mirror.follow(event)
    assert public_pages(mirror.event) == public_pages(event)
    assert [[row["id"] for row in rows] for rows in stored(mirror.event)] == ids
    assert mirror.event.space.changes.count() == entries
    assert mirror.event.pictures.get().content == photo
    assert not Job.objects.exists()
    assert activity_of(mirror.event).played == activity_of(Event.objects.get(pk=event.pk)).played

    revision = mirror.event.space.revision
    Record.objects.filter(space__parent=event.space).update(
        turns=[{"player": 0, "move": {"kind": "play", "at": "8G", "word": ["A", "H"]}}]
    )
    mirror.follow(event)
    record = Record.objects.get(space__parent=mirror.event.space)
    assert Client().get(f"/api/v1/events/mirror/games/{record.pk}").json()["scores"] == [10, 0]
    assert mirror.event.space.revision == revision


def test_rows_may_swap_what_is_unique_and_may_go(make_event, mirror):
    event = make_event(played(4, 2), field(2, name="B"))
    mirror.follow(event)
    with change(event.space, COMMAND_LINE, phrase("Enlivened")) as log:
        log.wrote, entries = True, Entry.objects.filter(division__event=event)
        entries.update(number=F("number") + 10)
        entries.update(number=15 - F("number"))
        event.divisions.first().rounds.get(number=2).delete()
        event.divisions.last().delete()
    mirror.follow(event)
    assert public_pages(mirror.event) == public_pages(event)
    assert mirror.event.people.count() == 4


def test_a_late_or_repeated_delivery_is_not_applied(make_event, mirror):
    event = make_event(with_rounds(field(2), [(1, 2)]))
    old = deliveries.delivery(event)
    enter(event)
    assert mirror.offer(event, serial=7).status_code == 200
    before = stored(mirror.event)
    for serial, after in ((6, 0), (7, 0), (7, 7), (9, 0)):
        assert mirror.offer(event, old, serial=serial, after=after).status_code == 409
    assert mirror.post("hide", serial=7, after=7).status_code == 409
    assert stored(mirror.event) == before


def test_no_id_of_a_delivery_touches_another_event(make_event, mirror):
    event = make_event(played(4, 1))
    before = stored(event)
    mirror.follow(event)  # every id in it is that of a row on this site
    changed = deliveries.delivery(event).replace(b"Ada Alder", b"Zed Zinnia")
    assert mirror.offer(event, changed).status_code == 200
    assert stored(event) == before
    assert mirror.event.people.filter(name="Zed Zinnia").exists()


def test_a_bad_delivery_is_refused_whole(make_event, mirror, monkeypatch):
    event = make_event(played(4, 2))
    mirror.follow(event)
    before, good = stored(mirror.event), deliveries.delivery(event)
    bad = {
        "This key is for another event": deliveries.delivery(make_event(field(2))),
        "round.published": good.replace(b'"published":true', b'"published":false'),
        "rating": good.replace(b'"rating":2000', b'"rating":"high"'),
        "needs a name": good.replace(b"Ada Alder", b""),
        "is damaged": good.replace(b'"tournament.seat"', b'"tournament.sofa"'),
        "not an event": b"[]",
    }
    for reason, content in bad.items():
        answer = mirror.offer(event, content)
        assert (answer.status_code, reason in answer.json()["reason"]) == (422, True), reason
    assert "gzip" in mirror.post("deliver", zipped(good)[:-9], serial=9, after=1).json()["reason"]
    assert mirror.post("deliver", zipped(good), serial="x", after=1).status_code == 400
    monkeypatch.setattr(limits, "ARCHIVE_FILE", limits.MB)
    large = gzip.compress(b" " * 2 * limits.MB)
    assert "limit of 1 MB" in mirror.post("deliver", large, serial=9, after=1).json()["reason"]
    assert stored(mirror.event) == before
    assert mirror.standing.serial == 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="fills SQLite's file")
def test_a_full_disk_on_the_server_is_told_and_loses_nothing(
    transactional_db, make_event, mirror, monkeypatch
):
    def ask(key, action, values=None, body=b"", patience=0):
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute(f"PRAGMA max_page_count = {pages}")  # never under the present size
            answer = mirror.post(action, body, **values or {})
            cursor.execute("PRAGMA max_page_count = 1000000")
        if answer.status_code != 200:
            raise _trouble(key.address, answer.status_code, answer.content)
        return answer.content

    monkeypatch.setattr(Key, "ask", ask)
    monkeypatch.setattr(background, "start", lambda *_: None)
    event, before, pages = make_event(played(40, 4)), stored(mirror.event), 1
    key = Key("https://example.org/e/mirror/", mirror.token)
    publishing.set_destination(event, key.place, key.text, key.address, "en")
    assert outgoing.catch_up(event).again
    assert str(outgoing.trouble_of(event.space.destination)) == "The disk of example.org is full."
    with pytest.raises(Refusal, match=r"disk of example\.org is full"):
        handing.hand_back(event, COMMAND_LINE)
    assert (stored(mirror.event), mirror.standing.serial) == (before, 0)
    assert mirror.event.space.read_only

    enter(event)
    pages = 1_000_000
    publishing.publish_now(event)
    outgoing.catch_up(event)
    here, there = (Client().get(f"/e/{slug}/standings.csv").text for slug in (event.slug, "mirror"))
    assert here == there


def test_a_key_is_shown_once_and_wrong_ones_are_throttled(desk, mirror):
    page = desk.post("/reserve/", {"name": "Birch Open"})
    token = re.search(r"http://testserver/e/birch-open/#key=([\w-]+)", page.text)[1]
    assert "no-store" in page["Cache-Control"]
    assert token not in desk.get("/e/birch-open/handing/").text
    assert token not in str([*DeliveryKey.objects.values(), *Change.objects.values()])
    assert re.search("Coming up.*Birch Open", text_of(Client().get("/")))
    assert "already" in text_of(desk.post("/reserve/", {"name": "X", "slug": "birch-open"}))
    right, mirror.token = mirror.token, token  # which is another event's
    assert [mirror.post("standing").status_code for _ in range(21)] == [401] * 20 + [429]
    mirror.token = right
    assert mirror.post("standing").json()["stage"] == "reserved"


def test_a_stale_tab_neither_replaces_nor_withdraws_a_key(desk, mirror):
    replacing, withdrawing, _delete = forms_of(desk.get("/e/mirror/handing/"))[:3]
    assert "#key=" in desk.post(replacing.action, replacing.values).text
    key = DeliveryKey.objects.values().get()
    desk.post(replacing.action, replacing.values)
    desk.post(withdrawing.action, withdrawing.values)
    assert DeliveryKey.objects.values().get() == key
    assert mirror.post("standing").status_code == 401


def test_a_read_only_event_offers_nothing_that_would_be_refused(director, desk):
    world = site.build(director)
    event, phone = world.event, Client()
    delivery_keys.make_key(event, COMMAND_LINE)
    receiving.hand_out(DeliveryKey.objects.get(), "a laptop")
    phone.get(f"/e/{event.slug}/me/{world.token}/")
    own = re.compile(rf"/e/{event.slug}/(?!join/)")
    harmless = "logout|handing/|delete/|export/|backups/(new/)?$|publishing/|stream/|copy/"
    for _name, address in world.addresses:
        page = desk.get(address, follow=True) if own.match(address) else None
        if page and page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            offered = [form.action for form in forms_of(page) if form.buttons]
            assert [action for action in offered if not re.search(harmless, action)] == []
    assert "Another computer is in charge" in text_of(
        desk.get(f"/e/{event.slug}/desk/", follow=True)
    )
    menu = re.search(
        r'<nav class="menu".*?</nav>', desk.get(f"/e/{event.slug}/handing/").text, re.S
    )
    for address in set(re.findall(r'href="([^"]+)"', menu[0])):
        assert desk.get(address).status_code == 200, address
    assert desk.get(f"/e/{event.slug}/d/1/prizes/ceremony/").status_code == 200
    assert not re.search("/report/|/judge/|/here/", phone.get(event.get_absolute_url()).text)
    for path in ("report/", "here/", "judge/"):
        assert phone.get(event.get_absolute_url() + path).status_code == 422


def test_withdrawing_the_key_lets_the_director_go_on(make_event, desk, mirror):
    division = with_rounds(field(4), [(1, 2), (3, 4)])
    event = make_event(division)
    enter(event, 0, Result(400, 300, words=(NotableWord(False, "QI", 22),)))
    mirror.follow(event)
    form = forms_of(desk.get("/e/mirror/handing/"))[1]
    desk.post(form.action, form.values)
    enter(mirror.event, 1)
    assert not Space.objects.filter(read_only=True).exists()
    assert "verdict" not in str(stored(mirror.event))
    assert mirror.offer(event).status_code == 409
    assert mirror.standing.stage == "withdrawn"


def test_an_event_that_is_shown_again_is_still_its_owners_and_read_only(
    make_event, mirror, director
):
    event = make_event(played(4, 1))
    mirror.follow(event)
    mirror.post("hide", **deliveries.label_for(event, mirror.standing))
    assert not mirror.event.space.public
    mirror.follow(event)
    space = mirror.event.space
    assert (space.public, space.read_only, space.owner) == (True, True, director)


def test_a_notice_runs_out_on_a_read_only_event(make_event, mirror):
    event = make_event(played(4, 1))
    post_notice(event, COMMAND_LINE, "Lunch is upstairs")
    mirror.follow(event)
    mirror.event.notices.update(posted=F("posted") - NOTICE_LIFE)
    take_down_old(mirror.event)
    assert not mirror.event.notices.exists()


def test_an_event_that_was_taken_down_stays_down_when_it_is_handed_back(make_event, mirror):
    event = make_event(played(4, 1))
    mirror.follow(event)
    mirror.post("hide", **deliveries.label_for(event, mirror.standing))
    label = deliveries.label_for(event, mirror.standing)
    assert mirror.post("return", zipped(dump_event(event)), **label).status_code == 200
    assert (mirror.event.space.public, mirror.event.space.read_only) == (False, False)
