import json
from base64 import b64encode
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template import Context, Template

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from tests.made_up import field
from tests.pages import forms_of, text_of
from tests.pictures import colours, opened, upload
from tests.tournament.views.test_merge import ADA, doubled, undo_last
from tests.tournament.views.test_mishaps import mend
from tournament.core.snapshot import Snapshot
from tournament.history import search
from tournament.models import Event
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up, restore
from tournament.services.club import start_next_night
from tournament.storage.pictures import logo_url, photo_urls
from tournament.tasks.photos import UPLOADS

ABOUT, PHOTOS = "/e/maple-open/settings/about/", "/e/maple-open/players/photos/"


@pytest.fixture
def event(make_event):
    return make_event(field(4), Snapshot("B"))


def page_of(event, number=1):
    return f"/e/{event.slug}/players/{event.entries.get(number=number).pk}/edit/"


def form_on(page, having="picture-shown"):
    return next(form for form in forms_of(page) if having in form.values)


def send(desk, form, colour=None, **typed):
    return desk.post(
        form.action, form.values | typed | ({"picture-file": upload(colour)} if colour else {})
    )


def give(desk, address, colour=None, **typed):
    return send(desk, form_on(desk.get(address)), colour, **typed)


def fresh(event):
    return Event.objects.select_related("space").get(pk=event.pk)


@pytest.mark.parametrize("owner", ["Ada Alder", None])
def test_a_picture_is_added_replaced_and_removed_and_each_is_undone(desk, event, owner):
    address = page_of(event) if owner else ABOUT
    for colour in "red", "blue":
        give(desk, address, colour)
        assert colours(event) == {owner: colour}
    give(desk, address)
    assert colours(event) == {owner: "blue"}
    give(desk, address, **{"picture-remove": "on"})
    assert colours(event) == {}
    history, thing = desk.get("/e/maple-open/history/"), "photo" if owner else "logo"
    assert f"{owner or 'Maple Open'} Was A {thing} Now Another {thing}" in text_of(history)
    assert "UklGR" not in history.text
    assert "iVBOR" not in history.text
    for number, left in (4, {owner: "blue"}), (3, {owner: "red"}), (2, {}):
        desk.post(f"/e/maple-open/history/{number}/undo/")
        assert colours(event) == left


def test_the_history_tells_a_photo_beside_a_change_of_schedule(desk, event):
    give(desk, page_of(event), "red")
    desk.post("/e/maple-open/d/1/plan/", {"stage": "", "stage-first": 2, "stage-system": "random"})
    told = text_of(desk.get("/e/maple-open/history/"))
    assert "From round 2: Random" in told
    assert "Ada Alder Now A photo" in told


def test_a_picture_is_served_for_keeping_at_an_address_of_its_own(client, desk, event):
    give(desk, ABOUT, "red")
    give(desk, page_of(event), "red")
    [first], logo = photo_urls(fresh(event)).values(), logo_url(fresh(event))
    for address, kind in (first, "image/webp"), (logo, "image/png"):
        answer = client.get(address)
        assert answer["Content-Type"] == opened(answer.content).get_format_mimetype() == kind
        assert answer["Cache-Control"] == "private, max-age=31536000, immutable"
        assert answer["X-Content-Type-Options"] == "nosniff"
    told = client.get("/api/v1/events/maple-open").json()
    assert (told["logo"], told["photos"]) == (logo, [{"division": 1, "number": 1, "path": first}])
    give(desk, page_of(event), "blue")
    assert first not in photo_urls(fresh(event)).values()
    assert client.get(first).status_code == 404


def test_a_private_picture_is_not_served_to_strangers_by_any_address(client, desk, make_event):
    private, _public = make_event(field(2), public=False), make_event(field(2), name="Oak")
    give(desk, ABOUT, "red")
    address = logo_url(fresh(private))
    assert (desk.get(address).status_code, client.get(address).status_code) == (200, 302)
    assert client.get(address.replace("maple-open", "oak")).status_code == 404


def test_the_tags_cost_one_query_for_a_revision(desk, event, django_assert_num_queries):
    give(desk, page_of(event), "red")
    people = list(event.people.values_list("identity", flat=True))
    context = Context({"event": fresh(event), "people": people})
    tags = "{% load pictures %}{% logo event %}{% for p in people %}{% photo event p %}{% endfor %}"
    with django_assert_num_queries(1):
        assert Template(tags).render(context).count("<img") == 1


def test_a_file_that_is_no_picture_is_refused_and_what_was_typed_stays(desk, event):
    sent = {"picture-file": SimpleUploadedFile("me.pdf", b"%PDF-1.4"), "team": "Oak School"}
    page = give(desk, page_of(event), **sent)
    assert "me.pdf is a PDF" in text_of(page)
    assert form_on(page).values["team"] == ["Oak School"]
    assert event.space.changes.count() == 1


