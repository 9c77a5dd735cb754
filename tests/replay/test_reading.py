"""读牌: what the other seats probably held."""

from random import Random

import pytest
from django.test import Client

from games.bots.bot import Level
from games.bots.judging.holds import holds
from games.bots.levels import load_master
from games.engine.cards import ranks_of
from games.engine.view import View
from games.tables.log import last_deal
from tests.benchmarks.reading import readings
from tests.support.deals import random_game
from tests.support.games import play_out, shuffled


@pytest.mark.parametrize("rules", [{}, {"wild": True}, {"doubling": True, "clumped": True}])
def test_what_is_certain_is_true_at_any_seats_turn(rules):
    rng = Random(0)
    for state in [one for one in random_game(5, **rules)[:-1] if one.turns][::5]:
        position = View.of(state, rng.randrange(3)).position
        for seat, chances in holds(load_master().network, position).items():
            assert chances.keys() == set(position.unseen)
            for rank, chance in chances.items():
                assert 0 < chance < 1 or chance == (rank in ranks_of(state.hands[seat]))


def test_likely_cards_are_mostly_held_and_unlikely_ones_mostly_not():
    _games, chances, truths = readings(Level.NOVICE, games=8, seed="test").T
    assert truths[(chances > 0) & (chances < 0.2)].mean() < 0.2
    assert truths[(chances > 0.8) & (chances < 1)].mean() > 0.8


@pytest.mark.usefixtures("own_workers")
def test_a_replay_shows_it_at_any_turn_beside_the_true_hands(user, me):
    table = play_out(shuffled(user, doubling=True))
    url, steps = f"/games/{table.game.slug}/reading/", last_deal(table.game)
    for step in (0, 2, 4, 8, 9, 10):
        state, shown = steps[step][1], me.get(url, {"step": step}).context["readings"]
        for hand, reading in zip(state.hands[1:], shown, strict=True):
            assert ranks_of("".join(cell.rank * cell.held for cell in reading.cells)) == ranks_of(
                hand
            )
    assert "%" not in me.get(url, {"step": 999}).text
    assert Client().get(url).status_code == 404
