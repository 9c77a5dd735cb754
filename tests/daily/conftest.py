from datetime import datetime

import pytest
from django.utils import timezone


@pytest.fixture
def set_clock(monkeypatch):
    """Set the time from ISO text, also for the models whose default is `timezone.now`."""

    def set_clock(text):
        class Clock(datetime):
            now = staticmethod(lambda tz: datetime.fromisoformat(text))

        monkeypatch.setattr(timezone, "datetime", Clock)

    return set_clock
