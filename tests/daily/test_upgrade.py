"""Daily games stored by 0.2 keep their day, their mark as practice and the bots' answers."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.daily.models import DailyDeal
from games.engine.cards import DECK
from games.models import Game
from games.tables.kinds import kind_of
from tests.support.games import new_user

RELEASED = ("games", "0009_removals_and_unshared_games")


@pytest.fixture
def old_model(transactional_db):
    executor = MigrationExecutor(connection)
    executor.migrate([RELEASED])
    yield lambda name: executor.loader.project_state(RELEASED).apps.get_model("games", name)
    call_command("migrate", verbosity=0)


@pytest.mark.parametrize("zone", [UTC, ZoneInfo("Asia/Shanghai")])
def test_the_upgrade_finds_when_each_day_ended(old_model, zone):
    day = timezone.localdate() - timedelta(3)
    dawn = datetime.combine(day, time(5), zone)
    deal = old_model("DailyDeal").objects.create(day=day, number=1, deck=" ".join(DECK), landlord=0)
    for begun_at in (dawn, dawn + timedelta(1)):
        game = old_model("Game").objects.create(
            kind="daily", subject=f"{day} 1", base=10, started_at=begun_at
        )
        for ply, cards in enumerate(["3s 3h", "8s 8h"]):
            game.actions.create(ply=ply + 1, seat=ply, verb="lay", value=cards)
        old_model("DailyTry").objects.create(
            user_id=new_user().pk,
            deal_id=deal.pk,
            seat_id=game.seats.create(index=0).pk,
            counts=begun_at == dawn,
        )
    call_command("migrate", verbosity=0)
    shared = DailyDeal.objects.get().shared
    assert shared.opens_at == datetime.combine(day + timedelta(1), time(), zone)
    assert list(shared.answers.values_list("earlier_plays", "play")) == [("33", "88")]
    titles = [kind_of(game).screen.title(game) for game in Game.objects.order_by("pk")]
    assert titles == ["每日五局 1/5", "练习 1/5"]
