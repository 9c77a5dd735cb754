import pytest
from django.db import connection

from tests.support.servers import Postgres
from tests.support.stored import SAMPLE, unpack_site


@pytest.fixture
def old_site(tmp_path):
    """The settings of a site on SQLite, with users and games."""
    if connection.vendor != "sqlite":
        pytest.skip("it makes no use of PostgreSQL")
    return unpack_site(SAMPLE / "sqlite.zip", tmp_path / "site")


@pytest.fixture
def postgres():
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL")
    with Postgres() as postgres:
        yield postgres
