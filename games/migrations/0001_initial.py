import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import rackside.base.plain.values


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("base", "0001_initial"),
        ("lexicon", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Record",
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
                ("title", models.CharField(blank=True, max_length=300)),
                ("players", models.JSONField()),
                ("profile", models.JSONField()),
                ("turns", models.JSONField(default=list)),
                ("recounted", models.BooleanField(default=False)),
                ("set_aside", models.JSONField(null=True)),
                ("begun", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "space",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="base.space"
                    ),
                ),
                (
                    "word_list",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="records",
                        to="lexicon.wordlist",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
