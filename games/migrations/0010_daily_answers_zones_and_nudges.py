import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_removals_and_unshared_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailydeal",
            name="time_zone",
            field=models.CharField(
                default=django.utils.timezone.get_default_timezone_name,
                help_text="The site's, when the deal was picked",
                max_length=64,
            ),
        ),
        migrations.AddField(
            model_name="puzzleprogress",
            name="was_nudged",
            field=models.BooleanField(default=False, help_text="Before it was solved"),
        ),
        migrations.CreateModel(
            name="DailyAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "earlier_plays",
                    models.CharField(help_text="Rank strings, joined by commas", max_length=255),
                ),
                (
                    "play",
                    models.CharField(
                        blank=True, help_text="A rank string; empty is a pass", max_length=20
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="games.dailydeal",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("deal", "earlier_plays"), name="one_answer_a_position"
                    )
                ],
            },
        ),
    ]
