"""The oldest Chromium that the site supports, and Safari's engine."""

import os

import pytest

from games.scores.models import LedgerEntry
from tests.support.browsers import SIZES
from tests.support.engines import Chromium87, WebKit
from tests.support.games import new_user
from tests.support.tapping import Tapper

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=[Chromium87, WebKit])
def engine(request, server):  # after the server, so as to be gone before it is asked to be idle
    if not request.param.is_installed():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs Debian's {request.param.packages}")
    with request.param() as engine:
        engine.resize(*SIZES["phone"])
        yield engine


def test_a_whole_game_by_taps_and_then_its_replay_and_shuffle(engine, server):
    player = Tapper(engine, server)
    player.sign_in(new_user(is_guest=True))
    player.play_a_game()
    assert engine.evaluate("[innerWidth, innerHeight]") == list(SIZES["phone"])
    assert player.text("#score") == str(LedgerEntry.objects.get().balance)
    player.review_the_game()


def test_a_whole_game_with_wilds_in_large_type_and_then_back_to_a_fresh_lobby(engine, server):
    player, ticket = Tapper(engine, server), "document.querySelector('[name=ticket]')?.value"
    player.sign_in(new_user(is_guest=True))
    player.play_a_game("wild", "large_type")
    assert LedgerEntry.objects.get().game.wild
    assert player.sees(".large-type #wild-rank")
    player.open("/")
    spent = player.look(ticket)
    player.tap(".button.large", until="#table")
    engine.evaluate("history.back()")
    player.wait_for(".resume")
    assert player.look(ticket) not in (spent, None)
