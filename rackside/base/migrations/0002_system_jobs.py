import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="job",
            name="content",
        ),
        migrations.AddField(
            model_name="job",
            name="due",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="job",
            name="seen",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="job",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
