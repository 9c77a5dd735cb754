"""A process's copy of a game follows its own moves, other processes' events and the log."""

import asyncio
import gc
import weakref

import pytest
from channels.db import database_sync_to_async

from games.engine.moves import Bid
from games.models import Action, Actor
from games.tables.live import open_tables
from games.tables.live.audience import Viewpoint
from games.tables.live.live_table import LiveTable
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, advance, rigged
from tests.support.screen import Screen

pytestmark = pytest.mark.django_db(transaction=True)


class Client(Screen):
    async def send(self, html):
        self.last_parts = self.update(html)


def at_live_table(table, scenario):
    """Runs a scenario with a live table that makes no moves of its own, and a seated client."""

    async def run():
        live, client = LiveTable(table.game.pk), Client()
        await live.reload()
        await live.admit(client, Viewpoint(0, "en"))
        await scenario(live, client)

    asyncio.run(run())


def moved(table, ply, seat, *move):
    return {"type": "moved", "ply": ply, "seat": seat, "move": move, "at": f"{table.moved_at}"}


def test_a_move_is_stored_and_only_the_parts_that_it_changes_are_sent(user):
    async def scenario(live, client):
        assert await live.move(1, 0, Bid(1), Actor.PLAYER)
        assert (client.ply, "hand" in client.last_parts) == (2, False)

    at_live_table(rigged(user), scenario)
    assert Action.objects.get(ply=1).value == "1"


def test_a_move_that_lost_its_ply_catches_up_instead(user):
    async def scenario(live, client):
        await database_sync_to_async(advance)(live.table, 2)
        assert not await live.move(1, 0, Bid(1), Actor.PLAYER)
        assert (client.ply, live.table.state.auction.bids) == (2, (2,))

    at_live_table(rigged(user), scenario)


def test_another_process_s_move_is_applied_once_and_without_reading_the_log(user):
    async def scenario(live, client):
        for _ in range(2):  # it is in no log here, so only the event can have told of it
            await live.receive(moved(live.table, 1, 0, "bid", "2"))
        assert (client.ply, live.table.state.auction.bids) == (2, (2,))

    at_live_table(rigged(user), scenario)


def test_the_log_is_read_after_a_gap_and_at_the_end(user):
    async def scenario(live, client):
        table = await database_sync_to_async(advance)(live.table, 1, 0, 0)
        await live.receive(moved(table, 3, 2, "bid", "0"))
        assert client.ply == 4
        over = await database_sync_to_async(advance)(table, WIN_AT_ONCE[1])
        await live.receive(moved(over, 4, 0, "lay", " ".join(table.state.hands[0])))
        assert ">1040<" in client.parts["result"]

    at_live_table(rigged(user, ONE_PLAY), scenario)


def test_a_released_table_is_freed_without_the_garbage_collector(user):
    async def hold_and_release(game_id):
        live = await open_tables.hold(game_id)
        assert await open_tables.hold(game_id) is live
        await asyncio.sleep(0.01)
        for _ in range(2):
            open_tables.release(live)
        closed, live = weakref.ref(live), None
        await asyncio.sleep(0.01)
        assert closed() is None

    game_id = rigged(user).game.pk
    gc.disable()
    try:
        asyncio.run(hold_and_release(game_id))
    finally:
        gc.enable()
