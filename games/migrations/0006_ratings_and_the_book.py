import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_one_presence"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Story",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("chances", models.JSONField(help_text="The seat's, before each turn")),
                (
                    "points",
                    models.JSONField(
                        help_text="Each turn at which it had a choice, and what that gained"
                    ),
                ),
                (
                    "lost_from",
                    models.PositiveSmallIntegerField(help_text="Under perfect play", null=True),
                ),
                ("was_winnable", models.BooleanField(help_text="Just before that turn")),
            ],
        ),
        migrations.AddField(
            model_name="review",
            name="line",
            field=models.JSONField(
                help_text="From the advice on, once it has been asked for", null=True
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="options",
            field=models.JSONField(
                default=list, help_text="The best few choices, with their figures"
            ),
        ),
        migrations.CreateModel(
            name="BookEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveSmallIntegerField()),
                (
                    "why",
                    models.CharField(
                        blank=True, help_text="Blank until the coach confirms it", max_length=24
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="None once got right",
                        null=True,
                    ),
                ),
                ("misses", models.PositiveIntegerField(default=0)),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="book_entries",
                        to="games.seat",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("seat", "step"), name="one_entry_a_step")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatedGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("as_landlord", models.BooleanField()),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="None once it is rated",
                        null=True,
                    ),
                ),
                (
                    "points",
                    models.FloatField(default=0, help_text="Gained by the player's own card play"),
                ),
                (
                    "share",
                    models.FloatField(default=0, help_text="Of the game's choices, that they made"),
                ),
                (
                    "form",
                    models.FloatField(
                        default=0, help_text="The points, on the scale that the bots pin"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "game"], name="rated_in_order"),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["game"],
                        name="unrated",
                    ),
                ],
            },
        ),
    ]
