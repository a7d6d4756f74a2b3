from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="record",
            name="first_side",
            field=models.CharField(blank=True, max_length=1),
        ),
    ]