def test_a_photo_outlasts_the_question_who_a_new_player_is(desk, event):
    asked = give(desk, "/e/maple-open/d/1/new-player/", "red", name="Ada Adler")
    form = form_on(asked)
    another = [each["value"] for each in form.controls if each["name"] == "who"][-1]
    assert "Choose the file again" in text_of(send(desk, form, **{"picture-held": "AAAA"}))
    send(desk, form, who=another)
    assert colours(event) == {"Ada Adler": "red"}


def test_a_tab_left_open_replaces_no_photo_that_it_did_not_show(desk, event):
    old = desk.get(page_of(event))
    give(desk, page_of(event), "red")
    removal = next(form for form in forms_of(old) if form.action.endswith("/remove/"))
    desk.post(removal.action, removal.values)
    told = send(desk, form_on(old), "blue", team="Oak")
    assert "a picture that this page did not show" in text_of(told)
    assert (colours(event), event.entries.get(number=1).team) == ({"Ada Alder": "red"}, "")
    send(desk, form_on(told))
    assert (colours(event), event.entries.get(number=1).team) == ({"Ada Alder": "blue"}, "Oak")


def test_many_photos_are_one_change_and_each_unused_file_is_explained(desk, event, finish_job):
    give(desk, page_of(event, 2), "red")
    form = form_on(desk.get(PHOTOS), "shown")
    give(desk, page_of(event, 3), "red")
    names = "ada_alder.jpg", "Birch, Bram.jpg", "Cleo Cedar.jpg", "IMG_1.jpg"
    files = [SimpleUploadedFile("Dov Dunlin.jpg", b""), *(upload("blue", name) for name in names)]
    desk.post(PHOTOS, form.values | {"uploads": files})
    job = finish_job()
    assert job.messages == [
        "1 photo was added.",
        "1 photo was replaced.",
        "3 files were not used:",
        "Dov Dunlin.jpg is empty. Save or download it again.",
        "Cleo Cedar.jpg: Cleo Cedar was just given another. Send it again to replace it.",
        "IMG_1.jpg names no player.",
    ]
    assert colours(event) == {"Ada Alder": "blue", "Bram Birch": "blue", "Cleo Cedar": "red"}
    assert not UPLOADS.path(job.arguments["upload"]).exists()
    assert "With no photo 1 Dov Dunlin" in text_of(desk.get(PHOTOS))
    assert (search(event, "Ada Alder"), search(event, "Dov"), search(event, "UklGR")) == (
        [4],
        [],
        [],
    )
    undo_last(event)
    assert colours(event) == {"Bram Birch": "red", "Cleo Cedar": "red"}


def test_a_photo_follows_a_move_and_comes_back_with_a_removed_player(desk, event):
    give(desk, page_of(event), "red")
    mend(desk, "move", player=1, target=2)
    moved = event.entries.get(division__position=2)
    assert colours(event) == {"Ada Alder": "red"}
    desk.post(f"/e/maple-open/players/{moved.pk}/remove/")
    assert colours(event) == {}
    undo_last(event)
    assert colours(event) == {"Ada Alder": "red"}


@pytest.mark.parametrize(("own", "stays"), [(None, "blue"), ("red", "red")])
def test_a_merge_keeps_their_own_photo_or_else_the_doubles(desk, make_event, own, stays):
    event = make_event(doubled())
    give(desk, page_of(event, 1), own)
    give(desk, page_of(event, 3), "blue")
    before = colours(event)
    now = "The photo of Ada Alder" if own else "It passes to Ada Alder"
    preview = mend(desk, "merge", player=3, into=ADA.person)
    assert "Was The photo of Ada Adler" in preview
    assert f"Now {now}" in preview
    assert colours(event) == {"Ada Alder": stays}
    undo_last(event)
    assert colours(event) == before


def test_pictures_go_into_backups_archives_and_the_next_night(desk, director, make_event):
    event, both = make_event(field(2), club=True), {None: "red", "Ada Alder": "blue"}
    give(desk, ABOUT, "red")
    give(desk, page_of(event), "blue")
    assert colours(import_archive(dump_event(event), COMMAND_LINE, director).event) == both
    assert colours(start_next_night(event, COMMAND_LINE, "Next", date(2031, 1, 8))) == both
    backup = back_up(event, "manual")
    give(desk, page_of(event), "green")
    restore(event, COMMAND_LINE, backup.path.name)
    assert colours(event) == both


@pytest.mark.parametrize("where", ["tables", "history"])
def test_an_archive_whose_picture_is_none_is_refused(desk, director, event, where):
    give(desk, ABOUT, "red")
    archive = json.loads(dump_event(event))
    rows = {
        "tables": archive["tables"]["tournament.picture"],
        "history": archive["history"][-1]["rows"][-1],
    }
    rows[where][-1]["content"] = b64encode(b"<script>alert(1)</script>").decode()
    with pytest.raises(Refusal, match=r"damaged.*Picture\.content"):
        import_archive(json.dumps(archive).encode(), COMMAND_LINE, director)
    assert Event.objects.count() == 1
