"""Earlier daily games get their deals' time zone, their mark as practice, and their answers."""

from datetime import UTC, timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Value
from django.db.models.functions import Concat, TruncDate
from django.utils import timezone

RANKS = "3456789TJQKA2BR"
DAYS_ON_OFFER = 15


def name_zone(apps: Any, schema_editor: Any) -> None:
    """Give the deals the old default, UTC, unless a try shows that the site had set its own."""
    counted = apps.get_model("games", "DailyTry").objects.filter(counts=True)
    dated = counted.annotate(begun_on=TruncDate("seat__game__started_at", tzinfo=UTC))
    if not dated.exclude(begun_on=F("deal__day")).exists():
        apps.get_model("games", "DailyDeal").objects.update(time_zone="UTC")


def mark_practice(apps: Any, schema_editor: Any) -> None:
    late = apps.get_model("games", "DailyTry").objects.filter(counts=False).values("seat__game")
    games = apps.get_model("games", "Game").objects.filter(pk__in=late)
    games.exclude(subject__endswith="practice").update(
        subject=Concat("subject", Value(" practice"))
    )


def store_answers(apps: Any, schema_editor: Any) -> None:
    """Store what the bots have answered on the days that are still offered."""
    answer, actions = apps.get_model("games", "DailyAnswer"), apps.get_model("games", "Action")
    since = timezone.localdate() - timedelta(DAYS_ON_OFFER)
    tries = apps.get_model("games", "DailyTry").objects.filter(deal__day__gte=since)
    for deal, game in list(tries.order_by("pk").values_list("deal", "seat__game")):
        turns = actions.objects.filter(game=game, verb="lay").order_by("ply")
        plays: list[str] = []
        answers = []
        for seat, cards in turns.values_list("seat", "value"):
            play = "".join(sorted((card[0] for card in cards.split()), key=RANKS.index))
            if seat:
                answers.append(answer(deal_id=deal, earlier_plays=",".join(plays), play=play))
            plays.append(play)
        answer.objects.bulk_create(answers, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_daily_answers_zones_and_nudges")]
    operations = [
        migrations.RunPython(name_zone, migrations.RunPython.noop),
        migrations.RunPython(mark_practice, migrations.RunPython.noop),
        migrations.RunPython(store_answers, migrations.RunPython.noop),
    ]
