from django.db.models import ForeignObjectRel, JSONField

from rackside.base.models import Space
from tournament.archive.schema import _BY_FIELD
from tournament.storage.registry import NOT_TABLES, TABLES, Effect, effect_of

MODELS = [table.model for table in TABLES.values()]


def test_every_model_that_a_space_reaches_is_declared():
    reached = [Space]
    for model in reached:
        relations = model._meta.get_fields(include_hidden=True)
        found = {r.related_model for r in relations if isinstance(r, ForeignObjectRel)}
        reached += found - set(reached)
    assert set(reached) == {*MODELS, *NOT_TABLES}


def test_a_table_comes_after_those_that_it_points_at():
    for place, model in enumerate(MODELS):
        targets = {column.related_model for column in model._meta.concrete_fields}
        assert not targets & set(MODELS[place + 1 :]), model


def test_an_archive_knows_what_every_column_holds():
    for table in TABLES.values():
        for column in table.model._meta.concrete_fields:
            text = column.is_relation or column.get_internal_type().endswith(
                ("CharField", "SlugField", "TextField")
            )
            usual = type(column).__name__ in _BY_FIELD and not isinstance(column, JSONField)
            assert text or usual or column.name in table.types, column


def test_a_write_to_an_unknown_table_has_the_snapshot_read_again():
    assert effect_of("members.member") is Effect.REREAD
