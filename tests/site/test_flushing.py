from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import User
from tests.support.servers import wait_until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL"),
]


def read_table_after_table(has_begun):
    """Holds one table until the flush waits for it, and then asks for those that the flush has."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM games_ratedgame")
            has_begun.set()
            wait_until(lambda: cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount)
            for table in connection.introspection.django_table_names():
                cursor.execute(f"SELECT 1 FROM {table}")
    finally:
        connection.close()


def test_the_database_is_emptied_between_tests_while_a_server_reads_it(user):
    has_begun = Event()
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(read_table_after_table, has_begun)
        assert has_begun.wait(15)
        call_command("flush", interactive=False)
        reading.result()
    assert not User.objects.exists()
