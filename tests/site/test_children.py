"""A children's event shows no surname and no photo to a stranger, on any route."""

import re
from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from games.models import Record
from games.rules import Game
from games.rules.turns import Headers, Loss, Pass, Turn, Unreadable
from rackside.base.changes import COMMAND_LINE
from tests.made_up import FAMILY, field, played, with_rounds
from tests.pages import text_of, words
from tests.site import world as site
from tests.site.world import ROUTES, Who
from tournament.core.plan import KeepApartGroup, Plan
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Start
from tournament.core.words import NotableWord, Origin
from tournament.models import Event, Pairing, Picture
from tournament.services.backups import back_up, backups_of, restore
from tournament.services.club import start_next_night
from tournament.services.exports import FEED, Export, format_of
from tournament.services.notices import post_notice
from tournament.services.records import begin_record
from tournament.services.settings import update_event
from tournament.services.static_site import site_files
from tournament.storage.load import load
from tournament.storage.public import load_public

EVENT = "/e/maple-open/"
SURNAME = re.compile("|".join(FAMILY[:6]), re.IGNORECASE)
CROSS_TABLES = "31415926"
QUERIES = ("", "?by=surname", "?sort=name&round=1&turn=1")


def tick(event, initials=True):
    update_event(event, COMMAND_LINE, lambda _stored: {"initials": initials})
    return Event.objects.get(pk=event.pk)


def with_photos(event):
    content = b64encode(b"RIFF....WEBP").decode()
    return [event.pictures.create(person=one, content=content).pk for one in event.people.all()]


def given_away(page):
    """The surnames, photos and ids at cross-tables that it has."""
    text = page.content.decode(errors="ignore") + str(page.headers)
    marks = [CROSS_TABLES, *Picture.objects.exclude(person=None).values_list("pk", flat=True)]
    return {*SURNAME.findall(text), *(mark for mark in marks if mark in text)}


def open_to_strangers(world):
    """The manual has made-up players of its own."""
    return [
        address
        for name, address in world.addresses
        if ROUTES[name] <= Who.READER and not name.startswith(("manual", "logout"))
    ]


def finished(make_event):
    """With a prize of every kind, teams and words."""
    prizes = PrizeList(tuple(Prize(kind, cents=100) for kind in PrizeKind))
    made = played(6, 3, length=3, prize_list=prizes)
    made = made.with_players(
        *(
            replace(p, team="XY"[p.number % 2], member=f"XT{CROSS_TABLES}{p.number}")
            for p in made.players
        )
    )
    game = made.round(1).games[0]
    made = made.with_game(1, replace(game, words=(NotableWord(False, "QUIXOTIC", 131),)))
    return make_event(made, name="Elm Open", show_chances=True)


@pytest.mark.parametrize("club", [False, True], ids=["tournament", "club"])
def test_no_route_gives_a_stranger_or_a_player_a_surname_or_a_photo(director, make_event, club):
    world = site.build(director, club=club)
    addresses, stranger, player = open_to_strangers(world), Client(), Client()
    own = [a for a in addresses if f"/{world.event.slug}/" in a and "/report/" not in a]
    turns = Record.objects.get(space__parent=world.event.space).turns
    Record.objects.update(turns=[turn | {"note": "Alder smiles"} for turn in turns])
    if not club:
        over = finished(make_event)
        addresses += [address.replace(world.event.slug, over.slug) for address in own]
    for event in Event.objects.all():
        photos = with_photos(event)
        addresses.append(f"/e/{event.slug}/pictures/{photos[0]}/")
        update_event(event, COMMAND_LINE, lambda _stored: {"show_chances": True, "venue": "Hall"})
        post_notice(event, COMMAND_LINE, f"{event.people.first().name}, come to the desk")
    before = set().union(*(given_away(stranger.get(address)) for address in addresses))
    assert len(before) > 6, "the walk finds surnames and photos, and leaves them in the caches"

    for event in Event.objects.all():
        tick(event)
    for address in addresses:
        for query in QUERIES:
            assert not given_away(stranger.get(address + query, follow=True)), address + query
    for address in own + [address for address in addresses if "/report/" in address]:
        player.get(f"/e/{world.event.slug}/me/{world.token}/")
        assert not given_away(player.get(address, follow=True)), address


