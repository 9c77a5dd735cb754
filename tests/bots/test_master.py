"""`master`'s card play: what its search adds to the policy, and what it may depend on."""

from functools import cache
from random import Random

import numpy as np
import pytest

from games.bots.bot import FULL_EFFORT
from games.bots.certainty import sound_plays
from games.bots.fast.beliefs import FAIR, UNIFORMS, determinize
from games.bots.fast.moves import moves_of
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.levels import load_master
from games.bots.master import Master
from games.bots.positions import history_of, row_of
from games.bots.prediction import Prediction
from games.bots.search import exact_wins
from games.engine.rules import PLAIN, Rules
from games.training.fitting import policy_game
from tests.support.deals import with_hidden_cards_reshuffled

MASTER = load_master()


@cache
def choices(games, rules=PLAIN):
    """Return the states of the policy's own games in which the search has plays to choose among."""
    rng = Random(0)
    states = (
        state for _ in range(games) for state, _ in each_turn(policy_game(MASTER, rng, rules))
    )
    return [state for state in states if len(sound_plays(position_of(state))) > 1]


class Counted:
    """This stands in for the networks, and counts the games that the critic is shown."""

    def __init__(self):
        self.games = 0

    def __getattr__(self, name):
        return getattr(MASTER.network, name)

    def evaluate(self, tables):
        self.games += len(tables)
        return MASTER.network.evaluate(tables)


def test_without_effort_it_plays_the_policys_favourite_among_the_sound_plays():
    for position in map(position_of, choices(2)):
        plays = sound_plays(position)
        logits = Prediction(MASTER.network, history_of(position), moves_of(plays)).logits
        assert MASTER.play(position, Random(), 0) is plays[logits.argmax()]


@pytest.mark.parametrize("rules", [PLAIN, Rules(clumped=True), Rules(wild=True)])
@pytest.mark.parametrize("effort", [1, FULL_EFFORT])
def test_a_seeded_choice_is_sound_and_repeats_whatever_the_hidden_cards(rules, effort):
    for state in choices(2, rules):
        position = position_of(state)
        other = position_of(with_hidden_cards_reshuffled(state, state.turn, Random(0)))
        play = MASTER.play(position, Random(1), effort)
        assert play in sound_plays(position)
        assert MASTER.play(other, Random(1), effort) == play


def test_less_effort_is_less_work():
    def work(effort):
        master = Master(Counted())
        for state in choices(2):
            master.play(position_of(state), Random(0), effort)
        return master.network.games

    assert work(0) == 0 < work(10) < work(FULL_EFFORT) / 4


@pytest.mark.slow
def test_the_search_takes_endgame_wins_that_the_policy_throws_away():
    missed = {0: 0, FULL_EFFORT: 0}
    uniforms = np.random.default_rng(0).random((200, UNIFORMS))
    for position in map(position_of, choices(150)):
        plays = sound_plays(position)
        wins = exact_wins(determinize(row_of(position), FAIR, uniforms), moves_of(plays))
        if wins is not None and (is_sure := wins.all(1)).any():
            for effort in missed:
                missed[effort] += not is_sure[plays.index(MASTER.play(position, Random(0), effort))]
    assert missed[FULL_EFFORT] < missed[0] / 2, missed
