"""Presence moves from a room's member to the person, and a removal to the place."""

from typing import Any

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def move_presence_and_removals(apps: Any, schema_editor: Any) -> None:
    """Copy each member's presence and each removal, and date every place's first arrival."""
    places = apps.get_model("games", "Place").objects
    for place in places.annotate(first_deal=models.Min("seats__game__started_at")):
        place.arrived_at = place.first_deal or place.entered_at
        place.save()
    for member in apps.get_model("games", "Member").objects.all():
        since = member.seen_at if member.is_away else None
        apps.get_model("games", "Presence").objects.create(user_id=member.user_id, away_since=since)
    for removal in apps.get_model("games", "Removal").objects.order_by("at"):
        own = places.filter(room=removal.room_id, user=removal.user_id).order_by("entered_at")
        new = places.model(room_id=removal.room_id, user_id=removal.user_id, entered_at=removal.at)
        if not own.exclude(member=None).exists():
            place = own.last() or new
            place.left_at, place.was_removed = removal.at, True
            place.save()
    # PostgreSQL alters no table while checks of its foreign keys are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0013_game_held_at")]

    operations = [
        migrations.CreateModel(
            "Presence",
            [
                (
                    "user",
                    models.OneToOneField(
                        settings.AUTH_USER_MODEL,
                        models.CASCADE,
                        primary_key=True,
                        serialize=False,
                        related_name="presence",
                    ),
                ),
                (
                    "away_since",
                    models.DateTimeField(null=True, db_index=True, help_text="The last heartbeat"),
                ),
            ],
        ),
        migrations.AddField(
            "place",
            "arrived_at",
            models.DateTimeField(default=django.utils.timezone.now, help_text="The first time"),
        ),
        migrations.AddField(
            "place",
            "left_at",
            models.DateTimeField(null=True, help_text="When last seen, or removed"),
        ),
        migrations.AddField(
            "place",
            "was_removed",
            models.BooleanField(default=False, help_text="By the host, at `left_at`"),
        ),
        migrations.RunPython(move_presence_and_removals, migrations.RunPython.noop),
        migrations.DeleteModel("Removal"),
        migrations.RemoveField("member", "is_away"),
        migrations.RemoveField("member", "seen_at"),
        migrations.AlterField(
            "member",
            "queued_at",
            models.DateTimeField(null=True, help_text="When a spectator asked for a seat"),
        ),
    ]
