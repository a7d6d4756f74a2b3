from django.apps.registry import Apps
from django.db import migrations, models


def keep_stations(apps: Apps, _editor: object) -> None:
    apps.get_model("tournament", "Event").objects.update(station_key=models.F("judge_key"))


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="out_from",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="left_out",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="clock_minutes",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="station_key",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="pairing",
            name="drawn",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="pairing",
            name="first_id",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="round",
            name="basis",
            field=models.TextField(blank=True),
        ),
        migrations.RunPython(keep_stations, migrations.RunPython.noop),
    ]
