"""Bots remark on the play now and then, and on nothing that they alone know."""

from random import Random

from games.tables.display.reactions import reaction
from tests.support.deals import random_game, with_hidden_cards_reshuffled


def remark(state, game):
    return reaction(game, [1, 2], state.landlord, state.turns, list(map(len, state.hands)))


def test_bots_react_to_some_endings_and_never_to_a_pass():
    games = {str(seed): random_game(seed) for seed in range(60)}
    endings = [remark(states[-1], game) for game, states in games.items()]
    assert 10 < sum(map(bool, endings)) < 50
    assert {one.seat for one in endings if one} == {1, 2}
    for game, states in games.items():
        passes = [state for state in states if state.turns and not state.turns[-1].cards]
        assert not any(remark(state, game) for state in passes)


def test_a_reaction_is_the_same_whatever_the_hidden_cards():
    said = 0
    for seed in range(20):
        for state in random_game(seed, clumped=True)[:-1]:
            if state.turns:
                other = with_hidden_cards_reshuffled(state, None, Random(seed))
                assert remark(other, "game") == remark(state, "game")
                said += bool(remark(state, "game"))
    assert said
