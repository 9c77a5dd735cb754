import pytest

from games import workers


@pytest.fixture(scope="package", autouse=True)
def coach_worker():
    yield
    workers.stop()
