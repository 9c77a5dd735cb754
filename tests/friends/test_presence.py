"""Who is online, as heartbeats say."""

import pytest
from django.core.cache import cache

from games.tables import presence
from games.tables.models import Presence

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def online(user, monkeypatch):
    monkeypatch.setattr(presence, "_heard", set())  # other tests have left theirs
    presence.mark_present(user.pk)
    presence.flush_heartbeats(1000, reloads=True)


def away_since():
    since = Presence.objects.get().away_since
    return since and since.timestamp()


def test_heartbeats_cost_no_query_until_someone_goes_or_returns(user, django_assert_num_queries):
    with django_assert_num_queries(0):
        for now in range(1001, 1100):
            if now % 4 == 0:
                presence.note_heartbeat(user.pk)
            presence.flush_heartbeats(now)
    presence.flush_heartbeats(1104)
    assert away_since() == 1096
    presence.note_heartbeat(user.pk)
    presence.flush_heartbeats(1200)
    assert away_since() is None


def test_a_heartbeat_in_another_process_counts(user, settings):
    settings.REDIS_URL = "shared"
    cache.set(f"heartbeat.{user.pk}", 1006)
    presence.flush_heartbeats(1010)
    assert away_since() is None
    presence.flush_heartbeats(1014)
    assert away_since() == 1006
