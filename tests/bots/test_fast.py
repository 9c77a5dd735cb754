"""The compiled game that training and the search use must be the engine's game."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.fast import moves, rows
from games.bots.fast.batches import MoveBatch
from games.bots.fast.beliefs import SPLIT_LOGITS, UNIFORMS, determinize, log_loss_gradient, rewind
from games.bots.fast.solver import solve
from games.bots.positions import row_of
from games.engine.cards import pack, ranks_of, unpack, without
from games.engine.plays import PASS, legal_plays
from games.engine.scoring import settle
from games.engine.state import Phase
from games.engine.view import View
from tests.support.deals import random_game

games = st.builds(
    random_game,
    st.integers(0, 10**9),
    doubling=st.booleans(),
    clumped=st.booleans(),
    wild=st.booleans(),
)
ANY_STYLE = np.zeros(SPLIT_LOGITS, np.float32)


def true_rows(states):
    """Each state of the card play, with its row."""
    playing = [state for state in states if state.phase in (Phase.PLAYING, Phase.FINISHED)]
    first = playing[0]
    hands = [pack(ranks_of(first.hands[(first.landlord + i) % 3])) for i in range(3)]
    row = rows.new_rows(
        np.array([hands]),
        np.array([pack(ranks_of(first.deal.bottom))]),
        np.zeros((1, 3), int),
        np.array([first.rules.clumped]),
        moves.wild_index(first.wild),
    )[0]
    if first.doubling:
        for seat, factor in first.doubling.factors.items():
            row[rows.FACTOR + (seat - first.landlord) % 3] = factor
    for state in playing:
        if state.turns:
            rows.step(row, moves.moves_of([state.turns[-1].play], state.wild)[0])
        yield state, row.copy()


def listed(row):
    out = np.empty(moves.MOST_MOVES, np.int64)
    return out[: rows.moves_now(row, out)]


@given(games)
def test_moves_and_results_equal_the_engines(states):
    *steps, (end, last_row) = true_rows(states)
    for state, row in steps:
        plays = state.legal_plays()
        assert listed(row).tolist() == moves.moves_of(plays, state.wild).tolist()
        assert [moves.spent_by(move) for move in listed(row)] == [play.packed for play in plays]
        assert [moves.grade_of(move) for move in listed(row)] == [play.grade for play in plays]
        assert rows.passes_so_far(row) == state.trick.passes
    (won,), (doublings,) = rows.outcomes(last_row[None])
    assert (won, doublings) == (settle(end).landlord_won, end.bombs + settle(end).spring)


@pytest.mark.parametrize("wild", ["", "7", "T"])
@pytest.mark.parametrize(
    "hand",
    [
        "3456789TTTJJJQQQKKKA",
        "3456777888999TTTJQKA",
        "33334444555566667777",
        "33445566777788899TTJ",
    ],
)
def test_the_richest_hands_fit_the_buffer(hand, wild):
    out = np.empty(30_000, np.int64)
    found = moves.legal_moves(pack(hand), moves.PASS, moves.wild_index(wild), out)
    assert len(legal_plays(hand, None, wild)) == found < moves.MOST_MOVES


@given(games)
def test_sampled_deals_fit_the_facts_and_look_alike_to_the_policy(states):
    for state, row in list(true_rows(states))[:-1:5]:
        position = View.of(state, state.turn).position
        guess = row_of(position)
        guess[rows.BID : rows.BID + 3] = 0
        options = listed(row)

        def encoded(row, options=options):
            return MoveBatch(np.array([0]), np.array([len(options)]), options).encode(row[None])

        for world in determinize(guess, ANY_STYLE, np.random.default_rng(0).random((3, UNIFORMS))):
            assert [len(unpack(h)) for h in world[:3]] == [len(unpack(h)) for h in row[:3]]
            assert not without(position.known_landlord_cards, unpack(world[0]))
            assert all(map(np.array_equal, encoded(world), encoded(row)))


@given(games)
def test_a_deal_is_rewound_to_the_game_as_it_was(states):
    *earlier, (_, last) = true_rows(states)
    for _, row in earlier:
        public = row.copy()
        public[: rows.PLAYED] = 0
        assert np.array_equal(rewind(last[None], public[None])[0], row)


def test_sampling_follows_the_distribution_that_training_fits():
    _, row = list(true_rows(random_game(5)))[7]
    rng = np.random.default_rng(0)
    logits = rng.normal(size=SPLIT_LOGITS).astype(np.float32)
    worlds = determinize(row, logits, rng.random((20_000, UNIFORMS)))
    gradient = log_loss_gradient(worlds, np.tile(logits, (len(worlds), 1)))
    assert gradient.std() > 0.1
    assert np.abs(gradient.mean(0)).max() < 0.02


@cache
def landlord_wins(hands, turn, top, passes, wild):
    if not all(hands):
        return not hands[0]
    results = (
        landlord_wins(
            tuple(without(h, play.spent) if seat == turn else h for seat, h in enumerate(hands)),
            (turn + 1) % 3,
            *((play, 0) if play is not PASS else (None, 0) if passes else (top, 1)),
            wild,
        )
        for play in legal_plays(hands[turn], top, wild)
    )
    return any(results) if turn == 0 else all(results)


@given(games)
def test_the_solver_agrees_with_plain_minimax(states):
    for state, row in true_rows(states):
        if sum(map(len, state.hands)) <= 11:
            hands = tuple(map(unpack, row[:3].tolist()))
            passes = int(bool(state.to_beat) and not state.turns[-1].cards)
            expected = landlord_wins(hands, int(row[rows.TURN]), state.to_beat, passes, state.wild)
            assert solve(row[None], 10**6)[0] == expected
