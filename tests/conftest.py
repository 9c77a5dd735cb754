import re
from contextlib import ExitStack
from functools import cache
from os import environ
from pathlib import Path
from random import Random
from time import sleep
from urllib.parse import urlsplit

import pytest
from django.core.cache import caches
from django.db import connection
from hypothesis import settings as hypothesis_settings

from games import workers
from games.tables.clock import awaited_games
from games.tables.live.sweeper import SECONDS_A_SWEEP

from .support.flushing import giving_way
from .support.games import CHANCE, new_user, session_of, signed_in
from .support.seeded_site import seed_tickets_and_names
from .support.servers import SEEDED_MANAGE, Server
from .support.sockets import Tab

pytest_plugins = ["tests.support.browser_fixtures"]
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
hypothesis_settings.load_profile("seeded")

# `make quick` leaves out what is marked slow. These modules start processes, migrate or search.
SLOW_MODULES = re.compile(
    r"tests/(operations/|browser/test_engines|site/test_features|friends/test_home_network"
    r"|bots/test_(arena|compiling|training|fitting|graph)|coach/test_(blame|reasons|verdicts)"
    r"|daily/test_upgrade)"
)


@pytest.hookimpl(tryfirst=True)  # before `-m` picks by these marks
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if {"browser", "new_server"} & set(item.fixturenames) or SLOW_MODULES.match(item.nodeid):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def flushes_give_way():
    with pytest.MonkeyPatch.context() as patch:
        if connection.vendor == "postgresql":
            operations = type(connection.ops)
            patch.setattr(operations, "execute_sql_flush", giving_way(operations.execute_sql_flush))
        yield


@pytest.fixture(autouse=True)
def fresh_limits(settings):
    settings.CACHES = dict.fromkeys(settings.CACHES, settings.CACHES["local"])
    caches["local"].clear()


@pytest.fixture(autouse=True)
def seeded(request, monkeypatch):
    """Whatever is left to chance, in servers and browsers too, follows from the test's name."""
    CHANCE.seed(request.node.nodeid)
    Path(environ["DDZ_DATA_DIR"], "running_test").write_text(request.node.nodeid)
    seed_tickets_and_names(
        monkeypatch.setattr, cache(lambda use: Random(request.node.nodeid + use))
    )


@pytest.fixture(scope="module")
def own_workers():
    """For a module that asks this process's workers: they are up first, and stopped after."""
    for started in workers.start():
        started.result()
    yield
    workers.stop()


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

    def new_server(program=SEEDED_MANAGE, **settings):
        usual = {"DATABASE_URL": database, "DDZ_PAUSE_SCALE": 0.01, "SERVER_NAME": CHANCE.random()}
        return Server(program, **usual | settings)

    return new_server


@pytest.fixture(scope="session")
def shared_servers():
    """Holds the shared server, once a test has needed it."""
    return []


@pytest.fixture(scope="session")
def shared_server(new_server, shared_servers):
    with new_server(SERVER_NAME="shared") as server:
        shared_servers.append(server)
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    if shared_server.process.poll() == 0:  # stopped by `no_shared_server`
        shared_server.start()
    seen = len(shared_server.log)
    yield shared_server
    if awaited_games().update(outcome="abandoned"):  # every server's sweeper must let go of them
        sleep(2 * SECONDS_A_SWEEP)
    shared_server.wait_until_idle()  # or a last move could land while the database is emptied
    assert "Traceback" not in shared_server.log[seen:]


@pytest.fixture(scope="module")
def no_shared_server(shared_servers):
    """Stops the shared server, as it rates games and plays on in any that others wait for."""
    for server in shared_servers:
        server.stop()


@pytest.fixture
def open_tab(server):
    with ExitStack() as stack:

        def open_tab(table, user=None, *, on=server, session=None, origin=None):
            tab = Tab(on, table.game.slug, session or (user and session_of(user)), origin)
            stack.callback(tab.close)
            return tab

        yield open_tab
