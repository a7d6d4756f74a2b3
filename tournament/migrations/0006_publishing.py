import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import rackside.base.plain.values
import tournament.models


def give_uids(apps: Apps, _editor: object) -> None:
    """A new column's default is worked out once, for all the rows."""
    apps.get_model("tournament", "Event").objects.update(uid=models.F("id"))


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0003_read_only_spaces"),
        ("tournament", "0005_timetable_notices_and_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="division",
            name="playoff_size",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="initials",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="uid",
            field=models.CharField(default=rackside.base.plain.values.new_id, max_length=16),
        ),
        migrations.CreateModel(
            name="DeliveryKey",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=rackside.base.plain.values.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("hashed", models.CharField(max_length=64, unique=True)),
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("heard_at", models.DateTimeField(null=True)),
                ("stage", models.CharField(max_length=10)),
                ("taker", models.CharField(blank=True, max_length=64)),
                ("mark", models.CharField(blank=True, max_length=40)),
                ("played", models.DateTimeField(null=True)),
                (
                    "space",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="delivery_key",
                        to="base.space",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=rackside.base.plain.values.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("place", models.JSONField()),
                ("public_address", models.CharField(blank=True, max_length=300)),
                ("language", models.CharField(max_length=10)),
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("sent", models.CharField(blank=True, max_length=16)),
                ("sent_at", models.DateTimeField(null=True)),
                ("trouble", models.JSONField(null=True)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("untested", "Untested"),
                            ("on", "On"),
                            ("stopped", "Stopped"),
                            ("closing", "Closing"),
                            ("down", "Down"),
                        ],
                        default="on",
                        max_length=10,
                    ),
                ),
                ("next_at", models.DateTimeField(null=True)),
                ("milestone", models.CharField(blank=True, max_length=16)),
                ("builds", models.JSONField(default=list)),
                ("own_workflow", models.BooleanField(default=False)),
                (
                    "space",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="destination",
                        to="base.space",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StreamLink",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=rackside.base.plain.values.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("token", models.CharField(default=tournament.models.new_token, max_length=64)),
                (
                    "space",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stream_link",
                        to="base.space",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(give_uids, migrations.RunPython.noop),
    ]
