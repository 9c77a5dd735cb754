import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_places"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="held_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When a process last kept it up"
            ),
        ),
    ]
