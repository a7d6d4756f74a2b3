"""What a page says when its subject, or the visitor's role, is gone."""

import pytest

from rackside.base.models import Level, Role, User
from tests.made_up import played
from tests.pages import words
from tests.site.world import client_of


@pytest.mark.parametrize(
    ("path", "way_on"),
    [("d/9/plan/", "desk/"), ("d/1/round/7/", "desk/"), ("d/1/p/99/", ""), ("d/9/prizes/", "")],
)
def test_what_is_gone_from_an_event_leads_back_into_it(make_event, desk, path, way_on):
    make_event(played(4, 1))
    page = desk.get(f"/e/maple-open/{path}")
    assert page.status_code == 404
    assert "taken back by a restore" in words(page.text)
    assert f'<a class="button" href="/e/maple-open/{way_on}">' in page.text


def test_a_private_event_looks_to_a_stranger_like_one_that_is_not_there(make_event):
    make_event(played(4, 1), public=False)
    stranger = client_of(User.objects.create_user("stranger"))
    paths = ("maple-open/desk/", "maple-open/d/9/plan/", "birch-open/desk/")
    assert len({stranger.get(f"/e/{path}").text for path in paths}) == 1


def test_a_script_whose_role_is_gone_gets_words_and_a_way_on(make_event):
    event, keeper = make_event(played(4, 1)), User.objects.create_user("keeper")
    Role.objects.create(space=event.space, user=keeper, level=Level.READER)
    page = client_of(keeper).get("/e/maple-open/results/", headers={"X-Live": "1"})
    assert "has been taken away" in words(page.text)
    assert 'href="/e/maple-open/">Go to the event' in page.text
