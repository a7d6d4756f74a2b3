import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import rackside.base.plain.values


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("base", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ruling",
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
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("word_list", models.CharField(max_length=100)),
                ("words", models.JSONField()),
                ("acceptable", models.BooleanField()),
                (
                    "space",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="base.space",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WordList",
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
                ("name", models.CharField(max_length=100)),
                ("tiles", models.CharField(max_length=20)),
                ("count", models.PositiveIntegerField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("practice", models.BooleanField(default=False)),
                ("loaded", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "space",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="base.space"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
