"""A match's totals are kept as it goes, so those of stored matches are added up once."""

from collections import Counter
from typing import Any

from django.db import migrations, models


def add_up_matches(apps: Any, schema_editor: Any) -> None:
    """Store the totals and the standings of every match."""
    model = apps.get_model("games", "Standing")
    for match in apps.get_model("games", "Match").objects.iterator():
        standings: dict[int | None, Any] = {}
        deals = match.games.filter(landlord__isnull=False).order_by("pk")
        for game in deals.prefetch_related("seats"):
            match.deals_played += 1
            if game.multiplier > match.top_multiplier:
                match.top_multiplier = game.multiplier
                match.top_multiplier_deal = match.deals_played
            changes = Counter[int | None]()
            for seat in game.seats.all():
                changes[seat.place_id] += seat.change
                row = standings.setdefault(
                    seat.place_id, model(match=match, place_id=seat.place_id)
                )
                row.landlord_wins += seat.index == game.landlord and game.outcome == "landlord"
            for place_id, change in changes.items():
                row = standings[place_id]
                row.total += change
                row.played += 1
                row.wins += change > 0
                row.biggest_win = max(row.biggest_win, change)
        match.save()
        model.objects.bulk_create(standings.values())
    # PostgreSQL makes no index while checks of the table's foreign keys are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0017_drop_daily_decks")]

    operations = [
        migrations.AddField("match", "deals_played", models.PositiveIntegerField(default=0)),
        migrations.AddField("match", "top_multiplier", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "match",
            "top_multiplier_deal",
            models.PositiveIntegerField(default=0, help_text="Counted from 1"),
        ),
        migrations.CreateModel(
            "Standing",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey("games.match", models.CASCADE, related_name="standings"),
                ),
                (
                    "place",
                    models.ForeignKey(
                        "games.place", models.PROTECT, null=True, related_name="standings"
                    ),
                ),
                ("total", models.BigIntegerField(default=0)),
                ("played", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("landlord_wins", models.PositiveIntegerField(default=0)),
                ("biggest_win", models.BigIntegerField(default=0)),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.RunPython(add_up_matches, migrations.RunPython.noop),
    ]
