"""A table waits for a bot worker that is loading, and says so."""

import pytest

from games.models import Action, Actor
from tests.support.deals import deal_of
from tests.support.games import rigged
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_table_says_that_the_bots_are_loading_until_they_play(new_server, open_tab, user):
    with new_server(DDZ_THINKERS=1) as server:
        tab = open_tab(rigged(user, deal_of(first=0), tier="master"), user, on=server)
        tab.until(lambda screen: screen.my_turn)
        for lost in (server.fork_server, *server.workers):
            lost.kill()
            wait_until(lambda lost=lost: not lost.is_running() or lost.status() == "zombie")
        tab.send({"do": "bid", "ply": 1, "bid": 0})
        loading = wait_until(lambda: server.fork_server)
        loading.suspend()
        try:
            tab.until(lambda screen: "电脑正在准备" in screen.state["prompt"])
        finally:
            loading.resume()
        wait_until(lambda: Action.objects.filter(ply=2).exists(), seconds=120)
        assert Action.objects.get(ply=2).actor == Actor.BOT
        tab.until(lambda screen: "电脑正在准备" not in screen.state["prompt"])
