import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rackside.base.changes import COMMAND_LINE, Stale, change
from rackside.base.models import Space
from rackside.base.plain.i18n import phrase
from tests.made_up import field
from tournament.services.judge import shut_out_devices

SUMMARY = phrase("Wrote")


@pytest.fixture
def child(db):
    return Space.objects.create(parent=Space.objects.create())


def test_a_parent_is_locked_before_its_child(child):
    with CaptureQueriesContext(connection) as queries, change(child, COMMAND_LINE, SUMMARY):
        pass
    named = [pk for query in queries for pk in (child.pk, child.parent_id) if pk in query["sql"]]
    assert named == [child.parent_id, child.pk]


def test_a_change_joins_any_open_one_of_its_space(child):
    with (
        change(child.parent, COMMAND_LINE, SUMMARY) as outer,
        change(child, COMMAND_LINE, SUMMARY),
        change(child.parent, COMMAND_LINE, SUMMARY) as inner,
    ):
        assert inner is outer


def test_a_write_to_what_was_just_deleted_is_refused_in_words(child):
    Space.objects.filter(pk=child.pk).delete()
    with pytest.raises(Stale, match="just deleted"), change(child, COMMAND_LINE, SUMMARY):
        pass


def test_every_night_of_a_club_locks_the_season_in_the_same_order(make_event):
    nights = [make_event(field(2), club=True, season="autumn") for _ in range(3)]
    spaces = sorted(night.space_id for night in nights)
    for night in nights:
        with CaptureQueriesContext(connection) as queries:
            shut_out_devices(night, COMMAND_LINE)
        assert [pk for query in queries for pk in spaces if pk in query["sql"]][:3] == spaces
