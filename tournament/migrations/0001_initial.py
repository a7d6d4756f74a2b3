import django.db.models.deletion
from django.db import migrations, models

import rackside.base.plain.values
import tournament.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("base", "0001_initial"),
        ("games", "0001_initial"),
        ("lexicon", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Division",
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
                ("position", models.PositiveSmallIntegerField()),
                ("length", models.PositiveSmallIntegerField(null=True)),
                ("caps", models.JSONField(default=list)),
                ("rating_system", models.CharField(max_length=100)),
                ("plan", models.JSONField(default=dict)),
                ("prize_list", models.JSONField(default=dict)),
                (
                    "word_list",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="divisions",
                        to="lexicon.wordlist",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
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
                ("number", models.PositiveIntegerField()),
                ("rating", models.IntegerField(default=0)),
                ("group", models.CharField(blank=True, max_length=100)),
                ("team", models.CharField(blank=True, max_length=100)),
                ("career_games", models.PositiveIntegerField(null=True)),
                ("checked_in", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                ("away", models.JSONField(default=list)),
                ("missed_score", models.IntegerField(null=True)),
                ("table", models.PositiveIntegerField(null=True)),
                ("tags", models.JSONField(default=list)),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournament.division",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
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
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=200)),
                ("first_day", models.DateField(blank=True, null=True)),
                ("last_day", models.DateField(blank=True, null=True)),
                ("rules", models.JSONField()),
                ("tags", models.JSONField(default=list)),
                ("club", models.BooleanField(default=False)),
                (
                    "season",
                    models.CharField(
                        db_index=True, default=rackside.base.plain.values.new_id, max_length=16
                    ),
                ),
                ("players_report", models.BooleanField(default=False)),
                ("players_check_in", models.BooleanField(default=False)),
                ("show_chances", models.BooleanField(default=False)),
                ("judge_key", models.CharField(blank=True, max_length=64)),
                ("round_minutes", models.PositiveSmallIntegerField(default=55)),
                ("clock_started", models.DateTimeField(null=True)),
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
        migrations.AddField(
            model_name="division",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="divisions",
                to="tournament.event",
            ),
        ),
        migrations.CreateModel(
            name="Pairing",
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
                ("score_a", models.IntegerField(null=True)),
                ("score_b", models.IntegerField(null=True)),
                ("kind", models.CharField(max_length=10)),
                ("table", models.PositiveIntegerField(null=True)),
                ("assigned", models.CharField(max_length=10)),
                ("started", models.CharField(max_length=10)),
                ("source", models.CharField(max_length=10)),
                ("racks", models.JSONField(null=True)),
                ("reasons", models.JSONField(null=True)),
                (
                    "a",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournament.entry",
                    ),
                ),
                (
                    "b",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournament.entry",
                    ),
                ),
                (
                    "record",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.record",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Person",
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
                ("identity", models.CharField(max_length=16)),
                ("name", models.CharField(max_length=100)),
                ("member", models.CharField(blank=True, max_length=100)),
                ("contact", models.TextField(blank=True)),
                ("token", models.CharField(default=tournament.models.new_token, max_length=64)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="tournament.event",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="tournament.person",
            ),
        ),
        migrations.CreateModel(
            name="Report",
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
                ("version", models.CharField(max_length=16)),
                ("result", models.JSONField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournament.entry",
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournament.pairing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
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
                ("number", models.PositiveSmallIntegerField()),
                ("published", models.BooleanField(default=False)),
                ("system", models.CharField(blank=True, max_length=30)),
                ("notes", models.JSONField(default=list)),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="tournament.division",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="pairing",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairings",
                to="tournament.round",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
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
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournament.entry",
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournament.pairing",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournament.round",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="division",
            constraint=models.UniqueConstraint(
                fields=("event", "name"), name="one_division_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="division",
            constraint=models.UniqueConstraint(
                fields=("event", "position"), name="one_division_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(fields=("event", "identity"), name="one_person"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("division", "number"), name="one_entry_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("division", "person"), name="one_entry_a_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("pairing", "entry"), name="one_report_each"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("division", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(("a", models.F("b")), _negated=True),
                name="two_different_players",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("b__isnull", False), ("kind", "game"), ("score_a", None), ("score_b", None)
                    ),
                    models.Q(
                        ("b__isnull", False),
                        ("kind", "game"),
                        ("score_a__isnull", False),
                        ("score_b__isnull", False),
                    ),
                    models.Q(
                        models.Q(("kind", "game"), _negated=True),
                        ("b", None),
                        ("score_a__isnull", False),
                        ("score_b", None),
                    ),
                    _connector="OR",
                ),
                name="a_whole_result_or_none",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("round", "entry"), name="once_a_round"),
        ),
    ]
