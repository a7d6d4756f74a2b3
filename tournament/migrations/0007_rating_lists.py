import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rackside.base.plain.values


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0006_publishing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingList",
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
                ("count", models.PositiveIntegerField()),
                ("loaded", models.DateTimeField(default=django.utils.timezone.now)),
                ("people", models.TextField()),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_lists",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
