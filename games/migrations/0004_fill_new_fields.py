"""Apart from the changes of schema, which PostgreSQL won't mix with these in one transaction."""

from string import digits
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.utils.crypto import get_random_string

SETTINGS = {"sound": True, "pace": "real", "counter": True, "auto_pass": False}


def move_settings_to_players(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    users = apps.get_model("accounts", "User").objects.exclude(**SETTINGS)
    for settings in users.values("pk", *SETTINGS):
        players.update_or_create(user_id=settings.pop("pk"), defaults=settings)


def note_forfeits(apps: Any, schema_editor: Any) -> None:
    leaves = apps.get_model("games", "Action").objects.filter(verb="leave")
    games = apps.get_model("games", "Game").objects.filter(pk__in=leaves.values("game"))
    games.update(forfeit=Subquery(leaves.filter(game=OuterRef("pk")).values("seat")))


def update_rooms(apps: Any, schema_editor: Any) -> None:
    """A room's old code becomes its link's name, so that links which were sent still work."""
    codes: set[str] = set()
    for room in apps.get_model("games", "Room").objects.all():
        room.slug = room.code
        while len(room.code) < 8 or room.code in codes:
            room.code = get_random_string(8, digits)
        codes.add(room.code)
        room.save()
        if host := room.members.order_by("pk").first():
            room.members.filter(pk=host.pk).update(is_host=True)
        if room.games.exists():
            match = room.matches.create(length=0)
            room.games.update(match=match, pace=room.pace, clock=room.clock)
    for index in range(3):
        portrait = f"person-{index}"
        apps.get_model("games", "Member").objects.filter(index=index).update(portrait=portrait)
        seats = apps.get_model("games", "Seat").objects.filter(index=index).exclude(nickname="")
        seats.update(portrait=portrait)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_house_rules_clocks_and_matches")]

    operations = [
        migrations.RunPython(move_settings_to_players),
        migrations.RunPython(note_forfeits),
        migrations.RunPython(update_rooms),
    ]
