"""Moves each daily deal's cards and answers into a shared deal, and points its games at that."""

from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations


def share(apps: Any, schema_editor: Any) -> None:
    answer, games = apps.get_model("games", "StoredAnswer"), apps.get_model("games", "Game").objects
    shared = {}
    for daily in apps.get_model("games", "DailyDeal").objects.all():
        midnight = datetime.combine(daily.day + timedelta(1), time(), ZoneInfo(daily.time_zone))
        # The zone was inferred, and a try that was practice must stay so.
        late = daily.tries.filter(counts=False).values_list("seat__game__started_at", flat=True)
        daily.shared = apps.get_model("games", "SharedDeal").objects.create(
            deck=daily.deck,
            first=daily.landlord,
            has_bidding=False,
            opens_at=min([midnight, *late]),
        )
        daily.save(update_fields=["shared"])
        answers = daily.answers.values("earlier_plays", "play")
        answer.objects.bulk_create(answer(deal=daily.shared, **one) for one in answers)
        shared[f"{daily.day} {daily.number}"] = daily.shared_id
    played = list(games.filter(kind="daily").only("subject"))
    for game in played:
        game.shared_deal_id, game.subject = shared[game.subject.removesuffix(" practice")], ""
    games.bulk_update(played, ["shared_deal", "subject"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_shared_deals")]
    operations = [migrations.RunPython(share, migrations.RunPython.noop)]
