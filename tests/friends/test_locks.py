"""PostgreSQL locks row by row, so what holds a room must keep nothing else waiting."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection, transaction

from games.friends import presence
from games.friends.models import Member
from games.models import Actor
from games.tables.log import append_each, move_action
from tests.support.deals import random_move
from tests.support.games import friends_game, new_user, room_of

from .support import vanish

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


def test_the_roll_call_passes_over_a_member_who_is_being_changed_and_comes_back(user):
    other = new_user()
    room_of(user, other)
    for one in (user, other):
        vanish(one)
        presence.heard_from(one.pk)
    with transaction.atomic():
        Member.objects.filter(user=other).update(seed="")
        meanwhile(presence.call_the_roll)
    assert list(Member.objects.values_list("is_away", flat=True)) == [False, True]
    presence.call_the_roll()
    assert not Member.objects.filter(is_away=True).exists()


def test_a_batch_of_moves_does_not_wait_for_a_rooms_lock(user):
    table = friends_game(user)
    move = random_move(table.state, Random(0))
    action = move_action(table.game, table.ply, table.state.turn, move, Actor.BOT)
    with transaction.atomic():
        table.kind.multiplayer.lock(table.game)
        assert meanwhile(lambda: append_each([action])) == [True]
