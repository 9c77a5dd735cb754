import pytest


@pytest.fixture(autouse=True)
def no_pauses(settings):
    settings.PAUSE_SCALE = 0
