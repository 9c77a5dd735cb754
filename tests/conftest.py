from contextlib import ExitStack
from os import environ
from urllib.parse import urlsplit

import pytest
from django.core.cache import caches
from django.db import connection
from hypothesis import settings as hypothesis_settings

from .support.games import new_user, session_of, signed_in
from .support.servers import Server
from .support.sockets import Tab

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_limits(settings):
    settings.CACHES = dict.fromkeys(settings.CACHES, settings.CACHES["local"])
    caches["local"].clear()


@pytest.fixture
def user(db):
    return new_user("阿明")


@pytest.fixture
def me(user):
    return signed_in(user)


@pytest.fixture(scope="session")
def new_server(django_db_setup):
    """Makes real servers on the tests' own database."""
    database = f"sqlite:///{connection.settings_dict['NAME']}"
    if connection.vendor == "postgresql":
        name = connection.settings_dict["NAME"]
        database = urlsplit(environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return lambda **settings: Server(
        **{"DATABASE_URL": database, "DDZ_PAUSE_SCALE": 0.01} | settings
    )


@pytest.fixture(scope="session")
def shared_server(new_server):
    with new_server() as server:
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    seen = len(shared_server.log)
    yield shared_server
    shared_server.wait_until_idle()  # or a last move could land while the database is emptied
    assert "Traceback" not in shared_server.log[seen:]


@pytest.fixture
def open_tab(server):
    with ExitStack() as stack:

        def open_tab(table, user=None, *, on=server, session=None, origin=None):
            tab = Tab(on, table.game.slug, session or (user and session_of(user)), origin)
            stack.callback(tab.socket.close)
            return tab

        yield open_tab
