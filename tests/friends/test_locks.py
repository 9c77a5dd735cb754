"""PostgreSQL locks row by row, so what holds a room must keep nothing else waiting."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection, transaction

from games.models import Actor
from games.tables.log import append_each, move_action
from tests.support.deals import random_move
from tests.support.games import friends_game

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL"),
]


def meanwhile(work):
    """On another connection, which fails if it has to wait for a lock."""

    def run():
        try:
            connection.cursor().execute("SET lock_timeout = 500")
            return work()
        finally:
            connection.cursor().execute("RESET lock_timeout")
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def test_a_batch_of_moves_does_not_wait_for_a_rooms_lock(user):
    table = friends_game(user)
    move = random_move(table.state, Random(0))
    action = move_action(table.game, table.ply, table.state.turn, move, Actor.BOT)
    with transaction.atomic():
        table.kind.lock(table.game)
        assert meanwhile(lambda: append_each([action])) == [True]
