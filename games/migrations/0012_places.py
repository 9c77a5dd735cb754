"""A row of a scoreboard was a nickname. It becomes a place, with the same results in it."""

from typing import Any

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from accounts.names import name_key

PORTRAITS = [
    ("person-0", "Young man"),
    ("person-1", "Young woman"),
    ("person-2", "Uncle"),
    ("aunt", "Aunt"),
    ("grandpa", "Grandpa"),
    ("grandma", "Grandma"),
    ("boy", "Boy"),
    ("girl", "Girl"),
]


def make_places(apps: Any, schema_editor: Any) -> None:
    """Give every row of every stored scoreboard a place, and every member theirs."""
    for room in apps.get_model("games", "Room").objects.iterator():
        members = list(room.members.all())
        places: dict[str, Any] = {}
        for match in room.matches.order_by("pk"):
            seats = apps.get_model("games", "Seat").objects.filter(game__match=match)
            places = places_of_match(
                room, seats.select_related("game").order_by("game", "index"), members
            )
        for member in members:
            place = places.pop(name_key(member.nickname), None)
            place = place or room.places.model(room=room, portrait=member.portrait)
            place.user_id, place.nickname = member.user_id, member.nickname
            place.entered_at = django.utils.timezone.now()
            place.save()
            member.place = place
            member.save()
    # PostgreSQL alters no table while checks of its foreign keys are pending.
    schema_editor.connection.check_constraints()


def places_of_match(room: Any, seats: Any, members: list[Any]) -> dict[str, Any]:
    """Group a match's seats as its scoreboard did, by each user's latest name, and return them."""
    counted = [seat for seat in seats if seat.user_id and seat.game.landlord is not None]
    names = {one.user_id: one.nickname for one in (*counted, *members)}
    places: dict[str, Any] = {}
    for seat in seats:
        if seat.bot and not (seat.user_id or seat.nickname):
            continue
        name = names.get(seat.user_id) or seat.nickname
        new = room.places.model(room=room, nickname=name, portrait=seat.portrait or "person-0")
        place = places.setdefault(name_key(name), new)
        place.user_id, place.entered_at = seat.user_id or place.user_id, seat.game.started_at
        place.save()
        seat.place = place
        seat.save(update_fields=["place"])
    return places


def primary_key() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def moment(help_text: str) -> Any:
    return models.DateTimeField(default=django.utils.timezone.now, help_text=help_text)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_fill_daily_answers_and_zones"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField("game", "was_shared"),
        migrations.CreateModel(
            "Place",
            [
                ("id", primary_key()),
                ("room", models.ForeignKey("games.room", models.CASCADE, related_name="places")),
                (
                    "user",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="places"
                    ),
                ),
                (
                    "nickname",
                    models.CharField(max_length=20, blank=True, help_text="The latest used"),
                ),
                (
                    "portrait",
                    models.CharField(max_length=12, choices=PORTRAITS, default="person-0"),
                ),
                ("entered_at", moment("The latest time")),
            ],
        ),
        migrations.CreateModel(
            "PlaceRequest",
            [
                ("id", primary_key()),
                (
                    "place",
                    models.ForeignKey("games.place", models.CASCADE, related_name="requests"),
                ),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)),
                ("at", moment("When it was made, or refused")),
                ("is_refused", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            "seat",
            "place",
            models.ForeignKey(
                "games.place",
                models.PROTECT,
                null=True,
                related_name="seats",
                help_text="At a friends' table",
            ),
        ),
        migrations.AddField(
            "member",
            "place",
            models.OneToOneField("games.place", models.CASCADE, null=True, related_name="member"),
        ),
        migrations.RunPython(make_places, migrations.RunPython.noop),
        migrations.AlterField(
            "member",
            "place",
            models.OneToOneField("games.place", models.CASCADE, related_name="member"),
        ),
        migrations.AlterField("member", "ready_at", moment("When their wait began")),
    ]