def test_a_published_site_follows_the_tick(director):
    event = site.build(director).event
    photos = with_photos(event)
    post_notice(event, COMMAND_LINE, f"{event.people.first().name}, come to the desk")

    def found(files):
        text = " ".join(f"{path} {content}" for path, content in files.items())
        return {*SURNAME.findall(text), *(pk for pk in photos if pk in text)}

    assert {"Alder", photos[0]} <= found(site_files(tick(event, initials=False)))
    assert not found(site_files(tick(event)))


def test_the_staff_keep_whole_names_and_photos(director, desk):
    world = site.build(director)
    with_photos(world.event)
    own = [a for name, a in world.addresses if ROUTES[name] in (Who.SCOREKEEPER, Who.DIRECTOR)]
    own.append(f"/e/{world.event.slug}/d/1/chances/")
    before = {address: given_away(desk.get(address)) for address in own}
    event = tick(world.event)
    for address in filter(before.get, own):
        assert given_away(desk.get(address)) >= before[address], address
    for kind in (FEED, format_of(".csv")):
        assert b"Alder" in kind.write(Export(event)).content


def test_the_tick_and_its_undoing_show_at_once(make_event, desk, client):
    event = make_event(played(4, 1))
    photo = f"{EVENT}pictures/{with_photos(event)[0]}/"
    assert "Ada Alder" in client.get(EVENT + "standings/").text
    seen = re.search(r'name="seen" value="([^"]*)"', desk.get(EVENT + "settings/").text)[1]
    form = {"name": event.name, "public": "on", "round_minutes": 55, "initials": "on"}
    desk.post(EVENT + "settings/", form | {"seen": seen.replace("&quot;", '"')})

    assert "Ada A." in text_of(client.get(EVENT + "standings/"))
    assert "Ada A." not in text_of(client.get(EVENT + "standings/?q=alder"))
    assert (
        "By surname" not in client.get(EVENT + "pairings/").text + client.get(EVENT + "who/").text
    )
    assert "By surname" in desk.get(EVENT + "desk/pairings/").text
    assert (client.get(photo).status_code, desk.get(photo).status_code) == (404, 200)
    assert "The public sees a first name and an initial" in desk.get(EVENT + "history/").text

    desk.post(f"{EVENT}history/{event.space.changes.latest('number').number}/undo/")
    assert "Ada Alder" in client.get(EVENT + "standings/").text
    assert client.get(photo).status_code == 200


def test_restoring_an_older_backup_leaves_the_tick_on(make_event, client):
    event = make_event(played(4, 1))
    back_up(event, "manual")
    restore(tick(event), COMMAND_LINE, backups_of(event)[0].path.name)
    assert not given_away(client.get(EVENT + "standings/"))


def test_children_of_two_divisions_are_told_apart_in_the_picker(make_event, client):
    a, b = field(2), field(2, name="B")
    b = b.with_players(replace(b.players[0], name="Ada Ash", rating=900))
    make_event(a, replace(b, players=b.players[:1]), initials=True)
    page = text_of(client.get(EVENT + "who/"))
    assert all(name in page for name in ("Ada A. (2000)", "Ada A. (900)", "Bram B."))


