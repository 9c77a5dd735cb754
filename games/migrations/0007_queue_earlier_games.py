"""Earlier games are rated too, and the mistakes already found in them go into the book."""

from itertools import islice
from typing import Any

from django.db import migrations


def create(model: Any, rows: Any) -> None:
    while batch := list(islice(rows, 1000)):
        model.objects.bulk_create(batch)


def queue_games(apps: Any, schema_editor: Any) -> None:
    rated = apps.get_model("games", "RatedGame")
    seats = apps.get_model("games", "Seat").objects.filter(
        user__isnull=False, game__kind="scored", game__landlord__isnull=False, game__clumped=False
    )
    rows = seats.values_list("game", "user", "index", "game__landlord").iterator()
    create(rated, (rated(game_id=g, user_id=u, as_landlord=a == b) for g, u, a, b in rows))


def enter_mistakes(apps: Any, schema_editor: Any) -> None:
    entry = apps.get_model("games", "BookEntry")
    reviews = apps.get_model("games", "Review").objects
    mistakes = reviews.filter(is_mistake=True, seat__user__isnull=False)
    rows = mistakes.values_list("seat__user", "seat", "step").iterator()
    create(entry, (entry(user_id=user, seat_id=seat, step=step) for user, seat, step in rows))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_ratings_and_the_book")]
    operations = [
        migrations.RunPython(queue_games, migrations.RunPython.noop),
        migrations.RunPython(enter_mistakes, migrations.RunPython.noop),
    ]
