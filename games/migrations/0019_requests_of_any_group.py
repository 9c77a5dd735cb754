from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0018_standings")]

    operations = [
        migrations.DeleteModel("PlaceRequest"),
        migrations.CreateModel(
            "PlaceRequest",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        max_length=32, db_index=True, help_text="As its events name it"
                    ),
                ),
                (
                    "place_id",
                    models.PositiveBigIntegerField(help_text="A row of the group's own kind"),
                ),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)),
                ("expires_at", models.DateTimeField()),
                ("is_refused", models.BooleanField(default=False)),
            ],
        ),
    ]