def test_a_finished_game_loses_its_notes_and_headers(make_event, client, desk):
    made = with_rounds(field(2), [(1, 2)])
    event = make_event(made, initials=True)
    turns = Turn(0, Pass(), note="Alder sighs"), Turn(1, Unreadable(">Birch: ?", "Birch?"))
    headers = Headers("Alder v Birch", "org.example alder", note="At the Alders’")
    game = Game(("Alder", "Birch"), headers=headers).replay([*turns, Turn(1, Loss())])
    assert game.finished
    begin_record(event.divisions.get(), COMMAND_LINE, made.round(1).games[0].id, Start.A, game)
    pk = Pairing.objects.get().record_id
    pages = [f"/games/{pk}/{rest}" for rest in ("", "?turn=0", "?turn=1", "?turn=2", "game.gcg")]
    for address in (*pages, f"/api/v1/events/maple-open/games/{pk}"):
        page = client.get(address)
        assert "Ada A." in page.text
        assert not given_away(page), address
    assert "Alder sighs" in desk.get(f"/games/{pk}/racks.gcg").text
    assert b"Ada Alder" in zipped(event)
    tick(event, initials=False)
    assert "Alder sighs" in client.get(pages[2]).text


def zipped(event):
    with ZipFile(BytesIO(format_of(".gcg.zip").write(Export(event)).content)) as files:
        return files.read(files.namelist()[0])


def test_players_who_report_are_answered_with_short_names(make_event):
    made = with_rounds(field(2), [(1, 2)])
    event, game = make_event(made, initials=True, players_report=True), made.round(1).games[0]
    ada, bram = Client(), Client()
    slips = {}
    for phone, person in zip((ada, bram), event.people.order_by("name"), strict=True):
        phone.get(f"{EVENT}me/{person.token}/")
        slips[phone] = phone.get(f"{EVENT}report/{game.id}/").url.removesuffix("scores/")

    def send(phone, page, **data):
        address = slips[phone] + page
        answer = phone.post(address, data, follow=True, headers={"Referer": address})
        assert not given_away(answer), data
        return words(answer.text)

    scores = {"score_a": 400, "score_b": 300}
    assert "It is now Ada A. against Bram B." in send(ada, "scores/", **scores, version="old")
    assert "Ada A. says" in send(ada, "scores/", **scores, version=game.version)
    settled = send(bram, "scores/", **scores, version=game.version)
    assert "400 to 300 against Bram B. After round 1" in settled
    late = send(bram, "scores/", score_a=410, score_b=300, version=game.version)
    assert "already. Ada A. wins by 100: 400 to 300 against Bram B. If not" in late
    assert "Ada A." in send(bram, "words/")
    bram.get(EVENT + "who/")
    assert "This page was Bram B.’s" in send(bram, "scores/")
    assert event.space.changes.filter(summary__values__name="Ada Alder").exists()


def test_one_night_with_the_tick_shortens_the_whole_season(make_event, client):
    first = make_event(played(4, 1), club=True)
    tick(start_next_night(first, COMMAND_LINE, "Next", first.space.changes.first().at.date()))
    page = client.get(EVENT + "season/")
    assert "Ada A." in page.text
    assert not given_away(page)


@pytest.mark.parametrize("initials", [False, True])
def test_the_public_view_holds_nothing_private_and_shares_what_is_unchanged(make_event, initials):
    made = site.division(4, "A")
    tags = ("handicap", "5"), ("password", site.CONTACT), ("xtid", CROSS_TABLES)
    made = made.with_players(replace(made.players[0], tags=tags, spelling=site.CONTACT))
    claim = NotableWord(False, site.LOOKED_UP, 70, Origin.CLAIMED)
    made = made.with_game(1, replace(made.round(1).games[0], words=(claim,)))
    made = replace(made, plan=Plan(apart=(KeepApartGroup(site.CONTACT, (1, 2)),)))
    division = make_event(made, initials=initials).divisions.get()
    view, again = load_public(division), load_public(division)

    secrets = [*map(str, site.PRIVATE.values()), site.LOOKED_UP, f"table={site.DRAFT_TABLE}"]
    text = re.sub(r"(id|person)='\w+'", "", repr(view))
    assert all(secret in repr(load(division)) and secret not in text for secret in secrets)
    assert view.players[0].tags == (tags[:1] if initials else tags[::2])
    assert (view.players is again.players, view.rounds[0] is again.rounds[0]) == (True, True)
